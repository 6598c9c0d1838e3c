// The blocking calls on host memory, in many chunks and through two runtimes, against host loops.

#include "support.h"

enum { size = 5000, bins = 10, kept = 8 };

static int32_t samples[size];
static uint64_t counts[bins];
static const histocl_call_options chunked = {.struct_size = sizeof chunked, .chunk_bytes = 2048};

static void two_devices_share_the_work(const histocl_dataset* data, histocl_axis* axis) {
  cl_context other_context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue other_queue = clCreateCommandQueue(other_context, device, 0, NULL);
  histocl_runtime* other = NULL;
  OK(histocl_runtime_for_queue(other_queue, NULL, &other));
  histocl_device_queue devices[] = {{runtime, queue}, {other, other_queue}};

  histocl_result* result = NULL;
  histocl_result_info info = {.struct_size = sizeof info};
  OK(histocl_histogram_on_devices(2, devices, data, 1, &axis, &chunked, &result));
  OK(histocl_result_describe(result, &info));
  CHECK(info.cells == kept && memcmp(info.counts, counts, kept * sizeof counts[0]) == 0);
  CHECK(info.dropped == counts[8] + counts[9]);
  histocl_result_release(result);
  histocl_runtime_info used = {.struct_size = sizeof used};
  OK(histocl_runtime_describe(other, &used));
  CHECK(used.programs_built > 0);

  histocl_expression* is_small = NULL;
  uint64_t count = 0;
  OK(histocl_expression_create("x < 2", &is_small));
  OK(histocl_count_if_on_devices(2, devices, data, is_small, &chunked, &count));
  CHECK(count == counts[0] + counts[1]);

  histocl_range range;
  OK(histocl_find_range_on_devices(2, devices, data, &chunked, 1, &range));
  CHECK(histocl_to_double(range.minimum) == 0 && histocl_to_double(range.maximum) == bins - 1);

  REFUSED(histocl_find_range_on_devices(2, devices, data, NULL, 0, &range), "capacity of 1");
  REFUSED(histocl_find_range_on_devices(0, NULL, data, NULL, 1, &range), "devices is empty");
  REFUSED(histocl_count_if_on_devices(2, NULL, data, is_small, NULL, &count), "devices is NULL");
  devices[1].queue = NULL;
  REFUSED(histocl_histogram_on_devices(2, devices, data, 1, &axis, NULL, &result),
          "devices[1].queue is NULL");
  CHECK(result == NULL);

  histocl_expression_release(is_small);
  histocl_runtime_release(other);
  CL_OK(clReleaseCommandQueue(other_queue));
  CL_OK(clReleaseContext(other_context));
}

static void each_sample_gets_its_bin(const histocl_dataset* data, histocl_axis* axis) {
  static int32_t found[size];
  OK(histocl_digitize(runtime, queue, data, 1, &axis, &chunked, size, found));
  for (int k = 0; k < size; ++k) CHECK(found[k] == (samples[k] < kept ? samples[k] : -1));
  REFUSED(histocl_digitize(runtime, queue, data, 1, &axis, &chunked, size - 1, found),
          "capacity of 5000");
}

static void distinct_values_are_counted(const histocl_dataset* data) {
  histocl_sparse_result* result = NULL;
  histocl_sparse_result_info info = {.struct_size = sizeof info};
  OK(histocl_sparse_histogram(runtime, queue, data, 0, NULL, &chunked, &result));
  OK(histocl_sparse_result_describe(result, &info));
  CHECK(info.key_count == bins && info.segments == 1 && info.offsets[1] == bins);
  CHECK(info.item_count == 0 && memcmp(info.counts, counts, sizeof counts) == 0);
  for (int k = 0; k < bins; ++k) CHECK(histocl_to_double(info.keys[k]) == k);
  REFUSED(histocl_sparse_result_statistic(result, 0, HISTOCL_SUM, 0, NULL), "no weight column");
  histocl_sparse_result_release(result);
}

static void distinct_values_have_items_and_sums(void) {
  const histocl_view resident = upload(HISTOCL_INT32, size, samples);
  histocl_dataset* const data = dataset_of(resident);
  histocl_sparse_result* result = NULL;
  histocl_sparse_result_info info = {.struct_size = sizeof info};
  OK(histocl_sparse_group(runtime, queue, data, 0, NULL, NULL, &result));
  OK(histocl_sparse_result_describe(result, &info));
  CHECK(info.item_count == size);
  const uint64_t* next = info.items;
  for (int32_t key = 0; key < bins; ++key) {
    for (uint64_t k = 0; k < size; ++k) CHECK(samples[k] != key || *next++ == k);
  }
  histocl_sparse_result_release(result);

  histocl_columns* const weights = column_of(resident);
  histocl_number sums[bins];
  OK(histocl_dataset_weights(data, weights, NULL));
  OK(histocl_sparse_histogram(runtime, queue, data, 0, NULL, NULL, &result));
  OK(histocl_sparse_result_statistic(result, 0, HISTOCL_SUM, bins, sums));
  for (int key = 0; key < bins; ++key) CHECK(sums[key].as.int64 == key * (int64_t)counts[key]);
  REFUSED(histocl_sparse_result_statistic(result, 0, HISTOCL_MEAN, bins, sums), "not among");
  histocl_sparse_result_release(result);
  REFUSED(histocl_sparse_group(runtime, NULL, data, 0, NULL, NULL, &result), "queue is NULL");
  histocl_columns_release(weights);
  histocl_dataset_release(data);
}

static void large_integers_have_exact_quantiles(void) {
  const int64_t large[] = {INT64_MAX, INT64_MAX - 3, INT64_MAX - 1, INT64_MAX - 2};
  histocl_dataset* const data = dataset_of(histocl_host_view(large, HISTOCL_INT64, 4));
  const histocl_quantile_list median = {
      .struct_size = sizeof median, .count = 1, .shares = (double[]){0.5}};
  histocl_number lower, upper;
  OK(histocl_find_quantile_samples(runtime, queue, data, &median, NULL, 1, &lower, &upper));
  CHECK(lower.as.int64 == INT64_MAX - 2 && upper.as.int64 == INT64_MAX - 1);
  REFUSED(histocl_find_quantile_samples(runtime, queue, data, &median, NULL, 1, &lower, NULL),
          "upper is NULL");
  histocl_dataset_release(data);
}

void test_streams(void) {
  for (int k = 0; k < size; ++k) ++counts[samples[k] = (int32_t)random_below(bins)];
  histocl_dataset* const data = dataset_of(histocl_host_view(samples, HISTOCL_INT32, size));
  histocl_axis* const axis = integer_axis(0, kept);
  two_devices_share_the_work(data, axis);
  each_sample_gets_its_bin(data, axis);
  distinct_values_are_counted(data);
  distinct_values_have_items_and_sums();
  large_integers_have_exact_quantiles();
  histocl_axis_release(axis);
  histocl_dataset_release(data);
}
