#pragma once

#include <limits>
#include <string>

#include <histocl/detail/one_call.hpp>
#include <histocl/detail/stages/boxes.hpp>
#include <histocl/detail/stages/fill.hpp>

namespace histocl {
namespace detail {

inline void require_item_type(scalar_type type, std::size_t max_items) {
  if (type != scalar_type::int32 && (is_signed(type) || size_of(type) == 1)) {
    throw argument_error(concat("item_type (", type, ") must be uint16, int32, uint32 or uint64"));
  }
  // With 32 bits the last offset is the limit, and with 16 the last item number.
  const std::uint64_t most =
      type == scalar_type::uint16
          ? 65536
          : (std::numeric_limits<std::uint32_t>::max)() >> (is_signed(type) ? 1 : 0);
  if (type != scalar_type::uint64 && max_items > most) {
    throw argument_error(concat("a grouping's ", type, " item numbers can't hold ", max_items,
                                " items; choose a wider item_type"));
  }
}

/// Returns the room for their entries.
inline std::size_t checked_room_for_boxes(const plan_state& plan, const grouping_options& options) {
  require_fit_for_boxes(plan.shape, plan.axes->layout);
  if (options.with_bins || options.with_positions || !plan.shape.records.empty()) {
    throw argument_error(
        "a box is in several bins, so a grouping of boxes takes no with_bins, with_positions or "
        "moving()");
  }
  if (plan.max_cells() > bin_limit) {
    throw argument_error(
        concat("a grouping of boxes has at most ", bin_limit, " bins, not ", plan.max_cells()));
  }
  const std::size_t room = options.max_entries != 0 ? options.max_entries : 4 * plan.max_items;
  if (room > item_limit || size_of(type_to_count(room)) > size_of(promoted(options.item_type))) {
    throw argument_error(concat("max_entries (", room,
                                ") must be below 2^32, or with item_type uint64 at most 2^48"));
  }
  return room;
}

inline std::optional<plan_key> grouping_key(const plan_state& plan,
                                            const grouping_options& options) {
  if (options.item_type != scalar_type::uint32 || options.with_bins || options.with_positions ||
      options.with_position_bins) {
    return std::nullopt;
  }
  const dataset_state& shape = plan.shape;
  if (shape.dimensions() == 3) {
    return plan.key_if_plain("cell_grouping",
                             {.dimensions = 3, .may_move = true, .may_interleave = true});
  }
  if (!shape.records.empty()) return plan.key_if_plain("moving_grouping", {.may_move = true});
  if (shape.has_segments() && plan.max_items >> 14 <= plan.max_segments)
    return plan.key_if_plain("segmented_grouping", {.has_segments = true});
  // More items go digit by digit, which is the same work in either order.
  const bool gains_by_any_order = options.order == order::any && plan.max_items < 1 << 22;
  return plan.key_if_plain(gains_by_any_order ? "unordered_grouping" : "grouping");
}

/// Returns 0 or, if boxes have outgrown `room`, the room that they need.
inline std::size_t group_into(grouping_result& result, const runtime& owner, const dataset& data,
                              const axis_list& axes, order within_bins, std::size_t room,
                              cl_command_queue queue, const call_options& options) {
  const std::size_t items = rounded_items(data.size());
  std::size_t needed = 0;
  with_kept_plan(
      owner, plan_request{concat(within_bins, room), data, options, 4 * room}.add(axes),
      [&] {
        return with_output<grouping_plan>(owner, data, axes,
                                          {.max_items = items,
                                           .max_bins = rounded_capacity(data, axes),
                                           .item_type = type_to_count(room),
                                           .policy = for_rounded_items(options.policy, room),
                                           .order = within_bins,
                                           .max_entries = room});
      },
      [&](grouping_plan& plan) { plan.rebind(axes); },
      [&](auto& plan) {
        const groups& output = plan.output;
        const call_event done = plan.enqueue(queue, data, output, options.after);
        if (ran_out_of_room(output.status, queue, done)) {
          needed = download<std::uint64_t>(output.needed, queue).front();
          return;
        }
        result.offsets = download_widened(output.offsets.slice(0, plan.cells_of(data) + 1), queue);
        result.items = download_widened(output.items.slice(0, result.offsets.back()), queue);
      });
  return needed;
}

}  // namespace detail

HISTOCL_INLINE grouping_result group(const runtime& owner, const dataset& data,
                                     const axis_list& axes, order within_bins, queue_handle queue,
                                     const call_options& options) {
  detail::refuse_payload(detail::state_of(data), "group(), unlike a plan,");
  std::size_t room =
      detail::rounded_items(data.size()) * (detail::state_of(data).has_boxes() ? 4 : 1);
  grouping_result result;
  while ((room = detail::group_into(result, owner, data, axes, within_bins, room, queue,
                                    options)) != 0)
    room = detail::rounded_items(room);
  return result;
}

HISTOCL_INLINE grouping_plan::grouping_plan(const runtime& owner, const dataset& data,
                                            const axis_list& axes, const grouping_options& options)
    : binning_plan(owner, data, options.max_items, options.max_segments, options.policy,
                   options.scratch) {
  state_->take_axes(axes, options.max_bins);
  detail::refuse_weights(state_->shape, "a grouping");
  detail::refuse_tiles(state_->shape, "a grouping");
  if (data.channels() > 1) {
    throw argument_error(detail::concat("a grouping takes 1 channel, not ", data.channels()));
  }
  detail::require_item_type(options.item_type, max_items());
  const std::optional<detail::source>& payload = state_->shape.payload;
  const detail::fill_shape shape{
      options.item_type,          payload ? payload->type : options.item_type,
      options.with_bins,          options.with_positions,
      options.with_position_bins, options.order != order::any};
  shape_ = std::make_shared<const detail::fill_shape>(shape);
  if (state_->shape.has_boxes()) {
    const std::size_t room = detail::checked_room_for_boxes(*state_, options);
    state_->build({}, [&](const detail::planning& plan) {
      boxes_ = std::make_shared<detail::box_fill_stage>(plan, state_->max_cells(), room, shape);
    });
    return;
  }
  const detail::fill_size most{max_items(), state_->max_cells(),
                               static_cast<std::uint32_t>(state_->axes->max_slots), max_segments()};
  state_->build(detail::grouping_key(*state_, options), [&](const detail::planning& plan) {
    fill_ = std::make_shared<detail::fill_stage>(plan, most, shape);
  });
}

HISTOCL_INLINE std::size_t grouping_plan::max_entries() const {
  return boxes_ ? boxes_->room : max_items();
}

HISTOCL_INLINE groups grouping_plan::make_output() const {
  const detail::fill_shape& shape = *shape_;
  const auto per_item = [&](bool is_written, scalar_type type) {
    return is_written ? allocate(state_->owner, type, max_entries()) : view();
  };
  groups output{allocate(state_->owner, shape.offset_type(), state_->max_cells() + 1),
                per_item(true, shape.entry_type),
                state_->make_status(),
                per_item(shape.writes_bins, scalar_type::int32),
                per_item(shape.writes_positions, shape.offset_type()),
                per_item(shape.writes_position_bins, scalar_type::int32)};
  for (const records& each : state_->shape.records)
    output.moved.push_back(detail::allocate_like(state_->owner, each, max_items()));
  if (boxes_) output.needed = allocate(state_->owner, scalar_type::uint64, 1);
  return output;
}

HISTOCL_INLINE call_event grouping_plan::enqueue(queue_handle queue, const dataset& data,
                                                 const groups& output, const wait_list& after) {
  const detail::fill_shape& shape = *shape_;
  const std::size_t entries = boxes_ ? max_entries() : data.size();
  const std::size_t offsets = cells_of(data) + 1;
  std::vector<detail::output_rule> rules = {
      {"offsets", output.offsets, shape.offset_type(), offsets},
      {"items", output.items, shape.entry_type, entries}};
  const auto add = [&](const std::string& name, bool is_written, const view& values,
                       scalar_type type) {
    if (is_written) rules.push_back({name, values, type, entries});
    if (!is_written && !values.empty())
      throw argument_error(
          detail::concat("the output has ", name, ", but the plan lacks with_", name));
  };
  add("bins", shape.writes_bins, output.bins, scalar_type::int32);
  add("positions", shape.writes_positions, output.positions, shape.offset_type());
  add("position_bins", shape.writes_position_bins, output.position_bins, scalar_type::int32);
  if (!output.needed.empty()) {
    if (!boxes_) throw argument_error("the output has needed, but the items are not boxes");
    rules.push_back({"needed", output.needed, scalar_type::uint64, 1});
  }
  const std::vector<records>& planned = state_->shape.records;
  if (output.moved.size() != planned.size()) {
    throw argument_error(detail::concat("the output must have ", planned.size(),
                                        " moved payloads, not ", output.moved.size()));
  }
  for (std::size_t k = 0; k < planned.size(); ++k) {
    rules.push_back(detail::rule_for_records(detail::concat("moved[", k, "]"), output.moved[k],
                                             planned[k], data.size()));
  }

  const detail::running_call call = state_->start_call(queue, after, data, rules, output.status);
  const detail::fill_request request{
      static_cast<std::uint32_t>(offsets - 1),
      static_cast<std::uint32_t>(channel_offsets().back()),
      output.offsets.slice(0,
                           std::min<std::size_t>(output.offsets.size(), state_->max_cells() + 1)),
      output.items,
      output.bins,
      output.positions,
      output.position_bins,
      output.moved};
  boxes_ ? boxes_->enqueue(call, request, output.needed) : fill_->enqueue(call, request);
  return call.chain.end();
}

HISTOCL_INLINE grouping_result group(const runtime& owner, const dataset& data,
                                     const axis_list& axes, queue_handle queue,
                                     const call_options& options) {
  return group(owner, data, axes, order::stable, queue, options);
}

}  // namespace histocl
