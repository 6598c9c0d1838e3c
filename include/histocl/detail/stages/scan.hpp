#pragma once

#include <cstdint>
#include <limits>
#include <string>

#include <histocl/detail/axis/exact.hpp>
#include <histocl/detail/stages/stage.hpp>

namespace histocl::detail {

/// `value` as a `type`, which must hold it if that is an integer.
inline argument typed_argument(const char* name, const number& value, scalar_type type) {
  return visit_type(type, [&]<class T>(T) {
    using value_type = std::conditional_t<std::is_same_v<T, half>, float, T>;
    if (is_integer(type) &&
        !(is_whole(value) && value >= (std::numeric_limits<value_type>::min)() &&
          value <= (std::numeric_limits<value_type>::max)())) {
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
    builder.set("scan_t", type);
    builder.set("IS_EXCLUSIVE", !op.start.empty());
    builder.add_function(type, "combine", {{type, "a"}, {type, "b"}}, "function", op.combination());
    const std::string_view entry = set_up_strategy(builder, state_of(values), op);
    totals_ =
        settings_.is_one_pass
            ? plan.scratch.reserve(scalar_type::uint64, note_words(op, tiles_for(plan.max_items)))
            : plan.scratch.reserve(op.type, launch.groups_for(plan.max_items) - 1);

    const program built(plan.owner, std::move(builder), entry, launch.work_group_size);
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
  /// Returns its entry file.
  std::string_view set_up_strategy(program_builder& builder, const dataset_state& values,
                                   const scan_operator& op) const {
    if (settings_.launch.per_core) {
      add_strips(builder, values);
      return "scan_per_core.cl";
    }
    builder.set("ITEMS_PER_WORK_ITEM", settings_.launch.items_per_work_item);
    if (settings_.is_one_pass) {
      builder.set("REVERSES_TILES", settings_.reverses_tiles);
      return "scan_one_pass.cl";
    }
    builder.set("IS_SUM", op.is_sum());
    return "scan.cl";
  }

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
