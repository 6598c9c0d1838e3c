#include <time.h>

#include "support.h"

enum { size = 5000, most_bins = 20, most_slots = most_bins + 2 };

static float samples[size];

/// Bins of width 1 from `lo`, closed and with flow.
static histocl_axis* unit_bins(int lo, int bins) {
  const histocl_axis_options options = {
      .struct_size = sizeof options, .closed = 1, .outside = HISTOCL_FLOW};
  histocl_axis* axis = NULL;
  OK(histocl_axis_regular((size_t)bins, histocl_float64(lo), histocl_int64(lo + bins), &options,
                          &axis));
  return axis;
}

static void add_expected(uint64_t* counts, int lo, int bins) {
  for (size_t i = 0; i < size; ++i) {
    const double place = (double)samples[i] - lo;
    ++counts[place < 0 ? 0 : place > bins ? bins + 1 : place == bins ? bins : (int)place + 1];
  }
}

/// Long enough for kernels that wrongly didn't wait to have started.
static void wait_a_moment(void) {
  const clock_t start = clock();
  while (clock() - start < CLOCKS_PER_SEC / 10) continue;
}

static void a_plan_waits_accumulates_and_rebinds(void) {
  const histocl_view filled = upload(HISTOCL_FLOAT32, size, samples);
  const histocl_view input = allocate(HISTOCL_FLOAT32, size);
  histocl_dataset* const data = dataset_of(input);
  histocl_axis* axis = unit_bins(0, 10);
  const histocl_histogram_options options = {.struct_size = sizeof options,
                                             .max_items = size + 100,
                                             .max_bins = most_bins,
                                             .count_type = HISTOCL_UINT64,
                                             .policy = "count.strategy=per_core",
                                             .caller_owns_scratch = 1};
  histocl_plan* plan = NULL;
  OK(histocl_plan_histogram(runtime, data, 1, &axis, &options, &plan));
  histocl_axis_release(axis);
  histocl_plan_info info = {.struct_size = sizeof info};
  OK(histocl_plan_describe(plan, &info));
  CHECK(info.max_items == size + 100 && info.max_bins == most_bins && info.max_segments == 1);
  CHECK(!info.searches && strstr(info.policy, "count.strategy=per_core") != NULL);

  histocl_histogram_output output = {.struct_size = sizeof output,
                                     .counts = allocate(HISTOCL_UINT64, most_slots),
                                     .status = allocate(HISTOCL_UINT32, 1)};
  REFUSED(histocl_enqueue_histogram(plan, queue, data, &output, 0, NULL, NULL), "scratch");
  OK(histocl_plan_set_scratch(plan, allocate(HISTOCL_UINT8, info.scratch_bytes)));

  // The samples arrive on another queue, and only once the gate opens.
  cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
  cl_event gate = clCreateUserEvent(context, NULL);
  cl_event arrived = NULL, done = NULL;
  CL_OK(clEnqueueCopyBuffer(other, filled.buffer, input.buffer, 0, 0, sizeof samples, 1, &gate,
                            &arrived));
  CL_OK(clFlush(other));
  OK(histocl_enqueue_histogram(plan, queue, data, &output, 1, &arrived, NULL));
  OK(histocl_accumulate_histogram(plan, queue, data, &output, 0, NULL, &done));
  CL_OK(clFlush(queue));
  wait_a_moment();
  CL_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  OK(histocl_check_status(queue, output.status, 1, &done));
  uint64_t twice[most_slots] = {0};
  add_expected(twice, 0, 10);
  add_expected(twice, 0, 10);
  histocl_view result = output.counts;
  OK(histocl_plan_cells(plan, data, &result.size));
  CHECK(result.size == 12 && holds_values(result, twice, done));
  CL_OK(clReleaseEvent(gate));
  CL_OK(clReleaseEvent(arrived));
  CL_OK(clReleaseCommandQueue(other));

  const size_t built = programs_built();
  axis = unit_bins(-3, most_bins);
  OK(histocl_plan_rebind_axes(plan, 1, &axis));
  histocl_axis_release(axis);
  OK(histocl_enqueue_histogram(plan, queue, data, &output, 0, NULL, &done));

  const histocl_scan_output scanned = {.struct_size = sizeof scanned};
  REFUSED(histocl_enqueue_scan(plan, queue, NULL, &scanned, 0, NULL, NULL), "histocl_plan_scan");
  REFUSED(histocl_enqueue_histogram(plan, NULL, data, &output, 0, NULL, NULL), "queue is NULL");
  REFUSED(histocl_enqueue_histogram(plan, queue, NULL, &output, 0, NULL, NULL), "dataset is NULL");
  REFUSED(histocl_enqueue_histogram(plan, queue, data, NULL, 0, NULL, NULL), "output is NULL");
  REFUSED(histocl_enqueue_histogram(plan, queue, data, &output, 1, NULL, NULL), "waits is NULL");
  REFUSED(histocl_plan_rebind_axes(plan, 0, NULL), "needs 1 axis");
  REFUSED(histocl_plan_cells(plan, data, NULL), "cells is NULL");
  REFUSED(histocl_plan_describe(plan, NULL), "info is NULL");

  // The call that is under way needs neither.
  histocl_plan_release(plan);
  histocl_dataset_release(data);
  uint64_t rebound[most_slots] = {0};
  add_expected(rebound, -3, most_bins);
  CHECK(holds_values(output.counts, rebound, done) && built > 0 && programs_built() == built);
}

struct progress {
  uint64_t calls, items_done, stop_at;
};

static int note_progress(uint64_t items_done, uint64_t items, void* user_data) {
  struct progress* const seen = user_data;
  CHECK(items == size && items_done > seen->items_done);
  seen->items_done = items_done;
  return ++seen->calls == seen->stop_at;
}

static void host_memory_is_streamed_until_told_to_stop(void) {
  histocl_dataset* const data = dataset_of(histocl_host_view(samples, HISTOCL_FLOAT32, size));
  histocl_axis* const axis = unit_bins(0, 10);
  struct progress seen = {0, 0, 0};
  const histocl_call_options options = {.struct_size = sizeof options,
                                        .chunk_bytes = 4096,
                                        .on_progress = note_progress,
                                        .user_data = &seen};
  histocl_result* result = NULL;
  OK(histocl_histogram(runtime, queue, data, 1, &axis, &options, &result));
  histocl_result_info info = {.struct_size = sizeof info};
  OK(histocl_result_describe(result, &info));
  uint64_t expected[12] = {0};
  add_expected(expected, 0, 10);
  CHECK(info.cells == 12 && memcmp(info.counts, expected, sizeof expected) == 0);
  CHECK(info.offsets == NULL && seen.calls > 2 && seen.items_done == size);
  histocl_result_release(result);

  seen = (struct progress){.stop_at = 2};
  FAILS(histocl_histogram(runtime, queue, data, 1, &axis, &options, &result), HISTOCL_STOPPED,
        "on_progress");
  CHECK(result == NULL && seen.calls == 2);
  histocl_axis_release(axis);
  histocl_dataset_release(data);
}

static void sorted_segments_are_searched(void) {
  const int32_t sorted[] = {0, 0, 2, 9, -1, 1, 1, 1, 2};
  const uint32_t counts[] = {2, 0, 1, 0, 3, 1};
  const uint64_t starts[] = {0, 2, 2, 3, 1, 1, 4, 5};
  const histocl_view segments = upload(HISTOCL_INT32, 3, (const int32_t[]){0, 4, 9});
  histocl_dataset* const data = dataset_of(upload(HISTOCL_INT32, 9, sorted));
  histocl_axis* const axis = integer_axis(0, 3);
  OK(histocl_dataset_segments(data, segments));
  OK(histocl_dataset_sorted(data));

  const histocl_histogram_options options = {.struct_size = sizeof options, .max_segments = 5};
  histocl_plan* plan = NULL;
  OK(histocl_plan_histogram(runtime, data, 1, &axis, &options, &plan));
  histocl_plan_info info = {.struct_size = sizeof info};
  OK(histocl_plan_describe(plan, &info));
  CHECK(info.searches && info.max_segments == 5);
  const histocl_histogram_output output = {.struct_size = sizeof output,
                                           .counts = allocate(HISTOCL_UINT32, 6),
                                           .status = allocate(HISTOCL_UINT32, 1),
                                           .offsets = allocate(HISTOCL_UINT64, 8)};
  OK(histocl_enqueue_histogram(plan, queue, data, &output, 0, NULL, NULL));
  CHECK(holds_values(output.counts, counts, NULL) && holds_values(output.offsets, starts, NULL));

  histocl_result* result = NULL;
  histocl_result_info found = {.struct_size = sizeof found};
  OK(histocl_histogram(runtime, queue, data, 1, &axis, NULL, &result));
  OK(histocl_result_describe(result, &found));
  CHECK(memcmp(found.offsets, starts, sizeof starts) == 0);
  histocl_result_release(result);

  const int32_t too_far = 10;
  CL_OK(clEnqueueWriteBuffer(queue, segments.buffer, CL_TRUE, 8, 4, &too_far, 0, NULL, NULL));
  OK(histocl_enqueue_histogram(plan, queue, data, &output, 0, NULL, NULL));
  FAILS(histocl_check_status(queue, output.status, 0, NULL), HISTOCL_BAD_DATA, "offsets");
  CHECK(holds_values(output.status, &(const uint32_t){HISTOCL_FAULT_BAD_OFFSETS}, NULL));
  histocl_plan_release(plan);
  histocl_axis_release(axis);
  histocl_dataset_release(data);
}

void test_histogram(void) {
  for (size_t i = 0; i < size; ++i) samples[i] = (float)random_below(100) / 4 - 5;
  a_plan_waits_accumulates_and_rebinds();
  host_memory_is_streamed_until_told_to_stop();
  sorted_segments_are_searched();
}
