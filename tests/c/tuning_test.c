#include "support.h"

static const char* const file_name = "c_api_tuning.json";

/// A malformed entry, and one for this device with a key of another release.
static void write_tuning_file(void) {
  char name[1024];
  CL_OK(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL));
  FILE* const file = fopen(file_name, "w");
  CHECK(file != NULL);
  fprintf(file,
          "{\"version\": 1, \"entries\": [{\"operation\": 7},\n"
          "{\"device\": \"%s\", \"operation\": \"count_if\", \"sample_bytes\": 4,\n"
          " \"policy\": {\"count_if.groups_per_compute_unit\": 37, \"count_if.future\": 1}}]}\n",
          name);
  CHECK(fclose(file) == 0);
}

static void note_build(const char* source, void* user_data) {
  *(size_t*)user_data += strstr(source, "count_matches") != NULL;
}

static void note_warning(const char* warning, void* user_data) {
  *(size_t*)user_data += strstr(warning, "lower precedence") != NULL;
}

static void test_warnings(void) {
  size_t warnings = 0;
  const histocl_runtime_options options = {
      .struct_size = sizeof options, .user_data = &warnings, .on_warning = note_warning};
  histocl_runtime* listening = NULL;
  histocl_dataset* const data = dataset_of(allocate(HISTOCL_INT32, 100));
  histocl_expression* even = NULL;
  histocl_plan* plan = NULL;
  OK(histocl_runtime_create(context, device, &options, &listening));
  REFUSED(histocl_expression_create("1 < x < 3", &even), "join comparisons with &&");
  OK(histocl_expression_create("x & 1 == 0", &even));
  OK(histocl_plan_count_if(listening, data, even, NULL, &plan));
  CHECK(warnings == 1);
  histocl_plan_release(plan);
  histocl_expression_release(even);
  histocl_dataset_release(data);
  histocl_runtime_release(listening);
}

static histocl_plan* plan_with(const histocl_runtime* owner, histocl_plan_info* info) {
  histocl_dataset* const data = dataset_of(allocate(HISTOCL_FLOAT32, 100));
  histocl_expression* positive = NULL;
  histocl_plan* plan = NULL;
  OK(histocl_expression_create("x > 0", &positive));
  OK(histocl_plan_count_if(owner, data, positive, NULL, &plan));
  OK(histocl_plan_describe(plan, info));
  histocl_expression_release(positive);
  histocl_dataset_release(data);
  return plan;
}

static void test_shapes(void) {
  histocl_runtime_options options = {.struct_size = sizeof options, .shapes_file = file_name};
  histocl_plan_info info = {.struct_size = sizeof info};
  histocl_runtime* recording = NULL;
  OK(histocl_runtime_create(context, device, &options, &recording));
  histocl_plan_release(plan_with(recording, &info));
  histocl_runtime_release(recording);

  char line[200] = "";
  FILE* file = fopen(file_name, "r");
  CHECK(file != NULL && fgets(line, sizeof line, file) != NULL && fclose(file) == 0);
  CHECK(strstr(line, "\"operation\": \"count_if\"") != NULL);
  CHECK(remove(file_name) == 0);
}

void test_tuning(void) {
  size_t builds = 0;
  histocl_runtime_options options = {.struct_size = sizeof options,
                                     .tuning_file = file_name,
                                     .ignores_user_tuning = 1,
                                     .ignores_built_in_tuning = 1,
                                     .on_build = note_build,
                                     .user_data = &builds};
  histocl_runtime* tuned = NULL;
  write_tuning_file();
  OK(histocl_runtime_create(context, device, &options, &tuned));
  CHECK(remove(file_name) == 0);

  histocl_plan_info info = {.struct_size = sizeof info};
  histocl_runtime_info state = {.struct_size = sizeof state};
  histocl_plan* plan = plan_with(tuned, &info);
  OK(histocl_runtime_describe(tuned, &state));
  CHECK(builds == 1 && state.programs_built == 1 && strstr(state.tuning_notes, "entry 1") != NULL);
  histocl_runtime_release(tuned);
  CHECK(info.policy_source == HISTOCL_FROM_NAMED_FILE && strcmp(info.policy_file, file_name) == 0);
  CHECK(strstr(info.policy, "count_if.groups_per_compute_unit=37") != NULL);
  CHECK(strstr(info.policy_notes, "count_if.future") != NULL);
  histocl_plan_release(plan);

  REFUSED(histocl_runtime_create(context, device, &options, &tuned), file_name);
  options.tuning_file = NULL;
  OK(histocl_runtime_create(context, device, &options, &tuned));
  plan = plan_with(tuned, &info);
  CHECK(info.policy_source == HISTOCL_FROM_DEVICE_LIMITS && info.policy_file[0] == '\0');
  histocl_plan_release(plan);
  histocl_runtime_release(tuned);
  test_shapes();
  test_warnings();
}
