#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <histocl/grouping.hpp>
#include <histocl/histogram.hpp>

namespace histocl {

namespace detail {
class sparse_stage;
}

struct sparse_options {
  /// The most items and segments that the plan will take; 0 means those it is made with.
  std::size_t max_items = 0;
  std::size_t max_segments = 0;
  /// The room for keys, over all segments; 0 means `max_items`. Less is faster.
  std::size_t max_keys = 0;
  /// Whether to write the output's `bins`.
  bool with_bins = false;
  histocl::policy policy = {};
  scratch_owner scratch = scratch_owner::plan;
};

/// The keys that occur, on the device. If they outgrow `max_keys`, the status has `container_full`,
/// and the outputs are of no use.
struct sparse_output {
  /// They ascend within each segment. With no axes a key is a sample, of the samples' type; -0 is
  /// 0, and all NaNs are one last key. With axes it is a `uint64` bin number, row-major.
  view keys;
  /// `uint32`: how many items have each key.
  view counts;
  /// `uint32`: where each segment's keys start, and then the number of keys. With no segments,
  /// there are two.
  view offsets;
  /// Optional: one `uint32`, for `check_status`.
  view status = {};
  /// `int32`: the place in `keys` of each item's key, or -1 if the item is dropped.
  view bins = {};
};

/// Compiled kernels that find and count the distinct keys of datasets of one shape: their values,
/// if there are no axes, or else their bins, of which there may be up to 2^63. Weights and payloads
/// are left to `by_key`. One thread uses a plan at a time.
class sparse_plan : public detail::plan_base {
 public:
  sparse_plan(const runtime& owner, const dataset& data, const axis_list& axes = {},
              const sparse_options& options = {});

  std::size_t max_keys() const;

  /// Takes other axes of the same kinds and outside rules. Nothing is built.
  void rebind(const axis_list& axes);

  sparse_output make_output() const;

  /// Never blocks, builds or allocates.
  call_event enqueue(queue_handle queue, const dataset& data, const sparse_output& output,
                     const wait_list& after = {});

 private:
  std::shared_ptr<detail::sparse_stage> sparse_;
};

inline sparse_plan plan_sparse(const runtime& owner, const dataset& data,
                               const axis_list& axes = {}, const sparse_options& options = {}) {
  return {owner, data, axes, options};
}

/// The items of `data` with their weights and payloads, and with a sparse output's `bins` as their
/// one coordinate. Over `integer(0, max_keys)`, a histogram of this has each key's statistics, and
/// a grouping each key's items.
dataset by_key(const dataset& data, const view& bins);

/// A sparse histogram on the host, laid out as `sparse_output` is.
struct sparse_result {
  std::vector<number> keys;
  std::vector<std::uint64_t> counts;
  std::vector<std::uint64_t> offsets;
  /// For each weight column, the statistics of each key.
  std::vector<weight_result> weights = {};
  /// From `sparse_group`: the items of the first key, then those of the second, and so on.
  std::vector<std::uint64_t> items = {};
};

/// Counts each key that occurs, and keeps the statistics of any weights. Host data with no weights
/// is streamed. Blocks, and compiles on first use.
sparse_result sparse_histogram(const runtime& owner, const dataset& data, const axis_list& axes,
                               queue_handle queue, const call_options& options = {});

/// Lists the items of each key that occurs, in ascending order. Blocks, and compiles on first use.
sparse_result sparse_group(const runtime& owner, const dataset& data, const axis_list& axes,
                           queue_handle queue, const call_options& options = {});

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/sparse.ipp>
#endif
