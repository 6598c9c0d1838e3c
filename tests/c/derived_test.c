// Densities, quantiles, cumulative counts and parts of a result.

#include "support.h"

void test_derived(void) {
  // Two rows, whose counts are {1, 2, 1} and {0, 0, 4} in bins that are 1, 2 and 4 wide.
  const float samples[] = {0.5F, 1, 2, 6, 3, 4, 5, 6};
  histocl_dataset* const data = dataset_of(histocl_host_view(samples, HISTOCL_FLOAT32, 8));
  histocl_axis* axis = NULL;
  histocl_result *result = NULL, *part = NULL;
  OK(histocl_dataset_rows(data, 2));
  OK(histocl_axis_variable(4, (double[]){0, 1, 3, 7}, NULL, &axis));
  OK(histocl_histogram(runtime, queue, data, 1, &axis, NULL, &result));

  uint64_t below[6];
  OK(histocl_result_cumulative_counts(result, 6, below));
  CHECK(memcmp(below, (uint64_t[]){1, 3, 4, 0, 0, 4}, sizeof below) == 0);
  REFUSED(histocl_result_cumulative_counts(result, 5, below), "capacity of 6, not 5");

  double densities[6];
  const double expected[] = {1 / 4.0, 2 / 4.0 / 2, 1 / 4.0 / 4, 0, 0, 1 / 4.0};
  OK(histocl_result_density(result, 6, densities));
  for (int k = 0; k < 6; ++k) CHECK(densities[k] == expected[k]);
  REFUSED(histocl_result_density(result, 6, NULL), "densities is NULL");
  REFUSED(histocl_result_density(NULL, 6, densities), "result is NULL");

  const double shares[] = {0.5, 1};
  double values[4], lowest[4], highest[4];
  OK(histocl_result_quantiles(result, 2, shares, 4, values));
  CHECK(values[0] == 2 && values[1] == 7 && values[2] == 5 && values[3] == 7);
  OK(histocl_result_quantile_intervals(result, 2, shares, 4, lowest, highest));
  CHECK(lowest[0] == 1 && highest[0] == 3);
  for (int k = 1; k < 4; ++k) CHECK(lowest[k] == 3 && highest[k] == 7);
  REFUSED(histocl_result_quantiles(result, 1, (double[]){1.5}, 4, values), "from 0 to 1");
  REFUSED(histocl_result_quantiles(result, 2, NULL, 4, values), "shares is NULL");
  REFUSED(histocl_result_quantile_intervals(result, 2, shares, 3, lowest, highest),
          "capacity of 4");

  REFUSED(histocl_result_part(result, 2, 0, &part), "no segment 2");
  OK(histocl_result_part(result, 1, 0, &part));
  histocl_result_release(result);
  histocl_result_info info = {.struct_size = sizeof info};
  OK(histocl_result_describe(part, &info));
  CHECK(info.cells == 3 && info.samples == 4 && info.counts[0] == 0 && info.counts[2] == 4);

  histocl_result_release(part);
  histocl_axis_release(axis);
  histocl_dataset_release(data);
}
