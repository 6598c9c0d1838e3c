#pragma once

#include <histocl/result/histogram_result.hpp>

namespace histocl {

/// The histogram of the items of both, which must have the same bins and statistics. Exact sums
/// stay exact where both have them `unrounded`.
histogram_result merge(histogram_result total, const histogram_result& more);

namespace detail {

/// From the unrounded sums, where there are any.
void round_to_output_type(histogram_result& result);

}  // namespace detail
}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/result/merge.ipp>
#endif
