#pragma once

#include <cstdint>
#include <limits>
#include <string>

#include <histocl/axis/exact.hpp>
#include <histocl/stages/stage.hpp>

namespace histocl::detail {

/// `value` as a `type`, which must hold it if that is an integer.
inline argument typed_argument(const char* name, const number& value, scalar_type type) {
  return visit_type(type, [&]<class T>(T) {
    using value_type = std::conditional_t<std::is_same_v<T, half>, float, T>;
    if (is_integer(type) && !(is_whole(value) && value >= std::numeric_limits<value_type>::min() &&
                              value <= std::numeric_limits<value_type>::max())) {
      throw argument_error(concat(name, " (", value, ") must be a value of ", type));
    }
    return value_argument(name,
                          value.visit([](auto held) { return static_cast<value_type>(held); }));
  });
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

  bindings bind(const dataset& values) const {
    return bind_items(state_of(values)).add("function", function.arguments).add("scan", start);
  }
};

/// Scans in one pass, or reduces each chunk of the input and then scans each from the total of
/// those before it. No group needs another to be running.
class scan_stage {
 public:
  scan_stage(const planning& plan, const dataset& values, const scan_operator& op)
      : settings_(choose_scan(plan.policy, static_cast<std::uint32_t>(size_of(op.type)),
                              op.is_sum() && is_integer(op.type))) {
    const launch_settings& launch = settings_.launch;
    const std::string type = op.computing_type();
    program_builder builder(plan.policy.limits(), op.bind(values));
    add_items(builder, state_of(values));
    builder.define_type("scan_t", type);
    builder.define("IS_SUM", op.is_sum());
    builder.define("IS_EXCLUSIVE", !op.start.empty());
    builder.define("ITEMS_PER_WORK_ITEM", launch.items_per_work_item);
    builder.add_function(type, "combine", {{type, "a"}, {type, "b"}}, "function", op.combination());
    builder.include("clear.cl");
    if (launch.per_core) {
      add_strip_loop(builder, state_of(values));
    } else {
      builder.include("scan/across_work_group.cl");
    }
    if (settings_.is_one_pass) {
      builder.define("REVERSES_TILES", settings_.reverses_tiles);
      builder.include("scan/sum_before.cl");
      builder.include("scan/one_pass.cl");
      totals_ =
          plan.scratch.reserve(scalar_type::uint64, note_words(op, tiles_for(plan.max_items)));
    } else {
      builder.include("scan/carry.cl");
      builder.include(launch.per_core ? "scan/per_core.cl" : "scan/work_group.cl");
      totals_ = plan.scratch.reserve(op.type, launch.groups_for(plan.max_items) - 1);
    }

    const program built(plan.owner, builder, launch.work_group_size);
    clear_ = built.make_kernel("clear");
    if (!settings_.is_one_pass) reduce_ = built.make_kernel("reduce_chunks");
    scan_ = built.make_kernel(settings_.is_one_pass ? "scan_tiles" : "scan_chunks");
  }

  /// Zeroes `values` and the status.
  void clear(const running_call& call, const view& values = {}) { call.clear(clear_, values); }

  void enqueue(const running_call& call, const dataset& values, const scan_operator& op,
               const view& output, bool resets_status = false) {
    const bindings bound = op.bind(values);
    if (settings_.is_one_pass) {
      const std::size_t tiles = tiles_for(values.size());
      const view notes = totals_.in(call.scratch, note_words(op, tiles));
      call.clear(clear_, tiles > 1 ? notes : view(), resets_status);
      return call.launch(scan_, tiles, bound, notes, output);
    }
    const std::uint32_t chunks = settings_.launch.groups_for(values.size());
    const view totals = totals_.in(call.scratch, chunks - 1);
    // The second launch reads everything again, so it reports the faults and the first can reset.
    if (chunks > 1) {
      call.chain.launch(reduce_, chunks - 1, view(), bound, totals,
                        resets_status ? call.status : view());
    } else {
      call.clear(clear_, {}, resets_status);
    }
    call.launch(scan_, chunks, bound, totals, output);
  }

 private:
  std::size_t tiles_for(std::size_t size) const {
    return std::max<std::size_t>(divide_up(size, settings_.launch.tile()), 1);
  }

  static std::size_t note_words(const scan_operator& op, std::size_t tiles) {
    return 2 * tiles * divide_up(size_of(op.type), 4);
  }

  scan_settings settings_;
  scratch_block totals_;
  kernel clear_, reduce_, scan_;
};

}  // namespace histocl::detail
