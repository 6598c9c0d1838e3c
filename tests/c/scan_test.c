#include "support.h"

enum { size = 3000 };

static void exclusive_sums_take_a_new_start(void) {
  uint8_t values[size];
  for (size_t i = 0; i < size; ++i) values[i] = (uint8_t)random_below(256);
  histocl_columns* const column = column_of(upload(HISTOCL_UINT8, size, values));
  histocl_scan_rule rule = {.struct_size = sizeof rule, .is_exclusive = 1};
  const histocl_scan_options options = {.struct_size = sizeof options,
                                        .output_type = HISTOCL_UINT64};
  const histocl_scan_output output = {.struct_size = sizeof output,
                                      .values = allocate(HISTOCL_UINT64, size)};
  histocl_plan* plan = NULL;
  OK(histocl_plan_scan(runtime, column, &rule, &options, &plan));

  const histocl_number large = histocl_uint64((UINT64_C(1) << 63) + 1);
  for (int round = 0; round < 2; ++round) {
    uint64_t expected[size] = {round == 0 ? 0 : large.as.uint64};
    for (size_t i = 1; i < size; ++i) expected[i] = expected[i - 1] + values[i - 1];
    cl_event done = NULL;
    OK(histocl_enqueue_scan(plan, queue, column, &output, 0, NULL, &done));
    CHECK(holds_values(output.values, expected, done));
    rule.initial = &large;
    OK(histocl_plan_rebind_scan_rule(plan, &rule));
  }

  rule.is_exclusive = 0;
  REFUSED(histocl_plan_rebind_scan_rule(plan, &rule), "initial needs is_exclusive");
  REFUSED(histocl_plan_rebind_scan_rule(plan, NULL), "inclusive and exclusive");
  REFUSED(histocl_plan_rebind_axes(plan, 0, NULL), "must have axes");
  histocl_plan_release(plan);
  histocl_columns_release(column);
}

static void a_function_scans_in_place(void) {
  int32_t values[size], expected[size];
  for (size_t i = 0; i < size; ++i) {
    values[i] = random_below(4) == 0 ? (int32_t)random_below(1000) : 0;
    expected[i] = values[i] != 0 || i == 0 ? values[i] : expected[i - 1];
  }
  const histocl_scan_output output = {.struct_size = sizeof output,
                                      .values = upload(HISTOCL_INT32, size, values)};
  histocl_columns* const column = column_of(output.values);
  histocl_expression* last_set = NULL;
  OK(histocl_expression_create("b != 0 ? b : a", &last_set));
  const histocl_scan_rule rule = {.struct_size = sizeof rule, .function = last_set};
  histocl_plan* plan = NULL;
  OK(histocl_plan_scan(runtime, column, &rule, NULL, &plan));
  OK(histocl_enqueue_scan(plan, queue, column, &output, 0, NULL, NULL));
  CHECK(holds_values(output.values, expected, NULL));

  // No items need no buffer, and still give an event.
  const histocl_scan_output nowhere = {.struct_size = sizeof nowhere,
                                       .values = histocl_buffer_view(NULL, HISTOCL_INT32, 0)};
  histocl_columns* const nothing = column_of(nowhere.values);
  cl_event done = NULL;
  OK(histocl_enqueue_scan(plan, queue, nothing, &nowhere, 0, NULL, &done));
  CL_OK(clWaitForEvents(1, &done));
  CL_OK(clReleaseEvent(done));
  histocl_columns_release(nothing);
  histocl_plan_release(plan);
  histocl_expression_release(last_set);
  histocl_columns_release(column);
}

void test_scan(void) {
  exclusive_sums_take_a_new_start();
  a_function_scans_in_place();
}
