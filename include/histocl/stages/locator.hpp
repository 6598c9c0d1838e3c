#pragma once

#include <cstdint>
#include <cstring>
#include <limits>
#include <utility>
#include <vector>

#include <histocl/axis/guess.hpp>
#include <histocl/axis/kinds.hpp>
#include <histocl/axis/thresholds.hpp>
#include <histocl/stages/source.hpp>
#include <histocl/transfer.hpp>

namespace histocl::detail {

/// An axis as kernels use it for one sample type. The code depends on the axis's kind and outside
/// rule alone; bounds, edges and the bin count are arguments.
class locator {
 public:
  locator(const runtime& owner, const device_limits& limits, axis bins, scalar_type samples)
      : axis_(std::move(bins)),
        samples_(samples),
        keys_(samples),
        by_value_(keys_.is_float() && (!keys_.is_wide() || limits.has_fp64)) {
    if (axis_.kind() == axis_kind::custom) {
      method_ = method::custom;
      add_outside({});
    } else if (axis_.kind() == axis_kind::top_bits) {
      method_ = method::top_bits;
      add_top_bits();
    } else if (axis_.kind() == axis_kind::integer && is_integer(samples)) {
      method_ = method::direct;
      add_range(direct_range(axis_, keys_));
    } else {
      // Without fp64, doubles are guessed from their keys, which are not evenly spaced.
      const bool is_even = axis_.kind() != axis_kind::variable && by_value_ == keys_.is_float();
      method_ = is_even ? method::even : method::listed;
      add_table(owner, limits.rounds_to_nearest);
    }
  }

  const axis& bins() const { return axis_; }

  bindings bind(const input& samples) const {
    bindings bound = bind_input(samples).add("axis", arguments_);
    if (method_ == method::custom) bound.add("function", function(axis_).arguments);
    return bound;
  }

  /// Starts a program that has the input, axis_slot() and axis_quick_slot().
  program_builder start_program(const device_limits& limits, const input& samples) const {
    program_builder builder(limits, bind(samples));
    add_input(builder, samples);
    builder.define("AXIS_FLOWS", axis_.options().outside == outside::flow);
    builder.define("AXIS_CLAMPS", axis_.options().outside == outside::clamp);
    builder.define("AXIS_WRAPS", axis_.options().outside == outside::wrap);
    builder.include("slot.cl");
    builder.include("axis/outside.cl");
    if (method_ == method::custom || method_ == method::top_bits) {
      add_computed_source(builder);
    } else {
      add_ranged_source(builder);
    }
    return builder;
  }

  /// Refuses an axis that would need another program.
  void require_same_shape_as(const axis& other) const {
    if (other.kind() != axis_.kind() || other.options().outside != axis_.options().outside) {
      throw argument_error(concat("rebind: the plan's axis is ", axis_.kind(),
                                  " with outside::", axis_.options().outside, ", not ",
                                  other.kind(), " with outside::", other.options().outside));
    }
    if (method_ == method::custom) require_same_shape("function", function(axis_), function(other));
  }

 private:
  enum class method : std::uint8_t { even, listed, direct, top_bits, custom };

  static const fragment& function(const axis& bins) {
    return state_of(state_of(bins).function.value());
  }

  void add_computed_source(program_builder& builder) const {
    if (method_ == method::custom) {
      add_sample_function(builder, "int", "axis_bin", samples_, "AS_BIN", function(axis_));
    } else {
      builder.define_type("axis_bits_t", keys_.is_wide() ? "ulong" : "uint");
      builder.include("axis/top_bits.cl");
    }
    builder.include("axis/computed.cl");
  }

  void add_ranged_source(program_builder& builder) const {
    builder.define_type("axis_key_t", keys_.is_wide() ? "ulong" : "uint");
    builder.define("axis_key", concat("histocl_key_of_", keys_.value_type()));
    builder.define("AXIS_HAS_NAN", keys_.is_float());
    builder.define("AXIS_HAS_TABLE", method_ != method::direct);
    if (keys_.is_float())
      builder.define("axis_is_nan", concat("histocl_is_nan_key_of_", keys_.value_type()));
    if (method_ == method::direct) {
      builder.include("axis/direct.cl");
    } else {
      builder.define("AXIS_GUESSES_BY_VALUE", by_value_);
      builder.define("axis_value", concat("histocl_", keys_.value_type(), "_of_key"));
      builder.include("axis/guess.cl");
      builder.include(method_ == method::even ? "axis/even.cl" : "axis/listed.cl");
    }
    builder.include("axis/ranged.cl");
  }

  template <scalar T>
  void add(const char* name, T value) {
    arguments_.push_back(value_argument(name, value));
  }

  void add_outside(const key_range& range) {
    const auto bins = static_cast<std::uint32_t>(axis_.bins());
    const std::uint32_t top = axis_.options().outside == outside::flow ? bins + 1 : bins - 1;
    add("bins", bins);
    add("below_slot", range.all_above ? top : 0);
    add("above_slot", range.all_below ? 0 : top);
  }

  void add_range(const key_range& range) {
    add_outside(range);
    arguments_.push_back(keys_.key_argument("first_key", range.first_key));
    arguments_.push_back(keys_.key_argument("last_key", range.last_key));
    arguments_.push_back(keys_.key_argument("period", range.period));
    add("first_bin", range.first_bin);
    add("last_bin", range.last_bin);
  }

  void add_top_bits() {
    const auto width = static_cast<unsigned>(8 * size_of(samples_));
    const unsigned significant = state_of(axis_).significant_bits.value_or(width);
    const unsigned bits = bits_for(axis_.bins());
    if (!is_integer(samples_)) refuse_axis("top_bits", "it takes integers, not ", samples_);
    if (std::max(significant, bits) > width) {
      refuse_axis("top_bits", "it needs ", std::max(significant, bits), " bits, but ", samples_,
                  " has ", width);
    }
    add_outside({});
    add("shift", bits == 0 ? 0 : significant - bits);
    add("mask", (1U << bits) - 1);
  }

  void add_table(const runtime& owner, bool can_predict) {
    constexpr double unlimited = std::numeric_limits<double>::infinity();
    threshold_table table = make_thresholds(axis_, keys_);
    add_range(table.range);
    if (method_ == method::even) {
      const axis_state& state = state_of(axis_);
      const double width = even_edges(state.bins, state.lo, state.hi).bin_width();
      const even_fit fit = fit_even(table, keys_, can_predict ? width : unlimited);
      fit.position.add_arguments(arguments_);
      add("fraction_bits", fit.fraction_bits);
      add("low_bias", fit.low_bias);
      add("high_bias", fit.high_bias);
      if (fit.is_exact()) table.thresholds.clear();
    } else {
      const grid_fit fit = fit_grid(table, keys_, by_value_, can_predict ? unlimited : 0);
      fit.position.add_arguments(arguments_);
      add("bias", fit.bias);
      arguments_.push_back(buffer_argument("grid", upload(owner, fit.grid)));
    }
    arguments_.push_back(buffer_argument("thresholds", upload_keys(owner, table.thresholds)));
  }

  /// Narrow keys are packed where they lie, since a table may run to hundreds of megabytes.
  view upload_keys(const runtime& owner, std::vector<std::uint64_t>& keys) const {
    if (keys_.is_wide()) return upload(owner, keys);
    auto* const packed = reinterpret_cast<std::byte*>(keys.data());
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const auto key = static_cast<std::uint32_t>(keys[i]);
      std::memcpy(packed + i * sizeof key, &key, sizeof key);
    }
    return upload(owner, scalar_type::uint32, keys.size(), packed);
  }

  axis axis_;
  scalar_type samples_;
  key_space keys_;
  bool by_value_;
  method method_ = method::even;
  argument_list arguments_;
};

}  // namespace histocl::detail
