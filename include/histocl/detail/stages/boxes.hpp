#pragma once

// Items that are in several bins.

#include <cstdint>
#include <limits>

#include <histocl/detail/stages/count.hpp>
#include <histocl/detail/stages/fill.hpp>

namespace histocl::detail {

inline void require_fit_for_boxes(const dataset_state& data, const bin_layout& layout) {
  refuse_weights(data, "an operation on boxes");
  for (const axis& each : layout.given) {
    if (!traits_of(each.kind()).has_edges)
      throw argument_error(concat("boxes need axes with edges, not a ", each.kind(), " axis"));
  }
}

/// One that also has the parameters of parts/box.cl.
inline program_builder start_box_program(const planning& plan, const offsets_check& check) {
  program_builder builder = check.start_program(plan);
  builder.set("DIMENSIONS", plan.data.dimensions());
  builder.set("IS_HALF_OPEN", plan.data.is_half_open);
  return builder;
}

/// Counts the boxes that overlap each bin.
class box_count_stage {
 public:
  box_count_stage(const planning& plan, std::uint32_t max_cells, scalar_type count_type)
      : launch_(choose_reduce(plan.policy, 1)),
        check_(plan),
        marks_(plan.scratch.reserve(scalar_type::uint32, max_cells)),
        scan_(plan.over(state_of(dataset(marks_.in({}, 0))), max_cells), {scalar_type::uint32}) {
    if (plan.max_items > (std::numeric_limits<std::uint32_t>::max)())
      throw argument_error(concat("one call counts fewer than 2^32 boxes, not ", plan.max_items));
    program_builder builder = start_box_program(plan, check_);
    add_counts(builder, count_type);
    const program built(plan.owner, std::move(builder), "count_boxes.cl", launch_.work_group_size);
    check_.take_kernel(built);
    clear_ = built.make_kernel("clear");
    mark_ = built.make_kernel("mark_corners");
    sum_ = built.make_kernel("sum_along_axis");
    put_ = built.make_kernel("put_counts");
  }

  void enqueue(const running_call& call, const count_request& request, const bin_layout& layout) {
    const auto cells = static_cast<std::uint32_t>(request.segments * request.slot_count);
    const view marks = marks_.in(call.scratch, cells);
    call.clear(clear_, marks, check_.enqueue(call, !request.accumulates));
    call.launch(mark_, launch_.groups_for(request.items), check_.verdicts(call), marks, cells);
    scan_.enqueue(call.quietly_over(state_of(dataset(marks))), marks);
    auto step = static_cast<std::uint32_t>(request.slot_count);
    for (std::size_t d = 0; d + 1 < layout.dimensions; ++d) {
      const auto extent = static_cast<std::uint32_t>(layout.given[d].extent());
      step /= extent;
      call.chain.launch(sum_, launch_.groups_for(cells), marks, cells, extent, step);
    }
    call.launch(put_, launch_.groups_for(cells), check_.verdicts(call), marks, cells,
                std::uint32_t{request.accumulates}, request.counts);
  }

 private:
  launch_settings launch_;
  offsets_check check_;
  scratch_block marks_;
  scan_stage scan_;
  kernel clear_, mark_, sum_, put_;
};

/// Lists each box in the bins that it overlaps, in up to `room` entries.
class box_fill_stage {
 public:
  box_fill_stage(const planning& plan, std::uint32_t max_cells, std::size_t room, fill_shape shape)
      : room(room),
        launch_(choose_reduce(plan.policy, 1)),
        check_(plan),
        starts_(plan.scratch.reserve(scalar_type::uint64, plan.max_items + 1)),
        range_(plan.scratch.reserve(scalar_type::uint64, 2)),
        cells_(plan.scratch.reserve(scalar_type::uint32, room)),
        entries_(plan.scratch.reserve(shape.entry_type, room)),
        scan_(plan.over(state_of(dataset(starts_.in({}, 0))), plan.max_items + 1),
              exclusive_sum(scalar_type::uint64)),
        cell_axis_(plan.owner, plan.policy.limits(), state_of(entries_in({}, plan.data)),
                   bin_layout(integer(0, max_cells), 1, 1)) {
    program_builder builder = start_box_program(plan, check_);
    add_payload(builder, plan.data, shape.entry_type);
    const program built(plan.owner, std::move(builder), "fill_boxes.cl", launch_.work_group_size);
    check_.take_kernel(built);
    clear_ = built.make_kernel("clear");
    measure_ = built.make_kernel("measure");
    expand_ = built.make_kernel("expand");

    const dataset entries = entries_in({}, plan.data);
    planning listing = plan.over(state_of(entries), room);
    listing.bound.add(cell_axis_.bound());
    listing.axes = &cell_axis_;
    shape.item_type = shape.offset_type();
    fill_.emplace(listing, fill_size{room, max_cells, max_cells, 1}, shape);
  }

  void enqueue(const running_call& call, fill_request output, const view& needed) {
    const std::uint64_t size = call.data.items.size;
    const view starts = starts_.in(call.scratch, size + 1);
    call.clear(clear_, {}, check_.enqueue(call, true));
    call.launch(measure_, launch_.groups_for(size), check_.verdicts(call), starts, size);
    scan_.enqueue(call.quietly_over(state_of(dataset(starts))), starts);
    call.launch(expand_, launch_.groups_for(room), check_.verdicts(call), starts, size,
                std::uint64_t{room}, cells_.in(call.scratch, room), entries_.in(call.scratch, room),
                range_.in(call.scratch, 2), needed);

    const dataset entries = entries_in(call.scratch, call.data);
    running_call listing = call.quietly_over(state_of(entries));
    listing.bound.add(cell_axis_.bound());
    output.segment_bins = (std::max)(output.slot_count, 1U);
    fill_->enqueue(listing, output);
  }

  const std::size_t room;

 private:
  dataset entries_in(const region& scratch, const dataset_state& boxes) const {
    const view range = range_.in(scratch, 2);
    const dataset entries = dataset(cells_.in(scratch, room))
                                .with_length(range.slice(1, 1))
                                .carrying(entries_.in(scratch, room));
    return boxes.offsets ? entries.segmented(range) : entries;
  }

  launch_settings launch_;
  offsets_check check_;
  scratch_block starts_, range_, cells_, entries_;
  scan_stage scan_;
  binner cell_axis_;
  /// Made last, as its paths share the rest of the scratch.
  std::optional<fill_stage> fill_;
  kernel clear_, measure_, expand_;
};

}  // namespace histocl::detail
