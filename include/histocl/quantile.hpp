#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <histocl/plan.hpp>
#include <histocl/result/derived.hpp>
#include <histocl/stream/stream.hpp>

namespace histocl {

namespace detail {

class quantile_stage;

/// One of the two is empty.
struct quantile_list_state {
  std::vector<double> shares;
  std::vector<std::uint64_t> ranks;
};

}  // namespace detail

/// Which quantiles to find, in any order. Made by `at_shares` or `at_ranks`.
class quantile_list {
 public:
  std::size_t size() const { return state_.shares.size() + state_.ranks.size(); }

 private:
  friend struct detail::access;
  explicit quantile_list(detail::quantile_list_state state);

  detail::quantile_list_state state_;
};

/// Each is from 0 to 1, and 0.5 is the median. Among `n` samples, a share lies at the rank
/// `(n - 1) * share`, as in NumPy.
quantile_list at_shares(std::vector<double> shares);

/// Rank 0 is the smallest sample. A rank past the largest gives the largest.
quantile_list at_ranks(std::vector<std::uint64_t> ranks);

struct quantile_options {
  /// The most items and segments that the plan will take; 0 means those it is made with.
  std::size_t max_items = 0;
  std::size_t max_segments = 0;
  /// `float32` or `float64`, if the output is to have `values`.
  std::optional<scalar_type> value_type = {};
  histocl::policy policy = {};
  scratch_owner scratch = scratch_owner::plan;
};

/// Quantiles on the device, as [segment][quantile]. NaN and masked samples are left out.
struct quantile_output {
  /// The samples just below and just above each quantile, or both the one at it. An empty segment
  /// gets NaN, or 0 if the samples are integers.
  view lower, upper;
  /// `uint64`: how many samples each segment has.
  view counts;
  /// With a `value_type`: interpolated between `lower` and `upper`. An empty segment gets NaN.
  view values = {};
  /// Optional: one `uint32`, for `check_status`.
  view status = {};
};

/// Quantiles on the host, laid out as `quantile_output` is.
struct quantile_result {
  std::vector<number> lower, upper;
  std::vector<std::uint64_t> counts;
  std::vector<double> values;
};

/// Compiled kernels that find exact quantiles in datasets of one shape, which have one column and
/// no weights. One thread uses a plan at a time.
class quantile_plan : public detail::plan_base {
 public:
  quantile_plan(const runtime& owner, const dataset& data, const quantile_list& wanted,
                const quantile_options& options = {})
      : quantile_plan(owner, data, data, wanted, options) {}

  /// Takes as many other quantiles. Nothing is built.
  void rebind(const quantile_list& wanted);

  quantile_output make_output() const;

  /// Never blocks, builds or allocates.
  call_event enqueue(queue_handle queue, const dataset& data, const quantile_output& output,
                     const wait_list& after = {});

 protected:
  /// For `whole`, which comes in parts that are like `chunk`.
  quantile_plan(const runtime& owner, const dataset& chunk, const dataset& whole,
                const quantile_list& wanted, const quantile_options& options);

  std::shared_ptr<detail::quantile_stage> quantile_;
  view wanted_;

 private:
  std::size_t quantiles_;
  std::optional<scalar_type> value_type_;
};

inline quantile_plan plan_quantiles(const runtime& owner, const dataset& data,
                                    const quantile_list& wanted,
                                    const quantile_options& options = {}) {
  return {owner, data, wanted, options};
}

/// Exact quantiles of each segment. Host data is streamed, a few times over. Blocks, and compiles
/// on first use.
quantile_result find_quantiles(const runtime& owner, const dataset& data,
                               const quantile_list& wanted, queue_handle queue,
                               const call_options& options = {});

/// A closed axis from the smallest sample to the largest, whose bins hold equally many of them, as
/// nearly as repeated values allow. Each edge is a sample. It is one axis for all segments. Blocks.
axis equal_frequency(const runtime& owner, const dataset& data, std::size_t bins,
                     queue_handle queue, const call_options& options = {});

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/quantile.ipp>
#endif
