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
  /// The most items, bins and segments that the plan will take; 0 means those it is made with.
  std::size_t max_items = 0;
  std::size_t max_bins = 0;
  std::size_t max_segments = 0;
  histocl::policy policy = {};
  scratch_owner scratch = scratch_owner::plan;
};

/// A grouping on the device. Bin `b` holds `items[offsets[b]]` to `items[offsets[b + 1] - 1]`, in
/// ascending order. Dropped samples are in no bin, so the last offset is the number kept.
struct groups {
  /// `uint32`; one more than the bins of all segments are written.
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
  grouping_plan(const runtime& owner, const dataset& data, const axis_list& axes,
                const grouping_options& options = {})
      : binning_plan(owner, data, axes, options) {
    detail::refuse_weights(shape(), "a grouping");
    if (data.channels() > 1) {
      throw argument_error(detail::concat("a grouping takes 1 channel, not ", data.channels()));
    }
    if (max_items() > std::numeric_limits<std::uint32_t>::max()) {
      throw argument_error(
          detail::concat("a grouping's uint32 item numbers can't hold ", max_items(), " items"));
    }
    build(options, [&](const detail::planning& plan) {
      fill_.emplace(plan, start_program(data), shape(), static_cast<std::uint32_t>(max_cells()));
    });
  }

  /// New buffers, large enough for `max_items()` and any axis that `rebind` takes.
  groups make_output() const {
    return {allocate(owner(), scalar_type::uint32, max_cells() + 1),
            allocate(owner(), scalar_type::uint32, max_items()), make_status()};
  }

  /// Chains count, scan and fill on `queue`. Never blocks, builds or allocates.
  compute::event enqueue(cl_command_queue queue, const dataset& data, const groups& output,
                         const wait_list& after = {}) {
    const std::size_t offsets = cells_of(data) + 1;
    const detail::bindings bound = bind(data);
    const detail::running_call call =
        start_call(queue, after, data, bound,
                   {{"offsets", output.offsets, scalar_type::uint32, offsets},
                    {"items", output.items, scalar_type::uint32, data.size()}},
                   output.status);
    fill_->clear_status(call);
    fill_->enqueue(call, bound, data.size(), output.offsets.slice(0, offsets), output.items);
    return call.chain.last();
  }

 private:
  std::optional<detail::fill_stage> fill_;
};

inline grouping_plan plan_grouping(const runtime& owner, const dataset& data, const axis_list& axes,
                                   const grouping_options& options = {}) {
  return {owner, data, axes, options};
}

/// Lists the items in each bin. Blocks, and compiles on first use.
inline grouping_result group(const runtime& owner, const dataset& data, const axis_list& axes,
                             cl_command_queue queue, const call_options& options = {}) {
  grouping_plan plan(owner, data, axes,
                     {.max_bins = detail::rounded_capacity(data, axes), .policy = options.policy});
  const groups output = plan.make_output();
  check_status(output.status, queue, plan.enqueue(queue, data, output, options.after));

  grouping_result result;
  result.offsets =
      detail::download_widened(output.offsets.slice(0, plan.cells_of(data) + 1), queue);
  result.items = detail::download_widened(output.items.slice(0, result.offsets.back()), queue);
  return result;
}

}  // namespace histocl
