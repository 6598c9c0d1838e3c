#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <histocl/detail/input/shape.hpp>
#include <histocl/detail/planned_axes.hpp>
#include <histocl/detail/tuning/catalogue.hpp>
#include <histocl/detail/tuning/shape_log.hpp>
#include <histocl/status.hpp>

namespace histocl::detail {

inline void require_usable(const runtime& owner, std::string_view name, const region& memory,
                           cl_mem_flags forbidden) {
  if (memory.host != nullptr) {
    throw argument_error(concat(name, " is in host memory, which only histogram(), count_if(), ",
                                "digitize(), find_range(), find_quantiles() and sparse_histogram() "
                                "without weights stream; upload it"));
  }
  if (memory.context != nullptr && memory.context != owner.context().get()) {
    throw argument_error(concat(name, " must be a buffer of the runtime's context"));
  }
  if ((memory.flags & forbidden) != 0) {
    throw argument_error(concat(name, " must not be a ",
                                (memory.flags & CL_MEM_READ_ONLY) != 0 ? "read" : "write",
                                "-only buffer"));
  }
}

/// What a plan needs of one of its outputs.
struct output_rule {
  std::string name;
  const view& elements;
  scalar_type type;
  std::size_t size;
  /// The output may be the input itself.
  bool in_place = false;
  /// Most outputs are read too, by atomics and by later passes.
  bool is_never_read = false;

  void require_fit() const {
    if (size > 0 && memory_of(elements).buffer.get() == nullptr && elements.empty())
      throw argument_error(
          concat(name, " must hold ", size, " of ", type, ", but is empty or left out"));
    if (elements.type() != type || elements.size() < size) {
      throw argument_error(concat(name, " must hold ", size, " of ", type, ", not ",
                                  elements.size(), " of ", elements.type()));
    }
    require_packed(elements, name);
  }
};

/// For the place that a plan moves `items` of its `planned` records to.
inline output_rule rule_for_records(std::string name, const records& target, const records& planned,
                                    std::size_t items) {
  if (target.bytes_each() != planned.bytes_each()) {
    throw argument_error(concat(name, " must have records of ", planned.bytes_each(),
                                " bytes, not ", target.bytes_each()));
  }
  return {std::move(name), target.values(), target.values().type(), items * target.width()};
}

inline records allocate_like(const runtime& owner, const records& planned, std::size_t items) {
  return {allocate(owner, planned.values().type(), saturated_product(items, planned.width())),
          planned.width()};
}

/// What the dataset of a tuner's workload has, where that is more than one array of samples.
struct tuned_form {
  std::size_t conditions = 0, dimensions = 1, weights = 0;
  bool has_segments = false, may_move = false, may_interleave = false;
};

/// What all plans share: the input's shape, any axes, the policy, scratch, and the checks of a
/// call.
class plan_state {
 public:
  using stage_maker = std::function<void(const planning&)>;

  plan_state(const runtime& given_owner, const dataset_state& data, std::size_t items,
             std::size_t segments, policy wanted, bool owns_scratch)
      : owner(access::make<runtime>(runtime_handle{state_of(given_owner).shared})),
        shape(shape_of(data)),
        max_items(items),
        max_segments(segments),
        wanted_(std::move(wanted)),
        owns_scratch_(owns_scratch) {
    if (shape.is_table())
      table_ = {buffer_argument("columns", upload(owner, table_columns(shape)))};
  }

  void take_axes(const axis_list& given, std::size_t max_bins, bool may_search = false) {
    axes.emplace(owner, wanted_, shape, given, max_bins, max_segments, may_search);
  }

  /// Their bins are never stored, so only a key's 63 bits limit them.
  void take_sparse_axes(const axis_list& given) {
    constexpr std::size_t limit = ~std::size_t{0} / 2;
    axes.emplace(owner, wanted_, shape, given, limit, 0, false, limit);
  }

  /// What to look tuning entries up by. They are measured on a packed array of one width for each
  /// coordinate and weight, and could be much slower for anything else, so other datasets get no
  /// key.
  std::optional<plan_key> key_if_plain(std::string_view operation,
                                       const tuned_form& form = {}) const {
    const std::vector<source>& sources = shape.items.sources;
    const std::size_t bytes = size_of(sources.front().type);
    const std::size_t columns = form.may_interleave && sources.size() == 1 ? form.dimensions : 1;
    const auto is_packed = [&](const source& each) {
      return each.columns == columns && size_of(each.type) == bytes && each.stored &&
             each.stored->order != arrangement::strided && !each.stored->row_gap;
    };
    if (sources.size() * columns != form.dimensions + form.weights ||
        !std::ranges::all_of(sources, is_packed) || shape.channels != 1 ||
        shape.dimensions() != form.dimensions || shape.has_segments() != form.has_segments ||
        shape.weights.size() != form.weights || shape.conditions.size() != form.conditions ||
        shape.payload || (!shape.records.empty() && !form.may_move) ||
        (axes && !axes->are_as_tuned())) {
      return std::nullopt;
    }
    return plan_key{operation, bytes, axes ? axes->max_bins : 1, max_items};
  }

  /// Has `make_stages` build the plan's kernels, under the first entry for `key` that works, or
  /// else under the computed defaults.
  void build(const std::optional<plan_key>& key, const stage_maker& make_stages) {
    if (key) shapes_of(owner).add(*key);
    for (const sourced_entry& entry : tuning_of(owner).entries()) {
      if (!key || !entry.key.covers(*key)) continue;
      try {
        build_under(entry.policy, make_stages);
      } catch (const error& fault) {
        // If the entry is not to blame, the defaults will throw the same.
        origin.notes.push_back(concat(entry.place(), " is skipped: ", fault.what()));
        continue;
      }
      origin.source = entry.source;
      origin.file = entry.file;
      for (const std::string& note : entry.notes)
        origin.notes.push_back(concat(entry.place(), ": ", note));
      return;
    }
    build_under({}, make_stages);
  }

  void set_scratch(const view& scratch) {
    require_packed(scratch, "scratch");
    if (memory_of(scratch).bytes < scratch_bytes) {
      throw argument_error(concat("scratch has ", memory_of(scratch).bytes,
                                  " bytes, but the plan needs ", scratch_bytes));
    }
    require_usable(owner, "scratch", memory_of(scratch), CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
    require_aligned_host_memory("scratch", memory_of(scratch));
    scratch_ = memory_of(scratch).part(0, scratch_bytes);
  }

  /// The bins of all channels and segments.
  std::uint32_t max_cells() const {
    return static_cast<std::uint32_t>(axes->max_slots * max_segments);
  }

  view make_status() const { return allocate_zeros(owner, scalar_type::uint32, 1); }

  /// Checks everything about a call that the host can know, before anything is enqueued. `data`
  /// must outlive the result.
  running_call start_call(cl_command_queue queue, const wait_list& after, const dataset& data,
                          const std::vector<output_rule>& outputs, const view& status,
                          const argument_list& also_read = {}) {
    require_own(queue);
    check_input(data);
    if (scratch_.bytes < scratch_bytes) {
      throw argument_error(concat("the plan needs set_scratch() with ", scratch_bytes, " bytes"));
    }
    bindings bound = bind(state_of(data));
    check_memory(outputs, status, bound, also_read);
    chain.resume(queue, after);
    return {chain, scratch_, status, state_of(data), std::move(bound)};
  }

  /// For a call that reads no dataset and needs no scratch.
  running_call start_call(cl_command_queue queue, const wait_list& after,
                          const std::vector<output_rule>& outputs, const view& status,
                          const argument_list& read) {
    require_own(queue);
    check_memory(outputs, status, {}, read);
    chain.resume(queue, after);
    return {chain, scratch_, status, shape, {}};
  }

  /// The arguments of `data` and of the axes.
  bindings bind(const dataset_state& data) const {
    bindings bound = bind_items(data);
    bound.add("table", table_);
    if (axes) bound.add(axes->for_kernels->bound());
    return bound;
  }

  const runtime owner;
  const dataset_state shape;
  const std::size_t max_items, max_segments;
  std::optional<planned_axes> axes;
  policy chosen;
  policy_origin origin;
  std::size_t scratch_bytes = 0;
  command_chain chain;

 private:
  struct written_region {
    std::string_view name;
    const region* memory;
    bool in_place;
  };

  /// In smaller groups, in less local memory or without sub-groups, if the device refuses the
  /// kernels.
  void build_under(const policy& tuned, const stage_maker& make_stages) {
    device_limits limits = limits_of(owner);
    for (bool built = false; !built;) {
      resolver choices(wanted_, limits, tuned);
      scratch_layout layout;
      const auto drop_sub_groups = [&] {
        const sub_group_kind kind = choices.limits().sub_groups;
        limits.switched_off.emplace_back("sub_groups");
        return kind != sub_group_kind::none && kind != sub_group_kind::ptx &&
               !choices.is_asked_for("sub_groups");
      };
      try {
        make_stages({owner, choices, layout, shape, bind(shape), max_items, max_segments,
                     axes ? &*axes->for_kernels : nullptr});
        chosen = choices.chosen();
        scratch_bytes = layout.bytes();
        built = true;
      } catch (const work_group_too_large& refusal) {
        if (refusal.refused_size == 1) throw;
        limits.max_work_group_size = refusal.refused_size / 2;
      } catch (const local_memory_exceeded& refusal) {
        const std::uint64_t less = round_up(refusal.excess_bytes, 1024);
        if (limits.local_memory_bytes < less + limits_of(owner).local_memory_bytes / 2) throw;
        limits.local_memory_bytes -= less;
      } catch (const unsupported_error&) {
        if (!drop_sub_groups()) throw;
      } catch (const build_error& fault) {
        if (!calls_sub_groups(fault.source()) || !drop_sub_groups()) throw;
      }
    }
    if (owns_scratch_) scratch_ = memory_of(allocate(owner, scalar_type::uint8, scratch_bytes));
  }

  void require_own(cl_command_queue queue) const {
    if (!chain.is_on(queue) &&
        (queue_info<cl_context>(queue, CL_QUEUE_CONTEXT) != owner.context().get() ||
         queue_info<cl_device_id>(queue, CL_QUEUE_DEVICE) != owner.device().get())) {
      throw argument_error("queue must be on the runtime's context and device");
    }
  }

  void check_memory(const std::vector<output_rule>& outputs, const view& status,
                    const bindings& bound, const argument_list& also_read) const {
    std::vector<written_region> written = {{"scratch", &scratch_, false}};
    for (const output_rule& output : outputs) add_output(written, output);
    const output_rule status_rule{"status", status, scalar_type::uint32, 1};
    if (!status.empty()) add_output(written, status_rule);
    bound.for_each(
        [&](std::string_view prefix, const argument& each) { check_read(written, prefix, each); });
    for (const argument& each : also_read) check_read(written, {}, each);
  }

  void check_input(const dataset& data) const {
    require_same_shape(shape, state_of(data));
    if (data.size() > max_items) {
      throw argument_error(
          concat("the input has ", data.size(), " items, but the plan's max_items is ", max_items));
    }
    if (state_of(data).segments() > max_segments) {
      throw argument_error(concat("the input has ", state_of(data).segments(),
                                  " segments, but the plan's max_segments is ", max_segments));
    }
  }

  void add_output(std::vector<written_region>& written, const output_rule& output) const {
    output.require_fit();
    const region& memory = memory_of(output.elements);
    require_usable(owner, output.name, memory,
                   CL_MEM_READ_ONLY | (output.is_never_read ? 0 : CL_MEM_WRITE_ONLY));
    for (const written_region& other : written) {
      if (memory.overlaps(*other.memory)) {
        throw argument_error(concat(output.name, " overlaps ", other.name));
      }
    }
    written.push_back({output.name, &memory, output.in_place});
  }

  void check_read(const std::vector<written_region>& written, std::string_view prefix,
                  const argument& read) const {
    if (read.memory() == nullptr) return;
    require_usable(owner, "an input", *read.memory(), CL_MEM_WRITE_ONLY);
    for (const written_region& output : written) {
      if (read.memory()->overlaps(*output.memory) && !(output.in_place && prefix == "source0")) {
        throw argument_error(concat(output.name, " overlaps an input (", read.name, ")"));
      }
    }
  }

  policy wanted_;
  bool owns_scratch_;
  argument_list table_;
  region scratch_;
};

}  // namespace histocl::detail
