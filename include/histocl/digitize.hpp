#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <histocl/detail/binning_plan.hpp>

namespace histocl {

struct digitize_options {
  /// The most items and bins that the plan will take; 0 means those it is made with.
  std::size_t max_items = 0;
  std::size_t max_bins = 0;
  histocl::policy policy = {};
  scratch_owner scratch = scratch_owner::plan;
};

struct digitize_output {
  /// `int32`, as [item][channel]: the sample's place in its own histogram, or -1 if it is dropped.
  view bins;
  /// Optional: one `uint32`, for `check_status`.
  view status = {};
};

/// Compiled kernels that find each sample's bin. Weights and segments play no part. One thread uses
/// a plan at a time.
class digitize_plan : public detail::binning_plan {
 public:
  digitize_plan(const runtime& owner, const dataset& data, const axis_list& axes,
                const digitize_options& options = {})
      : binning_plan(owner, detail::samples_of(data), axes, options) {
    build(options, [&](const detail::planning& plan) {
      launch_ = detail::choose_digitize(plan.policy, detail::workload_of(shape()));
      detail::program_builder builder = start_program(detail::samples_of(data));
      if (launch_.per_core) {
        detail::add_strips(builder, shape());
      } else {
        detail::add_tile_loop(builder, shape(), launch_);
      }
      const detail::program built(plan.owner, std::move(builder),
                                  launch_.per_core ? "digitize_per_core.cl" : "digitize.cl",
                                  launch_.work_group_size);
      clear_ = built.make_kernel("clear");
      digitize_ = built.make_kernel("digitize");
    });
  }

  digitize_output make_output() const {
    const std::size_t size = detail::saturated_product(max_items(), shape().channels);
    return {allocate(owner(), scalar_type::int32, size), make_status()};
  }

  /// Never blocks, builds or allocates.
  call_event enqueue(cl_command_queue queue, const dataset& data, const digitize_output& output,
                     const wait_list& after = {}) {
    const dataset samples = detail::samples_of(data);
    const std::size_t size = data.size() * data.channels();
    const detail::bindings bound = bind_with_axes(samples);
    const detail::running_call call =
        start_call(queue, after, samples, bound,
                   {{"bins", output.bins, scalar_type::int32, size, false, true}}, output.status);
    call.clear(clear_, {});
    call.launch(digitize_, launch_.groups_for(size), bound, output.bins);
    return call.chain.end();
  }

 private:
  detail::launch_settings launch_;
  detail::kernel clear_, digitize_;
};

inline digitize_plan plan_digitize(const runtime& owner, const dataset& data, const axis_list& axes,
                                   const digitize_options& options = {}) {
  return {owner, data, axes, options};
}

/// Each sample's bin, as `digitize_output` has it. Blocks, and compiles on first use.
inline std::vector<std::int32_t> digitize(const runtime& owner, const dataset& data,
                                          const axis_list& axes, cl_command_queue queue,
                                          const call_options& options = {}) {
  const dataset samples = detail::samples_of(data);
  const digitize_options planned{.max_items = detail::rounded_items(data.size()),
                                 .policy = options.policy};
  std::vector<std::int32_t> bins;
  detail::run_once<detail::with_output<digitize_plan>>(
      owner,
      detail::binning_request("digitize", samples, axes, options,
                              4 * planned.max_items * data.channels()),
      [&](digitize_plan& plan) { plan.rebind(axes); },
      [&](auto& plan) {
        check_status(plan.output.status, queue,
                     plan.enqueue(queue, data, plan.output, options.after));
        const std::size_t items = detail::item_count(detail::state_of(data), queue);
        bins = download<std::int32_t>(plan.output.bins.slice(0, items * data.channels()), queue);
      },
      samples, axes, planned);
  return bins;
}

}  // namespace histocl
