#include <tuple>

#include "handles.hpp"

namespace {

std::vector<double> to_shares(std::size_t count, const double* shares) {
  const std::span given = array_of(shares, count, "shares");
  return {given.begin(), given.end()};
}

}  // namespace

histocl_status histocl_result_cumulative_counts(const histocl_result* result, size_t capacity,
                                                uint64_t* counts) {
  return guarded([&] {
    write_array(hc::cumulative_counts(value_of(result, "result")), counts, capacity, "counts");
  });
}

histocl_status histocl_result_density(const histocl_result* result, size_t capacity,
                                      double* densities) {
  return guarded([&] {
    write_array(hc::density(value_of(result, "result")), densities, capacity, "densities");
  });
}

histocl_status histocl_result_quantiles(const histocl_result* result, size_t share_count,
                                        const double* shares, size_t capacity, double* values) {
  return guarded([&] {
    write_array(hc::quantiles(value_of(result, "result"), to_shares(share_count, shares)), values,
                capacity, "values");
  });
}

histocl_status histocl_result_quantile_intervals(const histocl_result* result, size_t share_count,
                                                 const double* shares, size_t capacity,
                                                 double* lowest, double* highest) {
  return guarded([&] {
    const std::vector<std::pair<double, double>> intervals =
        hc::quantile_intervals(value_of(result, "result"), to_shares(share_count, shares));
    const std::span lows = room_for(intervals.size(), lowest, capacity, "lowest");
    const std::span highs = room_for(intervals.size(), highest, capacity, "highest");
    for (std::size_t k = 0; k < intervals.size(); ++k) std::tie(lows[k], highs[k]) = intervals[k];
  });
}

histocl_status histocl_result_part(const histocl_result* result, size_t segment, size_t channel,
                                   histocl_result** part) {
  return create(part, [&] {
    return histocl_result{value_of(result, "result").part(segment, channel), result->statistics};
  });
}
