#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include <histocl/binning_plan.hpp>
#include <histocl/stages/fill.hpp>

namespace histocl {

struct grouping_options {
  /// The most items and bins that the plan will take; 0 means those it is made with.
  std::size_t max_items = 0;
  std::size_t max_bins = 0;
  histocl::policy policy = {};
  scratch_owner scratch = scratch_owner::plan;
};

/// A grouping on the device. Bin `b` holds `items[offsets[b]]` to `items[offsets[b + 1] - 1]`, in
/// ascending order. Dropped samples are in no bin, so the last offset is the number kept.
struct groups {
  /// `uint32`; the first `axis.extent() + 1` are written.
  view offsets;
  /// `uint32`, with room for every sample.
  view items;
  /// Optional: one `uint32`, for `check_status`.
  view status = {};
};

/// A grouping on the host, laid out as `groups` is.
struct grouping_result {
  std::vector<std::uint64_t> offsets;
  std::vector<std::uint64_t> items;
};

/// Compiled kernels that group inputs of one shape. One thread uses a plan at a time.
class grouping_plan : public detail::binning_plan {
 public:
  grouping_plan(const runtime& owner, const input& samples, const histocl::axis& bins,
                const grouping_options& options = {})
      : binning_plan(owner, samples, bins, options) {
    if (max_items() > std::numeric_limits<std::uint32_t>::max()) {
      throw argument_error(
          detail::concat("a grouping's uint32 item numbers can't hold ", max_items(), " items"));
    }
    build(options, [&](const detail::planning& plan) {
      fill_.emplace(plan, start_program(samples), detail::workload_of(samples), max_slots());
    });
  }

  /// New buffers, large enough for `max_items()` and any axis that `rebind` takes.
  groups make_output() const {
    return {allocate(owner(), scalar_type::uint32, max_slots() + std::size_t{1}),
            allocate(owner(), scalar_type::uint32, max_items()), make_status()};
  }

  /// Chains count, scan and fill on `queue`. Never blocks, builds or allocates.
  compute::event enqueue(cl_command_queue queue, const input& samples, const groups& output,
                         const wait_list& after = {}) {
    const std::size_t offsets = axis().extent() + 1;
    const detail::bindings bound = bind(samples);
    const detail::running_call call =
        start_call(queue, after, samples, bound,
                   {{"offsets", output.offsets, scalar_type::uint32, offsets},
                    {"items", output.items, scalar_type::uint32, samples.size()}},
                   output.status);
    fill_->enqueue(call, bound, samples.size(), output.offsets.slice(0, offsets), output.items);
    return call.chain.last();
  }

 private:
  std::optional<detail::fill_stage> fill_;
};

inline grouping_plan plan_grouping(const runtime& owner, const input& samples, const axis& bins,
                                   const grouping_options& options = {}) {
  return {owner, samples, bins, options};
}

/// Lists the items in each bin. Blocks, and compiles on first use.
inline grouping_result group(const runtime& owner, const input& samples, const axis& bins,
                             cl_command_queue queue, const call_options& options = {}) {
  grouping_plan plan(owner, samples, bins,
                     {.max_bins = std::bit_ceil(bins.bins()), .policy = options.policy});
  const groups output = plan.make_output();
  check_status(output.status, queue, plan.enqueue(queue, samples, output, options.after));

  grouping_result result;
  result.offsets = detail::download_widened(output.offsets.slice(0, bins.extent() + 1), queue);
  result.items = detail::download_widened(output.items.slice(0, result.offsets.back()), queue);
  return result;
}

}  // namespace histocl
