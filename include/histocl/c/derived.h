// What follows from a histogram on the host. Each segment and channel stands on its own. With
// weights, densities and quantiles go by the first column's sums.

#ifndef HISTOCL_C_DERIVED_H
#define HISTOCL_C_DERIVED_H

#include <histocl/c/histogram.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Writes, for each of the `cells`, the samples in it and in the bins that are nowhere after it on
/// any axis.
histocl_status histocl_result_cumulative_counts(const histocl_result* result, size_t capacity,
                                                uint64_t* counts);

/// Writes, for each of the `cells`, its share of what lies inside the axes over its volume, as in
/// NumPy. The extra bins of HISTOCL_FLOW get NaN, as does an empty histogram.
histocl_status histocl_result_density(const histocl_result* result, size_t capacity,
                                      double* densities);

/// Estimates the value below which each share of a 1-D histogram lies, taking each bin's samples as
/// evenly spread. Writes them as [segment][channel][share]. An estimate is infinite in a bin with
/// no end, and NaN for an empty histogram or a negative sum.
histocl_status histocl_result_quantiles(const histocl_result* result, size_t share_count,
                                        const double* shares, size_t capacity, double* values);

/// For each of those estimates, the lowest and the highest that the samples' own quantile can be.
histocl_status histocl_result_quantile_intervals(const histocl_result* result, size_t share_count,
                                                 const double* shares, size_t capacity,
                                                 double* lowest, double* highest);

/// One segment's histogram of one channel.
histocl_status histocl_result_part(const histocl_result* result, size_t segment, size_t channel,
                                   histocl_result** part);

#ifdef __cplusplus
}
#endif

#endif
