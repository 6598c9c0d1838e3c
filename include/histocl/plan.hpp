#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>

#include <histocl/stages/source.hpp>
#include <histocl/stages/stage.hpp>
#include <histocl/status.hpp>

namespace histocl {

/// Who provides a plan's working memory.
enum class scratch_owner : std::uint8_t {
  plan,
  /// The plan allocates none, and needs `set_scratch` before its first enqueue.
  caller
};

/// For the one-call functions.
struct call_options {
  histocl::policy policy = {};
  /// Events to wait for first, as an out-of-order queue needs.
  wait_list after = {};
};

namespace detail {

/// What a plan needs of one of its outputs.
struct output_rule {
  std::string_view name;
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

  std::size_t scratch_bytes() const { return scratch_bytes_; }

  /// Works in the caller's memory from now on: a packed view of any type, of at least
  /// `scratch_bytes()`. Its contents don't matter between calls.
  void set_scratch(const view& scratch) {
    require_packed(scratch, "scratch");
    if (memory_of(scratch).bytes < scratch_bytes_) {
      throw argument_error(concat("scratch has ", memory_of(scratch).bytes,
                                  " bytes, but the plan needs ", scratch_bytes_));
    }
    require_usable("scratch", memory_of(scratch), CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
    scratch_ = memory_of(scratch).part(0, scratch_bytes_);
  }

 protected:
  template <class Options>
  plan_base(runtime owner, const input& samples, const Options& options)
      : owner_(std::move(owner)),
        sample_type_(samples.type()),
        is_packed_(state_of(samples).packed.has_value()),
        element_(shape_of(state_of(samples).element)),
        length_(shape_of(state_of(samples).length)),
        max_items_(options.max_items != 0 ? options.max_items : samples.size()) {}

  plan_base(plan_base&&) = default;
  plan_base& operator=(plan_base&&) = default;
  ~plan_base() = default;

  const runtime& owner() const { return owner_; }
  scalar_type sample_type() const { return sample_type_; }
  view make_status() const { return allocate(owner_, scalar_type::uint32, 1); }

  /// Has `make_stages` build the plan's kernels, in smaller groups if the device refuses them.
  template <class Options, class MakeStages>
  void build(const Options& options, const MakeStages& make_stages) {
    device_limits limits = limits_of(owner_);
    for (bool built = false; !built;) {
      resolver choices(options.policy, limits);
      scratch_layout layout;
      try {
        make_stages(planning{owner_, choices, layout, max_items_});
        policy_ = choices.chosen();
        scratch_bytes_ = layout.bytes();
        built = true;
      } catch (const work_group_too_large& refusal) {
        limits.max_work_group_size = refusal.refused_size / 2;
      }
    }
    if (options.scratch == scratch_owner::plan) {
      scratch_ = memory_of(allocate(owner_, scalar_type::uint8, scratch_bytes_));
    }
  }

  /// Checks everything about a call that the host can know, before anything is enqueued.
  running_call start_call(cl_command_queue queue, const wait_list& after, const input& samples,
                          const bindings& bound, std::initializer_list<output_rule> outputs,
                          const view& status) {
    if (queue_info<cl_context>(queue, CL_QUEUE_CONTEXT) != owner_.context().get() ||
        queue_info<cl_device_id>(queue, CL_QUEUE_DEVICE) != owner_.device().get()) {
      throw argument_error("queue must be on the runtime's context and device");
    }
    check_input(samples);
    if (scratch_.bytes < scratch_bytes_) {
      throw argument_error(concat("the plan needs set_scratch() with ", scratch_bytes_, " bytes"));
    }

    std::vector<written_region> written = {{"scratch", &scratch_, false}};
    for (const output_rule& output : outputs) add_output(written, output);
    if (status.buffer().get() != nullptr) {
      add_output(written, {"status", status, scalar_type::uint32, 1});
    }
    bound.for_each([&](std::string_view prefix, const argument& each) {
      if (each.memory() != nullptr) check_read(written, prefix, each);
    });
    chain_.resume(queue, after);
    return {chain_, scratch_, status};
  }

 private:
  struct written_region {
    std::string_view name;
    const region* memory;
    bool in_place;
  };

  void check_input(const input& samples) const {
    if (samples.type() != sample_type_) {
      throw argument_error(
          concat("the plan's samples are ", sample_type_, ", not ", samples.type()));
    }
    if (state_of(samples).packed.has_value() != is_packed_) {
      throw argument_error(concat("the plan's input is ", is_packed_ ? "" : "not ",
                                  "a packed view, but this one is", is_packed_ ? " not" : "",
                                  "; make a plan for each"));
    }
    require_same_shape("input", element_, state_of(samples).element);
    require_same_shape("length", length_, state_of(samples).length);
    if (samples.size() > max_items_) {
      throw argument_error(concat("the input has ", samples.size(),
                                  " items, but the plan's max_items is ", max_items_));
    }
  }

  void require_usable(std::string_view name, const region& memory, cl_mem_flags forbidden) const {
    if (memory.context != nullptr && memory.context != owner_.context().get()) {
      throw argument_error(concat(name, " must be a buffer of the runtime's context"));
    }
    if ((memory.flags & forbidden) != 0) {
      throw argument_error(concat(name, " must not be a ",
                                  (memory.flags & CL_MEM_READ_ONLY) != 0 ? "read" : "write",
                                  "-only buffer"));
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
    require_usable(output.name, memory,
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
    require_usable("an input", *read.memory(), CL_MEM_WRITE_ONLY);
    for (const written_region& output : written) {
      if (read.memory()->overlaps(*output.memory) && !(output.in_place && prefix == "sample")) {
        throw argument_error(concat(output.name, " overlaps an input (", read.name, ")"));
      }
    }
  }

  runtime owner_;
  scalar_type sample_type_;
  bool is_packed_;
  fragment element_, length_;
  std::size_t max_items_;
  histocl::policy policy_;
  std::size_t scratch_bytes_ = 0;
  region scratch_;
  command_chain chain_;
};

}  // namespace detail
}  // namespace histocl
