#include "support.h"

enum { size = 4000 };

static int64_t samples[size];
static const int64_t base = INT64_C(1) << 60;

static uint64_t count_between(int64_t lo, int64_t hi) {
  uint64_t count = 0;
  for (size_t i = 0; i < size; ++i) count += samples[i] >= lo && samples[i] < hi;
  return count;
}

static void a_plan_rebinds_and_accumulates(histocl_view view) {
  histocl_dataset* const data = dataset_of(view);
  histocl_expression* below = NULL;
  OK(histocl_expression_create("x < limit", &below));
  OK(histocl_expression_bind_value(below, "limit", HISTOCL_INT64, &(const int64_t){base + 3}));
  const histocl_count_if_options options = {.struct_size = sizeof options,
                                            .policy = "count_if.strategy=per_core"};
  histocl_plan* plan = NULL;
  OK(histocl_plan_count_if(runtime, data, below, &options, &plan));

  // The plan has a copy, so this shows only after the rebind.
  OK(histocl_expression_bind_value(below, "limit", HISTOCL_INT64, &(const int64_t){base + 8}));
  const histocl_count_if_output output = {.struct_size = sizeof output,
                                          .count = allocate(HISTOCL_UINT64, 1)};
  cl_event counted = NULL, done = NULL;
  OK(histocl_enqueue_count_if(plan, queue, data, &output, 0, NULL, &counted));
  OK(histocl_plan_rebind_predicate(plan, below));
  // As in OpenCL, the place for the event may be the wait list.
  done = counted;
  OK(histocl_accumulate_count_if(plan, queue, data, &output, 1, &done, &done));
  const uint64_t expected = count_between(base, base + 3) + count_between(base, base + 8);
  CHECK(done != counted && holds_values(output.count, &expected, done));
  CL_OK(clReleaseEvent(counted));
  histocl_plan_release(plan);
  histocl_expression_release(below);
  histocl_dataset_release(data);
}

static void equals_is_exact_and_where_filters(histocl_view view) {
  histocl_dataset* const data = dataset_of(view);
  histocl_expression *is_odd, *is_five, *is_six;
  OK(histocl_expression_create("x & 1", &is_odd));
  OK(histocl_expression_equals(histocl_int64(base + 5), HISTOCL_INT64, &is_five));
  OK(histocl_expression_equals(histocl_int64(base + 6), HISTOCL_INT64, &is_six));
  OK(histocl_dataset_where(data, NULL, is_odd));
  uint64_t count = 0;
  OK(histocl_count_if(runtime, queue, data, is_five, NULL, &count));
  CHECK(count == count_between(base + 5, base + 6));
  OK(histocl_count_if(runtime, queue, data, is_six, NULL, &count));
  CHECK(count == 0);
  REFUSED(histocl_expression_define(is_five, "int n;"), "histocl_expression_create");
  histocl_expression_release(is_odd);
  histocl_expression_release(is_five);
  histocl_expression_release(is_six);
  histocl_dataset_release(data);
}

void test_count_if(void) {
  for (size_t i = 0; i < size; ++i) samples[i] = base + random_below(10);
  const histocl_view view = upload(HISTOCL_INT64, size, samples);
  a_plan_rebinds_and_accumulates(view);
  equals_is_exact_and_where_filters(view);
}
