#pragma once

#include <cstdint>
#include <string>

#include <histocl/detail/stages/offsets_check.hpp>

namespace histocl::detail {

constexpr scalar_type promoted(scalar_type type) {
  if (size_of(type) >= 4) return type;
  if (!is_integer(type)) return scalar_type::float32;
  return is_signed(type) ? scalar_type::int32 : scalar_type::uint32;
}

/// A scan's operator and start, ready for the device.
struct scan_operator {
  scalar_type type;
  /// Of `a` and `b`; a sum if the code is empty.
  fragment function = {};
  /// The value "initial" for an exclusive scan, and nothing for an inclusive one.
  argument_list start = {};

  bool is_sum() const { return function.code.empty(); }
  fragment combination() const { return is_sum() ? fragment{"a + b"} : function; }

  /// Unsigned sums wrap where signed ones would be undefined, and have the same bits.
  std::string computing_type() const {
    return concat(is_sum() && is_integer(type) && is_signed(type) ? "u" : "", opencl_name(type));
  }

  void bind(bindings& bound, const char* start_prefix) const {
    bound.add("function", function.arguments).add(start_prefix, start);
  }
};

inline scan_operator exclusive_sum(scalar_type type, fragment function = {}) {
  return {type, std::move(function), {typed_argument("initial", 0, type)}};
}

/// Scans in one pass, or reduces each chunk of the input and then scans each from the total of
/// those before it. No group needs another to be running.
class scan_stage {
 public:
  scan_stage(planning plan, const scan_operator& op)
      : op(op),
        has_marks_(plan.data.has_segments() || plan.data.has_conditions()),
        settings_(choose_scan(plan.policy,
                              static_cast<std::uint32_t>(size_of(op.type) * values_in_term()),
                              sums_integers())),
        check_(plan),
        marks_(plan.scratch.reserve(scalar_type::uint8, has_marks_ ? plan.max_items : 0)) {
    const launch_settings& launch = settings_.launch;
    const std::string type = op.computing_type();
    bind(plan.bound, {}, 0);
    program_builder builder = has_marks_ ? check_.start_program(plan) : plan.start_program();
    builder.set(has_marks_ ? "output_t" : "scan_t", type);
    if (has_marks_) builder.set("marks_t", opencl_name(unsigned_type(size_of(op.type))));
    builder.set("IS_EXCLUSIVE", !op.start.empty());
    builder.add_function(type, has_marks_ ? "combine_values" : "combine",
                         {{type, "a"}, {type, "b"}}, "function", op.combination());
    const std::string_view entry = set_up_strategy(builder, plan.data);
    totals_ = settings_.is_one_pass
                  ? plan.scratch.reserve(scalar_type::uint64, note_words(tiles_for(plan.max_items)))
                  : plan.scratch.reserve(
                        op.type, (launch.groups_for(plan.max_items) - 1) * values_in_term());

    const program built(plan.owner, std::move(builder), entry, launch.work_group_size);
    clear_ = built.make_kernel("clear");
    if (!settings_.is_one_pass) reduce_ = built.make_kernel("reduce_chunks");
    scan_ = built.make_kernel(settings_.is_one_pass ? "scan_tiles" : "scan_chunks");
    if (!has_marks_) return;
    check_.take_kernel(built);
    mark_items_ = built.make_kernel("mark_items");
    mark_segments_ = built.make_kernel("mark_segments");
  }

  /// Zeroes `values` and the status.
  void clear(const running_call& call, const view& values = {}) { call.clear(clear_, values); }

  void enqueue(running_call call, const view& output, bool resets_status = false) {
    bind(call.bound, call.scratch, call.data.items.size);
    if (has_marks_) mark_segments(call, std::exchange(resets_status, false));
    if (settings_.is_one_pass) {
      const std::size_t tiles = tiles_for(call.data.items.size);
      const view notes = totals_.in(call.scratch, note_words(tiles));
      call.clear(clear_, tiles > 1 ? notes : view(), resets_status);
      return call.launch(scan_, tiles, notes, output);
    }
    const std::uint32_t chunks = settings_.launch.groups_for(call.data.items.size);
    const view totals = totals_.in(call.scratch, (chunks - 1) * values_in_term());
    // The second launch reads everything again, so it reports the faults and the first can reset.
    if (chunks > 1) {
      call.chain.launch(reduce_, chunks - 1, view(), call.bound, totals,
                        resets_status ? call.status : view());
    } else {
      call.clear(clear_, {}, resets_status);
    }
    call.launch(scan_, chunks, totals, output);
  }

  /// Its values may change between calls.
  scan_operator op;

 private:
  /// With marks, the kernels scan pairs, which are not integers and don't commute.
  std::size_t values_in_term() const { return has_marks_ ? 2 : 1; }
  bool is_sum() const { return op.is_sum() && !has_marks_; }
  bool sums_integers() const { return is_sum() && is_integer(op.type); }

  void bind(bindings& bound, const region& scratch, std::size_t size) const {
    op.bind(bound, "scan");
    if (has_marks_) bound.add("scan", {buffer_argument("marks", marks_.in(scratch, size))});
  }

  void mark_segments(const running_call& call, bool resets_status) {
    const launch_settings& launch = settings_.launch;
    call.clear(clear_, {}, check_.enqueue(call, resets_status));
    call.launch(mark_items_, launch.groups_for(call.data.items.size), check_.verdicts(call));
    call.launch(mark_segments_, launch.groups_for(call.data.segments()), check_.verdicts(call));
  }

  /// Returns its entry file.
  std::string_view set_up_strategy(program_builder& builder, const dataset_state& values) const {
    if (!settings_.is_one_pass) builder.set("HAS_MARKS", has_marks_);
    if (settings_.launch.per_core) {
      add_strips(builder, values);
      builder.set("SCANS_INTEGERS", sums_integers());
      if (sums_integers()) builder.set("scan16_t", op.computing_type() + "16");
      return "scan_per_core.cl";
    }
    builder.set("ITEMS_PER_WORK_ITEM", settings_.launch.items_per_work_item);
    if (settings_.is_one_pass) {
      builder.set("REVERSES_TILES", settings_.reverses_tiles);
      return "scan_one_pass.cl";
    }
    builder.set("IS_SUM", is_sum());
    builder.set("SCANS_INTEGERS", sums_integers());
    return "scan.cl";
  }

  std::size_t tiles_for(std::size_t size) const {
    return std::max<std::size_t>(divide_up(size, settings_.launch.tile()), 1);
  }

  std::size_t note_words(std::size_t tiles) const {
    return 2 * tiles * divide_up(size_of(op.type), 4);
  }

  bool has_marks_;
  scan_settings settings_;
  offsets_check check_;
  scratch_block marks_, totals_;
  kernel clear_, reduce_, scan_, mark_items_, mark_segments_;
};

}  // namespace histocl::detail
