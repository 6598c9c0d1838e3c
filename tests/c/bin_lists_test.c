// Gathers and reductions over a grouping's lists, against loops on the host.

#include "support.h"

enum { size = 300, bins = 7 };

static int32_t values[size];
static uint32_t offsets[bins + 1], items[size];
static histocl_bin_lists lists = {.struct_size = sizeof lists};
static histocl_columns* column;

/// The last bin stays empty.
static void group_random_keys(void) {
  uint8_t keys[size];
  for (int k = 0; k < size; ++k) {
    keys[k] = (uint8_t)random_below(bins - 1);
    values[k] = (int32_t)random_below(2000) - 1000;
  }
  column = column_of(upload(HISTOCL_INT32, size, values));
  histocl_dataset* const data = dataset_of(upload(HISTOCL_UINT8, size, keys));
  histocl_axis* const axis = integer_axis(0, bins);
  lists.offsets = allocate(HISTOCL_UINT32, bins + 1);
  lists.items = allocate(HISTOCL_UINT32, size);
  const histocl_grouping_output output = {
      .struct_size = sizeof output, .offsets = lists.offsets, .items = lists.items};
  histocl_plan* plan = NULL;
  OK(histocl_plan_grouping(runtime, data, 1, &axis, NULL, &plan));
  OK(histocl_enqueue_grouping(plan, queue, data, &output, 0, NULL, NULL));
  download(lists.offsets, offsets, NULL);
  download(lists.items, items, NULL);
  histocl_plan_info info = {.struct_size = sizeof info};
  OK(histocl_plan_describe(plan, &info));
  CHECK(info.max_entries == size);
  REFUSED(histocl_warm_up_lists(plan, queue, column, &lists, 0, NULL), "histocl_plan_reduce");
  histocl_plan_release(plan);
  histocl_axis_release(axis);
  histocl_dataset_release(data);
}

static void values_and_records_come_into_bin_order(void) {
  int32_t expected[size];
  int16_t triples[size][3], expected_triples[size][3];
  for (int k = 0; k < 3 * size; ++k) triples[k / 3][k % 3] = (int16_t)k;
  for (int k = 0; k < size; ++k) {
    expected[k] = values[items[k]];
    memcpy(expected_triples[k], triples[items[k]], sizeof triples[0]);
  }
  histocl_list_output output = {.struct_size = sizeof output,
                                .values = allocate(HISTOCL_INT32, size),
                                .status = allocate(HISTOCL_UINT32, 1)};
  histocl_plan *plan = NULL, *of_records = NULL;
  cl_event done = NULL;
  OK(histocl_plan_gather(runtime, column, &lists, NULL, &plan));
  OK(histocl_warm_up_lists(plan, queue, column, &lists, 0, NULL));
  OK(histocl_enqueue_gather(plan, queue, column, &lists, &output, 0, NULL, &done));
  CHECK(holds_values(output.values, expected, done));
  OK(histocl_check_status(queue, output.status, 0, NULL));

  histocl_bin_lists stray = lists;
  uint32_t stray_items[size] = {size};
  stray.items = upload(HISTOCL_UINT32, size, stray_items);
  OK(histocl_enqueue_gather(plan, queue, column, &stray, &output, 0, NULL, NULL));
  FAILS(histocl_check_status(queue, output.status, 0, NULL), HISTOCL_BAD_DATA, "index");
  REFUSED(histocl_enqueue_gather(plan, queue, column, NULL, &output, 0, NULL, NULL),
          "lists is NULL");
  REFUSED(histocl_enqueue_reduce(plan, queue, column, &lists, &output, 0, NULL, NULL),
          "histocl_plan_reduce");
  REFUSED(histocl_warm_up(plan, queue, NULL, 0, NULL), "histocl_warm_up_lists");

  histocl_records records = {upload(HISTOCL_INT16, 3 * (size_t)size, triples), 3};
  output.values = allocate(HISTOCL_INT16, 3 * (size_t)size);
  OK(histocl_plan_record_gather(runtime, records, &lists, NULL, &of_records));
  OK(histocl_warm_up_record_gather(of_records, queue, records, &lists, 0, NULL));
  OK(histocl_enqueue_record_gather(of_records, queue, records, &lists, &output, 0, NULL, &done));
  CHECK(holds_values(output.values, expected_triples, done));
  records.width = 7;
  REFUSED(histocl_enqueue_record_gather(of_records, queue, records, &lists, &output, 0, NULL, NULL),
          "records of 7");
  histocl_plan_release(plan);
  histocl_plan_release(of_records);
}

static void sums_take_coefficients(void) {
  int32_t factors[size];
  int64_t expected[bins] = {0};
  for (int bin = 0; bin < bins; ++bin) {
    for (uint32_t k = offsets[bin]; k < offsets[bin + 1]; ++k) {
      factors[k] = (int32_t)random_below(1U << 30);
      expected[bin] += (int64_t)factors[k] * values[items[k]];
    }
  }
  histocl_bin_lists weighted = lists;
  weighted.coefficients = upload(HISTOCL_INT32, size, factors);
  histocl_reduce_options options = {.struct_size = sizeof options, .output_type = HISTOCL_INT64};
  const histocl_list_output output = {.struct_size = sizeof output,
                                      .values = allocate(HISTOCL_INT64, bins)};
  histocl_plan* plan = NULL;
  OK(histocl_plan_reduce(runtime, column, &weighted, NULL, &options, &plan));
  OK(histocl_warm_up_lists(plan, queue, column, &weighted, 0, NULL));
  OK(histocl_enqueue_reduce(plan, queue, column, &weighted, &output, 0, NULL, NULL));
  CHECK(holds_values(output.values, expected, NULL));
  histocl_plan_release(plan);
  options.output_type = HISTOCL_UINT32;
  REFUSED(histocl_plan_reduce(runtime, column, &weighted, NULL, &options, &plan), "can't hold");
  CHECK(plan == NULL);
}

static void extremes_and_functions_follow_their_rule(void) {
  int32_t lowest[bins], highest[bins], last[bins];
  for (int bin = 0; bin < bins; ++bin) {
    lowest[bin] = INT32_MAX;
    highest[bin] = INT32_MIN;
    last[bin] = 5000;
    for (uint32_t k = offsets[bin]; k < offsets[bin + 1]; ++k) {
      last[bin] = values[items[k]];
      if (last[bin] < lowest[bin]) lowest[bin] = last[bin];
      if (last[bin] > highest[bin]) highest[bin] = last[bin];
    }
  }
  histocl_expression* later = NULL;
  OK(histocl_expression_create("b >= 5000 ? a : b", &later));
  histocl_number identity = histocl_int64(5000);
  histocl_reduce_rule rules[] = {{sizeof rules[0], HISTOCL_REDUCE_MINIMUM, NULL, NULL},
                                 {sizeof rules[0], HISTOCL_REDUCE_MAXIMUM, NULL, NULL},
                                 {sizeof rules[0], HISTOCL_REDUCE_FUNCTION, later, &identity}};
  const int32_t* const expected[] = {lowest, highest, last};
  const histocl_list_output output = {.struct_size = sizeof output,
                                      .values = allocate(HISTOCL_INT32, bins)};
  histocl_plan* plan = NULL;
  for (size_t k = 0; k < COUNT_OF(rules); ++k) {
    histocl_plan_release(plan);
    OK(histocl_plan_reduce(runtime, column, &lists, &rules[k], NULL, &plan));
    OK(histocl_enqueue_reduce(plan, queue, column, &lists, &output, 0, NULL, NULL));
    CHECK(holds_values(output.values, expected[k], NULL));
  }

  const size_t built = programs_built();
  identity = histocl_int64(last[bins - 1] = 6000);
  OK(histocl_plan_rebind_reduce_rule(plan, &rules[2]));
  OK(histocl_enqueue_reduce(plan, queue, column, &lists, &output, 0, NULL, NULL));
  CHECK(holds_values(output.values, last, NULL) && programs_built() == built);

  REFUSED(histocl_plan_rebind_reduce_rule(plan, &rules[0]), "function");
  rules[0].function = later;
  REFUSED(histocl_plan_rebind_reduce_rule(plan, &rules[0]), "need the kind");
  rules[1].kind = 4;
  REFUSED(histocl_plan_rebind_reduce_rule(plan, &rules[1]), "kind (4)");
  rules[2].identity = NULL;
  REFUSED(histocl_plan_rebind_reduce_rule(plan, &rules[2]), "identity is NULL");
  histocl_plan_release(plan);
  histocl_expression_release(later);
}

void test_bin_lists(void) {
  group_random_keys();
  values_and_records_come_into_bin_order();
  sums_take_coefficients();
  extremes_and_functions_follow_their_rule();
  histocl_columns_release(column);
}
