#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

#include <histocl/detail/one_call.hpp>
#include <histocl/detail/stages/sparse.hpp>

namespace histocl {
namespace detail {

/// The coordinates, conditions and segments alone.
inline dataset keys_of(const dataset& data) {
  refuse_tiles(state_of(data), "a sparse result");
  dataset_state keys = state_of(samples_of(data));
  keys.offsets = state_of(data).offsets;
  keys.rows = state_of(data).rows;
  return access::make<dataset>(std::move(keys));
}

/// Gets the dataset `by_key`, and an axis for it.
using key_user = std::function<void(sparse_result&, const dataset&, const axis&)>;

/// For data on the device. `room` grows until the keys fit.
inline sparse_result find_keys(const runtime& owner, const dataset& data, const axis_list& axes,
                               cl_command_queue queue, const call_options& options,
                               std::size_t& room, const key_user& use = {}) {
  const dataset keys = keys_of(data);
  const std::size_t items = rounded_items(keys.size());
  std::optional<sparse_result> found;
  const auto run = [&](with_output<sparse_plan>& plan) {
    const sparse_output& output = plan.output;
    if (ran_out_of_room(output.status, queue, plan.enqueue(queue, keys, output, options.after)))
      return;
    found = {
        {}, {}, download_widened(output.offsets.slice(0, state_of(keys).segments() + 1), queue)};
    const std::size_t size = found->offsets.back();
    found->keys = download_numbers(output.keys.slice(0, size), queue);
    found->counts = download_widened(output.counts.slice(0, size), queue);
    if (use) use(*found, by_key(data, output.bins), integer(0, std::max<std::size_t>(size, 1)));
  };
  for (;; room *= 16) {
    const sparse_options planned{items, 0, (std::min)(room, items), use != nullptr, options.policy};
    plan_request request{concat(planned.max_keys, use ? " bins" : ""), keys, options,
                         12 * planned.max_keys + (use ? 4 * items : 0)};
    for (const axis& each : state_of(axes)) request.add_tables_of(each);
    with_kept_plan(
        owner, request, [&] { return with_output<sparse_plan>(owner, keys, axes, planned); },
        [&](sparse_plan& plan) { plan.rebind(axes); }, run);
    if (found) return std::move(*found);
  }
}

inline constexpr std::size_t first_room_for_keys = std::size_t{1} << 14;

/// Adds a chunk's keys to `all`, in which only the last segment can have gone on into the chunk.
inline void add_chunk(sparse_result& all, const sparse_result& chunk, std::size_t first_segment) {
  const auto is_before = [](const number& a, const number& b) {
    return a < b || (std::isnan(b.to_double()) && !std::isnan(a.to_double()));
  };
  const ieee_defaults exactly;
  for (std::size_t k = 0; k + 1 < chunk.offsets.size(); ++k) {
    if (chunk.offsets[k] == chunk.offsets[k + 1]) continue;
    all.offsets.resize(first_segment + k + 1, all.keys.size());
    const std::size_t start = all.offsets.back();
    const std::vector<number> keys = slice_of(all.keys, start, all.keys.size() - start);
    const std::vector<std::uint64_t> counts = slice_of(all.counts, start, keys.size());
    all.keys.resize(start);
    all.counts.resize(start);
    for (std::size_t old = 0, next = chunk.offsets[k];
         old < keys.size() || next < chunk.offsets[k + 1];) {
      const bool has_old = old < keys.size(), has_next = next < chunk.offsets[k + 1];
      const bool takes_old = has_old && !(has_next && is_before(chunk.keys[next], keys[old]));
      const bool takes_next = has_next && !(has_old && is_before(keys[old], chunk.keys[next]));
      all.keys.push_back(takes_old ? keys[old] : chunk.keys[next]);
      all.counts.push_back((takes_old ? counts[old++] : 0) +
                           (takes_next ? chunk.counts[next++] : 0));
    }
  }
}

}  // namespace detail

HISTOCL_INLINE dataset by_key(const dataset& data, const view& bins) {
  detail::dataset_state state = detail::state_of(data);
  detail::refuse_tiles(state, "by_key");
  if (bins.type() != scalar_type::int32 || bins.size() < data.size()) {
    throw argument_error(detail::concat("by_key: bins must hold ", data.size(), " of int32, not ",
                                        bins.size(), " of ", bins.type()));
  }
  state.coordinates = {state.take(bins.slice(0, data.size()), "the bins")};
  state.conditions.clear();
  state.offsets.reset();
  state.rows.reset();
  state.is_sorted = false;
  state.drop_unused_sources();
  if (std::ranges::none_of(state.items.sources,
                           [](const auto& each) { return each.picked.has_value(); }))
    state.picks.reset();
  return detail::access::make<dataset>(std::move(state));
}

HISTOCL_INLINE sparse_result sparse_histogram(const runtime& owner, const dataset& data,
                                              const axis_list& axes, queue_handle queue,
                                              const call_options& options) {
  const detail::dataset_state& state = detail::state_of(data);
  detail::refuse_payload(state, "a histogram");
  std::size_t room = detail::first_room_for_keys;
  if (!state.weights.empty()) {
    const auto weigh = [&](sparse_result& result, const dataset& keyed, const axis& places) {
      result.weights = histogram(owner, keyed, places, queue, options).weights;
      if (result.keys.empty()) result.weights.assign(result.weights.size(), {});
    };
    return detail::find_keys(owner, data, axes, queue, options, room, weigh);
  }
  if (!detail::is_on_host(state)) return detail::find_keys(owner, data, axes, queue, options, room);
  sparse_result all;
  detail::feed_device(owner, queue, data, options, [&](const detail::feed& input) {
    input.drain([&](const dataset& chunk, std::size_t segment, const wait_list& after) {
      detail::add_chunk(all,
                        detail::find_keys(owner, chunk, axes, queue, {options.policy, after}, room),
                        segment);
      return compute::event();
    });
  });
  all.offsets.resize(state.segments() + 1, all.keys.size());
  return all;
}

HISTOCL_INLINE sparse_result sparse_group(const runtime& owner, const dataset& data,
                                          const axis_list& axes, queue_handle queue,
                                          const call_options& options) {
  std::size_t room = detail::first_room_for_keys;
  return detail::find_keys(owner, data, axes, queue, options, room,
                           [&](sparse_result& result, const dataset& keyed, const axis& places) {
                             result.items = group(owner, keyed, places, queue, options).items;
                           });
}

HISTOCL_INLINE sparse_plan::sparse_plan(const runtime& owner, const dataset& data,
                                        const axis_list& axes, const sparse_options& options)
    : plan_base(owner, detail::keys_of(data), options.max_items, options.max_segments,
                options.policy, options.scratch) {
  using detail::concat;
  if (detail::state_of(axes).empty()) {
    detail::require_one_column(state_->shape, "a sparse result with no axes");
  } else if (data.channels() > 1) {
    throw argument_error(concat("a sparse result takes 1 channel, not ", data.channels()));
  } else {
    state_->take_sparse_axes(axes);
  }
  if (max_items() >= (std::numeric_limits<std::uint32_t>::max)())
    throw argument_error(
        concat("one sparse call takes fewer than 2^32 - 1 items, not ", max_items()));
  const std::size_t room =
      options.max_keys != 0 ? options.max_keys : std::max<std::size_t>(max_items(), 1);
  if (room > bin_limit)
    throw argument_error(concat("max_keys (", room, ") must be at most ", bin_limit));
  state_->build({}, [&](const detail::planning& plan) {
    sparse_ = std::make_shared<detail::sparse_stage>(plan, static_cast<std::uint32_t>(room),
                                                     options.with_bins);
  });
}

HISTOCL_INLINE std::size_t sparse_plan::max_keys() const { return sparse_->room; }

HISTOCL_INLINE void sparse_plan::rebind(const axis_list& axes) {
  if (state_->axes) return state_->axes->rebind(axes);
  if (!detail::state_of(axes).empty()) throw argument_error("rebind: the plan has no axes");
}

HISTOCL_INLINE sparse_output sparse_plan::make_output() const {
  const runtime& owner = state_->owner;
  return {allocate(owner, sparse_->key_type, max_keys()),
          allocate(owner, scalar_type::uint32, max_keys()),
          allocate(owner, scalar_type::uint32, state_->max_segments + 1), state_->make_status(),
          sparse_->writes_bins ? allocate(owner, scalar_type::int32, max_items()) : view()};
}

HISTOCL_INLINE call_event sparse_plan::enqueue(queue_handle queue, const dataset& data,
                                               const sparse_output& output,
                                               const wait_list& after) {
  std::vector<detail::output_rule> rules = {
      {"keys", output.keys, sparse_->key_type, max_keys()},
      {"counts", output.counts, scalar_type::uint32, max_keys()},
      {"offsets", output.offsets, scalar_type::uint32, detail::state_of(data).segments() + 1}};
  if (sparse_->writes_bins) rules.push_back({"bins", output.bins, scalar_type::int32, data.size()});
  if (!sparse_->writes_bins && !output.bins.empty())
    throw argument_error("the output has bins, but the plan lacks with_bins");
  sparse_->enqueue(state_->start_call(queue, after, detail::keys_of(data), rules, output.status),
                   {output.keys, output.counts, output.offsets, output.bins});
  return state_->chain.end();
}

}  // namespace histocl
