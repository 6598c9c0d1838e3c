// Bad calls end in a status and a message.

#include <pthread.h>

#include "support.h"

#define NEEDS_POINTER(call) REFUSED(call, " is NULL")

static const histocl_view no_view = {NULL, NULL, 0, 0, 0, 0};

static void null_inputs(void) {
  const histocl_number one = histocl_int64(1);
  histocl_runtime* owner;
  histocl_expression* code;
  histocl_axis* axis;
  histocl_columns* columns;
  histocl_dataset* data;
  REFUSED(histocl_runtime_create(NULL, device, NULL, &owner), "context");
  REFUSED(histocl_runtime_create(context, NULL, NULL, &owner), "device");
  REFUSED(histocl_runtime_for_queue(NULL, NULL, &owner), "queue");
  NEEDS_POINTER(histocl_runtime_for_queue(queue, NULL, NULL));
  NEEDS_POINTER(histocl_runtime_describe(NULL, NULL));
  NEEDS_POINTER(histocl_check_status(NULL, no_view, 0, NULL));
  NEEDS_POINTER(histocl_statistic_type(HISTOCL_SUM, HISTOCL_INT8, NULL, NULL));

  NEEDS_POINTER(histocl_expression_create(NULL, &code));
  NEEDS_POINTER(histocl_expression_equals(one, HISTOCL_INT8, NULL));
  NEEDS_POINTER(histocl_expression_bind_view(NULL, "k", no_view));
  OK(histocl_expression_create("x", &code));
  NEEDS_POINTER(histocl_expression_bind_value(code, NULL, HISTOCL_INT8, "k"));
  NEEDS_POINTER(histocl_expression_bind_value(code, "k", HISTOCL_INT8, NULL));
  NEEDS_POINTER(histocl_expression_define(code, NULL));
  REFUSED(histocl_expression_bind_value(code, "k", HISTOCL_FLOAT16, "k"), "float16");
  histocl_expression_release(code);

  NEEDS_POINTER(histocl_axis_variable(2, NULL, NULL, &axis));
  NEEDS_POINTER(histocl_axis_variable_numbers(2, NULL, NULL, &axis));
  NEEDS_POINTER(histocl_axis_custom(2, NULL, NULL, &axis));
  NEEDS_POINTER(histocl_axis_covering(2, NULL, HISTOCL_DROP, &axis));
  NEEDS_POINTER(histocl_axis_describe(NULL, NULL));
  NEEDS_POINTER(histocl_axis_edges(NULL, HISTOCL_INT8, 0, NULL));

  NEEDS_POINTER(histocl_columns_from_views(1, NULL, &columns));
  NEEDS_POINTER(histocl_columns_computed(NULL, HISTOCL_INT8, 1, &columns));
  NEEDS_POINTER(histocl_columns_join(1, (histocl_columns* const[]){NULL}, &columns));
  NEEDS_POINTER(histocl_columns_with_length(NULL, no_view, &columns));
  NEEDS_POINTER(histocl_columns_image(no_view, NULL, &columns));
  NEEDS_POINTER(histocl_columns_image_object(NULL, &columns));
  NEEDS_POINTER(histocl_columns_region(NULL, 0, 0, 1, 1, &columns));
  NEEDS_POINTER(histocl_columns_select(NULL, 0, NULL, &columns));
  REFUSED(histocl_columns_join(0, NULL, &columns), "at least one");

  NEEDS_POINTER(histocl_dataset_points(NULL, &data));
  NEEDS_POINTER(histocl_dataset_channels(NULL, &data));
  NEEDS_POINTER(histocl_dataset_sorted(NULL));
  data = dataset_of(no_view);
  NEEDS_POINTER(histocl_dataset_against(data, NULL));
  NEEDS_POINTER(histocl_dataset_mask(data, NULL));
  NEEDS_POINTER(histocl_dataset_where(data, NULL, NULL));
  NEEDS_POINTER(histocl_dataset_weights(data, NULL, NULL));
  NEEDS_POINTER(histocl_dataset_payload(data, NULL));
  histocl_dataset_release(data);
}

static void null_operations(void) {
  histocl_dataset* const data = dataset_of(no_view);
  histocl_plan* plan;
  histocl_result* result;
  histocl_kernel_library* kernels;
  histocl_work_group_library* block;
  NEEDS_POINTER(histocl_plan_histogram(runtime, data, 1, NULL, NULL, &plan));
  NEEDS_POINTER(
      histocl_plan_grouping(runtime, data, 1, (histocl_axis* const[]){NULL}, NULL, &plan));
  NEEDS_POINTER(histocl_plan_digitize(runtime, NULL, 0, NULL, NULL, &plan));
  NEEDS_POINTER(histocl_plan_count_if(runtime, data, NULL, NULL, &plan));
  NEEDS_POINTER(histocl_plan_scan(runtime, NULL, NULL, NULL, &plan));
  NEEDS_POINTER(histocl_plan_container(NULL, 1, 1, NULL, &plan));
  NEEDS_POINTER(histocl_plan_describe(NULL, NULL));
  NEEDS_POINTER(histocl_plan_set_scratch(NULL, no_view));
  NEEDS_POINTER(histocl_plan_cells(NULL, data, NULL));
  NEEDS_POINTER(histocl_plan_rebind_axes(NULL, 0, NULL));
  NEEDS_POINTER(histocl_plan_rebind_predicate(NULL, NULL));
  NEEDS_POINTER(histocl_plan_rebind_scan_rule(NULL, NULL));
  NEEDS_POINTER(histocl_accumulate_histogram(NULL, queue, data, NULL, 0, NULL, NULL));
  NEEDS_POINTER(histocl_enqueue_grouping(NULL, queue, data, NULL, 0, NULL, NULL));
  NEEDS_POINTER(histocl_enqueue_digitize(NULL, queue, data, NULL, 0, NULL, NULL));
  NEEDS_POINTER(histocl_enqueue_count_if(NULL, queue, data, NULL, 0, NULL, NULL));
  NEEDS_POINTER(histocl_enqueue_scan(NULL, queue, NULL, NULL, 0, NULL, NULL));
  NEEDS_POINTER(histocl_enqueue_zero(NULL, queue, NULL, 0, NULL, NULL));

  NEEDS_POINTER(histocl_histogram(NULL, queue, data, 0, NULL, NULL, &result));
  NEEDS_POINTER(histocl_result_describe(NULL, NULL));
  NEEDS_POINTER(histocl_result_statistic(NULL, 0, HISTOCL_SUM, 0, NULL));
  NEEDS_POINTER(histocl_count_if(runtime, queue, data, NULL, NULL, NULL));
  NEEDS_POINTER(histocl_find_range(runtime, queue, data, NULL, 1, NULL));

  NEEDS_POINTER(histocl_kernel_library_create(runtime, NULL, NULL, &kernels));
  NEEDS_POINTER(histocl_kernel_library_source(NULL, NULL));
  NEEDS_POINTER(histocl_kernel_library_set_axes(NULL, NULL, NULL));
  NEEDS_POINTER(histocl_kernel_library_set_container(NULL, NULL, NULL, NULL));
  NEEDS_POINTER(histocl_kernel_library_rebind(NULL, 0, NULL));
  NEEDS_POINTER(histocl_work_group_library_create(runtime, NULL, NULL, &block));
  NEEDS_POINTER(histocl_work_group_library_source(NULL, NULL, NULL));
  histocl_plan_release(NULL);
  histocl_dataset_release(data);
}

static void values_that_mean_nothing(void) {
  histocl_axis_options axis_options = {.struct_size = sizeof axis_options, .outside = 256};
  histocl_axis* axis;
  REFUSED(histocl_axis_top_bits(2, 0, &axis_options, &axis), "outside (256)");
  axis_options.closed = 2;
  REFUSED(histocl_axis_top_bits(2, 0, &axis_options, &axis), "closed (2)");
  REFUSED(histocl_axis_integer((histocl_number){0, {0}}, histocl_int64(1), NULL, &axis), "lo has");

  histocl_type type;
  histocl_weight_options weighting = {.struct_size = sizeof weighting, .statistics = 65};
  REFUSED(histocl_statistic_type(HISTOCL_SUM, HISTOCL_INT8, &weighting, &type), "statistic (64)");
  weighting.accumulation = 6;
  REFUSED(histocl_statistic_type(HISTOCL_SUM, HISTOCL_INT8, &weighting, &type), "accumulation (6)");
  REFUSED(histocl_statistic_type(HISTOCL_SUM | HISTOCL_MEAN, HISTOCL_INT8, NULL, &type), "(5)");

  const histocl_work_group_library_options options = {.struct_size = sizeof options,
                                                      .algorithm = 3};
  histocl_work_group_library* block;
  REFUSED(histocl_work_group_library_create(runtime, "block", &options, &block), "algorithm (3)");

  cl_mem buffer = allocate(HISTOCL_INT32, 4).buffer;
  histocl_dataset* data;
  REFUSED(histocl_dataset_from_view(histocl_buffer_view(buffer, 0, 4), &data), "samples: type (0)");
  REFUSED(histocl_dataset_from_view(histocl_buffer_view(buffer, 12, 4), &data), "type (12)");
  REFUSED(histocl_dataset_from_view(histocl_buffer_view(buffer, HISTOCL_INT32, 5), &data), "past");
  REFUSED(histocl_dataset_from_view(histocl_buffer_view(NULL, HISTOCL_INT8, 1), &data),
          "both NULL");
  REFUSED(histocl_dataset_from_view((histocl_view){buffer, "", HISTOCL_INT8, 1, 0, 0}, &data),
          "not both");
}

static size_t extent_with(const void* options) {
  histocl_axis* axis = NULL;
  histocl_axis_info info = {.struct_size = sizeof info};
  OK(histocl_axis_top_bits(4, 0, options, &axis));
  OK(histocl_axis_describe(axis, &info));
  histocl_axis_release(axis);
  return info.extent;
}

static void structs_of_other_releases(void) {
  struct {
    histocl_axis_options known;
    size_t later;
  } newer = {{sizeof newer, 0, HISTOCL_FLOW}, 0};
  histocl_axis* axis = NULL;
  CHECK(extent_with(&newer) == 6);
  newer.later = 1;
  REFUSED(histocl_axis_top_bits(4, 0, &newer.known, &axis), "needs a later histocl");
  newer.known.struct_size = offsetof(histocl_axis_options, outside);
  CHECK(extent_with(&newer) == 4);
  const size_t bad_sizes[] = {0, sizeof newer.known - 1, (size_t)1 << 20};
  for (size_t k = 0; k < COUNT_OF(bad_sizes); ++k) {
    newer.known.struct_size = bad_sizes[k];
    REFUSED(histocl_axis_top_bits(4, 0, &newer.known, &axis), "struct_size");
  }

  histocl_axis_info older = {offsetof(histocl_axis_info, extent), 0, 99, 99};
  axis = integer_axis(0, 3);
  OK(histocl_axis_describe(axis, &older));
  CHECK(older.struct_size == offsetof(histocl_axis_info, extent));
  CHECK(older.bins == 3 && older.extent == 99);
  histocl_axis_release(axis);
}

static void what_the_device_refuses(void) {
  histocl_columns* const column = column_of(allocate(HISTOCL_FLOAT32, 4));
  const histocl_scan_options options = {
      .struct_size = sizeof options, .output_type = HISTOCL_FLOAT64, .policy = "fp64=off"};
  histocl_plan* plan = NULL;
  FAILS(histocl_plan_scan(runtime, column, NULL, &options, &plan), HISTOCL_UNSUPPORTED, "float64");

  histocl_expression* code = NULL;
  OK(histocl_expression_create("a + misspelt", &code));
  const histocl_scan_rule rule = {.struct_size = sizeof rule, .function = code};
  FAILS(histocl_plan_scan(runtime, column, &rule, NULL, &plan), HISTOCL_BUILD_FAILED, "misspelt");
  histocl_expression_release(code);
  histocl_columns_release(column);
}

static void* fail_elsewhere(void* unused) {
  CHECK(histocl_last_message()[0] == '\0');
  NEEDS_POINTER(histocl_dataset_sorted(NULL));
  return unused;
}

static void each_thread_has_its_message(void) {
  histocl_axis* const before = integer_axis(0, 1);
  histocl_axis* axis = before;
  REFUSED(histocl_axis_regular(1, histocl_int64(5), histocl_int64(5), NULL, &axis), "lo (5)");
  CHECK(axis == NULL);
  histocl_axis_release(before);
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, fail_elsewhere, NULL) == 0);
  CHECK(pthread_join(thread, NULL) == 0);
  CHECK(strcmp(histocl_last_message(),
               "histocl_axis_regular: regular axis: lo (5) must be below hi (5)") == 0);
}

void test_refusals(void) {
  CHECK(strcmp(histocl_version(), HISTOCL_VERSION) == 0);
  null_inputs();
  null_operations();
  values_that_mean_nothing();
  structs_of_other_releases();
  what_the_device_refuses();
  each_thread_has_its_message();
}
