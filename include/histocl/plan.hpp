#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <histocl/detail/input/shape.hpp>
#include <histocl/detail/stages/stage.hpp>
#include <histocl/status.hpp>

namespace histocl {

/// The most items of one plan, which keeps the number of work-items within 32 bits.
inline constexpr std::uint64_t item_limit = std::uint64_t{1} << 48;

/// Who provides a plan's working memory.
enum class scratch_owner : std::uint8_t {
  plan,
  /// The plan allocates none, and needs `set_scratch` before its first enqueue.
  caller
};

namespace detail {

inline void require_usable(const runtime& owner, std::string_view name, const region& memory,
                           cl_mem_flags forbidden) {
  if (memory.host != nullptr) {
    throw argument_error(concat(name, " is in host memory, which only histogram(), count_if() ",
                                "and find_range() stream; upload() it"));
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
};

/// What all plans share: the input's shape, the policy, scratch, and the checks of a call.
class plan_base {
 public:
  plan_base(const plan_base&) = delete;
  plan_base& operator=(const plan_base&) = delete;

  std::size_t max_items() const { return max_items_; }

  /// The values in use, defaults included.
  const histocl::policy& policy() const { return policy_; }

  /// Where those came from that the explicit policy left out.
  const histocl::policy_origin& policy_origin() const { return origin_; }

  std::size_t scratch_bytes() const { return scratch_bytes_; }

  /// Works in the caller's memory from now on: a packed view of any type, of at least
  /// `scratch_bytes()`. Its contents don't matter between calls.
  void set_scratch(const view& scratch) {
    require_packed(scratch, "scratch");
    if (memory_of(scratch).bytes < scratch_bytes_) {
      throw argument_error(concat("scratch has ", memory_of(scratch).bytes,
                                  " bytes, but the plan needs ", scratch_bytes_));
    }
    require_usable(owner_, "scratch", memory_of(scratch), CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
    require_aligned_host_memory("scratch", memory_of(scratch));
    scratch_ = memory_of(scratch).part(0, scratch_bytes_);
  }

 protected:
  template <class Options>
  plan_base(const runtime& owner, const dataset& data, const Options& options)
      : owner_(without_shelf(owner)),
        shape_(shape_of(state_of(data))),
        max_items_(options.max_items != 0 ? options.max_items : data.size()),
        max_segments_(std::max<std::size_t>(state_of(data).segments(), 1)) {
    if (max_items_ > item_limit) {
      throw argument_error(
          concat(max_items_, " items are more than the ", item_limit, " that a plan may have"));
    }
    if constexpr (requires { options.max_segments; }) {
      if (options.max_segments != 0 && shape_.has_segments()) max_segments_ = options.max_segments;
    }
    if (shape_.is_table())
      table_ = {buffer_argument("columns", upload(owner_, table_columns(shape_)))};
  }

  plan_base(plan_base&&) noexcept = default;
  plan_base& operator=(plan_base&&) noexcept = default;
  ~plan_base() = default;

  const runtime& owner() const { return owner_; }
  const dataset_state& shape() const { return shape_; }
  std::size_t segment_capacity() const { return max_segments_; }
  view make_status() const { return allocate_zeros(owner_, scalar_type::uint32, 1); }

  /// `data` must outlive the result.
  bindings bind(const dataset& data) const {
    return bind_items(state_of(data)).add("table", table_);
  }

  /// What to look tuning entries up by. They are measured on one packed array, and could be much
  /// slower for anything else, so other datasets get no key.
  std::optional<plan_key> key_if_plain(std::string_view operation, std::size_t bins = 1,
                                       std::size_t own_conditions = 0) const {
    const std::vector<source>& sources = shape_.items.sources;
    const std::optional<storage>& stored = sources.front().stored;
    const bool is_one_array = sources.size() == 1 && sources.front().columns == 1 && stored &&
                              stored->order != arrangement::strided && !stored->row_gap;
    if (!is_one_array || shape_.channels * shape_.dimensions() != 1 || shape_.has_segments() ||
        !shape_.weights.empty() || shape_.conditions.size() != own_conditions || shape_.payload) {
      return std::nullopt;
    }
    return plan_key{operation, size_of(sources.front().type), bins, max_items_};
  }

  /// Has `make_stages` build the plan's kernels, under the first entry for `key` that works, or
  /// else under the computed defaults.
  template <class Options, class MakeStages>
  void build(const Options& options, const std::optional<plan_key>& key,
             const MakeStages& make_stages) {
    for (const sourced_entry& entry : state_of(owner_)->tuning.entries()) {
      if (!key || !entry.key.covers(*key)) continue;
      try {
        build_under(entry.policy, options, make_stages);
      } catch (const error& fault) {
        // If the entry is not to blame, the defaults will throw the same.
        origin_.notes.push_back(concat(entry.place(), " is skipped: ", fault.what()));
        continue;
      }
      origin_.source = entry.source;
      origin_.file = entry.file;
      for (const std::string& note : entry.notes)
        origin_.notes.push_back(concat(entry.place(), ": ", note));
      return;
    }
    build_under({}, options, make_stages);
  }

  template <class Options, class MakeStages>
  void build(const Options& options, const MakeStages& make_stages) {
    build_under({}, options, make_stages);
  }

  /// Checks everything about a call that the host can know, before anything is enqueued.
  running_call start_call(cl_command_queue queue, const wait_list& after, const dataset& data,
                          const bindings& bound, const std::vector<output_rule>& outputs,
                          const view& status) {
    if (!chain_.is_on(queue) &&
        (queue_info<cl_context>(queue, CL_QUEUE_CONTEXT) != owner_.context().get() ||
         queue_info<cl_device_id>(queue, CL_QUEUE_DEVICE) != owner_.device().get())) {
      throw argument_error("queue must be on the runtime's context and device");
    }
    check_input(data);
    if (scratch_.bytes < scratch_bytes_) {
      throw argument_error(concat("the plan needs set_scratch() with ", scratch_bytes_, " bytes"));
    }

    std::vector<written_region> written = {{"scratch", &scratch_, false}};
    for (const output_rule& output : outputs) add_output(written, output);
    const output_rule status_rule{"status", status, scalar_type::uint32, 1};
    if (!status.empty()) add_output(written, status_rule);
    bound.for_each([&](std::string_view prefix, const argument& each) {
      if (each.memory() != nullptr) check_read(written, prefix, each);
    });
    chain_.resume(queue, after);
    return {chain_, scratch_, status};
  }

 private:
  friend struct plan_access;

  struct written_region {
    std::string_view name;
    const region* memory;
    bool in_place;
  };

  /// In smaller groups, if the device refuses the kernels.
  template <class Options, class MakeStages>
  void build_under(const histocl::policy& tuned, const Options& options,
                   const MakeStages& make_stages) {
    device_limits limits = limits_of(owner_);
    for (bool built = false; !built;) {
      resolver choices(options.policy, limits, tuned);
      scratch_layout layout;
      try {
        make_stages(planning{owner_, choices, layout, max_items_, max_segments_});
        policy_ = choices.chosen();
        scratch_bytes_ = layout.bytes();
        built = true;
      } catch (const work_group_too_large& refusal) {
        if (refusal.refused_size == 1) throw;
        limits.max_work_group_size = refusal.refused_size / 2;
      }
    }
    if (options.scratch == scratch_owner::plan) {
      scratch_ = memory_of(allocate(owner_, scalar_type::uint8, scratch_bytes_));
    }
  }

  void check_input(const dataset& data) const {
    require_same_shape(shape_, state_of(data));
    if (data.size() > max_items_) {
      throw argument_error(concat("the input has ", data.size(),
                                  " items, but the plan's max_items is ", max_items_));
    }
    if (state_of(data).segments() > max_segments_) {
      throw argument_error(concat("the input has ", state_of(data).segments(),
                                  " segments, but the plan's max_segments is ", max_segments_));
    }
  }

  void add_output(std::vector<written_region>& written, const output_rule& output) const {
    if (output.elements.type() != output.type || output.elements.size() < output.size) {
      throw argument_error(concat(output.name, " must hold ", output.size, " of ", output.type,
                                  ", not ", output.elements.size(), " of ",
                                  output.elements.type()));
    }
    require_packed(output.elements, output.name);
    const region& memory = memory_of(output.elements);
    require_usable(owner_, output.name, memory,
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
    require_usable(owner_, "an input", *read.memory(), CL_MEM_WRITE_ONLY);
    for (const written_region& output : written) {
      if (read.memory()->overlaps(*output.memory) && !(output.in_place && prefix == "source0")) {
        throw argument_error(concat(output.name, " overlaps an input (", read.name, ")"));
      }
    }
  }

  runtime owner_;
  dataset_state shape_;
  argument_list table_;
  std::size_t max_items_, max_segments_;
  histocl::policy policy_;
  histocl::policy_origin origin_;
  std::size_t scratch_bytes_ = 0;
  region scratch_;
  command_chain chain_;
};

struct plan_access {
  static const dataset_state& shape(const plan_base& plan) { return plan.shape_; }

  /// Once all its work is done.
  static void forget_queue(plan_base& plan) { plan.chain_ = {}; }
};

}  // namespace detail
}  // namespace histocl
