#pragma once

#include <histocl/detail/one_call.hpp>

namespace histocl {
namespace detail {

class digitize_stage {
 public:
  explicit digitize_stage(const planning& plan)
      : launch_(choose_digitize(plan.policy, workload_of(plan.data))) {
    program_builder builder = plan.start_program();
    launch_.per_core ? add_strips(builder, plan.data) : add_tile_loop(builder, plan.data, launch_);
    const program built(plan.owner, std::move(builder),
                        launch_.per_core ? "digitize_per_core.cl" : "digitize.cl",
                        launch_.work_group_size);
    clear_ = built.make_kernel("clear");
    digitize_ = built.make_kernel("digitize");
  }

  void enqueue(const running_call& call, const view& bins) {
    call.clear(clear_, {});
    call.launch(digitize_, launch_.groups_for(call.data.items.size * call.data.channels), bins);
  }

 private:
  launch_settings launch_;
  kernel clear_, digitize_;
};

HISTOCL_INLINE void digitize_chunks(const runtime& owner, const dataset& data,
                                    const axis_list& axes, queue_handle queue,
                                    const call_options& options,
                                    const std::function<void(const view& bins)>& take,
                                    digitize_plan* own) {
  const auto work = [&](const feed& input) {
    const auto run = [&](digitize_plan& plan, const digitize_output& output) {
      input.drain([&](const dataset& chunk, std::size_t, const wait_list& after) {
        check_status(output.status, queue, plan.enqueue(queue, chunk, output, after));
        take(output.bins.slice(0,
                               (input.is_whole ? input.items() : chunk.size()) * data.channels()));
        return compute::event();
      });
    };
    const std::size_t items = rounded_items(input.example.size());
    if (own != nullptr) {
      return run(*own, {allocate(owner, scalar_type::int32, items * data.channels()),
                        allocate(owner, scalar_type::uint32, 1)});
    }
    with_kept_plan(
        owner, plan_request{"", input.example, options, 4 * items * data.channels()}.add(axes),
        [&] {
          return with_output<digitize_plan>(owner, input.example, axes, {items, 0, options.policy});
        },
        [&](digitize_plan& plan) { plan.rebind(axes); },
        [&](auto& plan) { run(plan, plan.output); });
  };
  feed_device(owner, queue, samples_of(data), options, work, 4 * data.channels());
}

}  // namespace detail

HISTOCL_INLINE std::vector<std::int32_t> digitize(const runtime& owner, const dataset& data,
                                                  const axis_list& axes, queue_handle queue,
                                                  const call_options& options) {
  std::vector<std::int32_t> all;
  detail::digitize_chunks(owner, data, axes, queue, options, [&](const view& bins) {
    const std::size_t first = all.size();
    all.resize(first + bins.size());
    detail::read_into(all.data() + first, bins, queue, {});
  });
  return all;
}

HISTOCL_INLINE digitize_plan::digitize_plan(const runtime& owner, const dataset& data,
                                            const axis_list& axes, const digitize_options& options)
    : binning_plan(owner, detail::samples_of(data), options.max_items, 0, options.policy,
                   options.scratch) {
  state_->take_axes(axes, options.max_bins);
  state_->build({}, [&](const detail::planning& plan) {
    digitize_ = std::make_shared<detail::digitize_stage>(plan);
  });
}

HISTOCL_INLINE digitize_output digitize_plan::make_output() const {
  const std::size_t size = detail::saturated_product(max_items(), state_->shape.channels);
  return {allocate(state_->owner, scalar_type::int32, size), state_->make_status()};
}

HISTOCL_INLINE call_event digitize_plan::enqueue(queue_handle queue, const dataset& data,
                                                 const digitize_output& output,
                                                 const wait_list& after) {
  const std::size_t size = data.size() * data.channels();
  digitize_->enqueue(
      state_->start_call(queue, after, detail::samples_of(data),
                         {{"bins", output.bins, scalar_type::int32, size, false, true}},
                         output.status),
      output.bins);
  return state_->chain.end();
}

}  // namespace histocl
