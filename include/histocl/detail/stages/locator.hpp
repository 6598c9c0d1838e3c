#pragma once

#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <histocl/axis/kinds.hpp>
#include <histocl/detail/axis/guess.hpp>
#include <histocl/detail/axis/thresholds.hpp>
#include <histocl/detail/stages/items.hpp>

namespace histocl::detail {

/// An array that an axis's code reads, before it is uploaded.
struct axis_array {
  std::string name;
  scalar_type type;
  std::size_t size;
  /// Holds the elements, packed.
  std::vector<std::uint64_t> words;
};

/// What the names of the axis that is called `name` start with, in place of axis_.
inline std::string axis_prefix(const std::string& name) { return name + "_axis"; }

inline kernel_parameters& add_axis_instance(program_builder& builder, const std::string& name,
                                            const std::string& field, scalar_type samples) {
  kernel_parameters& part = builder.add_instance("axis", name);
  part.set("axis_sample_t", loaded_name(samples));
  part.set("AXIS_FIELD", field);
  return part;
}

/// An axis as kernels use it for one sample type. The code depends on the axis's kind and outside
/// rule alone; bounds, edges and the bin count are arguments.
class locator {
 public:
  locator(const device_limits& limits, axis bins, scalar_type samples)
      : axis_(std::move(bins)),
        samples_(samples),
        keys_(samples),
        by_value_(keys_.is_float() && (!keys_.is_wide() || limits.has_fp64)) {
    const ieee_defaults exactly;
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
      const bool is_even = traits_of(axis_.kind()).is_even && by_value_ == keys_.is_float();
      method_ = is_even ? method::even : method::listed;
      add_table(limits.rounds_to_nearest);
    }
  }

  const argument_list& values() const { return arguments_; }
  std::vector<axis_array> take_arrays() { return std::move(arrays_); }

  /// For a custom axis.
  const fragment* function() const {
    const std::optional<unary_function>& given = state_of(axis_).function;
    return given ? &state_of(*given) : nullptr;
  }

  /// For parts/axis.cl. The program has the values and arrays under `axis_prefix(name)`, and a
  /// custom function's arguments under that and "_function".
  void add_source(program_builder& builder, const std::string& name, const std::string& field,
                  bool is_computed) const {
    if (function() != nullptr) {
      add_sample_function(builder, "int", axis_prefix(name) + "_bin",
                          axis_prefix(name) + "_function", samples_, "AS_BIN", *function());
    }
    kernel_parameters& part = add_axis_instance(builder, name, field, samples_);
    const bool has_edges = traits_of(axis_.kind()).has_edges;
    part.set("AXIS_HAS_EDGES", has_edges);
    part.set("AXIS_HAS_VARIANTS", false);
    part.set("AXIS_TAKES_TOP_BITS", method_ == method::top_bits);
    part.set("AXIS_FLOWS", axis_.options().outside == outside::flow);
    part.set("AXIS_CLAMPS", axis_.options().outside == outside::clamp);
    part.set("AXIS_WRAPS", axis_.options().outside == outside::wrap);
    part.set("axis_key_t", keys_.key_type());
    if (!has_edges) return;
    part.set("axis_key", concat("histocl_key_of_", keys_.value_type()));
    part.set("axis_value", concat("histocl_", keys_.value_type(), "_of_key"));
    part.set("axis_is_nan", concat("histocl_is_nan_key_of_", keys_.value_type()));
    part.set("AXIS_HAS_NAN", keys_.is_float());
    part.set("AXIS_HAS_TABLE", method_ != method::direct);
    part.set("AXIS_IS_EVEN", method_ == method::even);
    part.set("AXIS_GUESSES_BY_VALUE", by_value_);
    part.set("AXIS_SAMPLES_ARE_COMPUTED", is_computed);
  }

 private:
  enum class method : std::uint8_t { even, listed, direct, top_bits, custom };

  template <scalar T>
  void add(const char* name, T value) {
    arguments_.push_back(value_argument(name, value));
  }

  void add_outside(const key_range& range) {
    const auto bins = static_cast<std::uint32_t>(axis_.bins());
    const std::uint32_t top = axis_.options().outside == outside::flow ? bins + 1 : bins - 1;
    add("bins", bins);
    if (axis_.options().outside == outside::drop || axis_.options().outside == outside::wrap)
      return;
    add("below_slot", range.all_above ? top : 0);
    add("above_slot", range.all_below ? 0 : top);
  }

  void add_range(const key_range& range) {
    add_outside(range);
    arguments_.push_back(keys_.key_argument("first_key", range.first_key));
    arguments_.push_back(keys_.key_argument("last_key", range.last_key));
    if (axis_.options().outside == outside::wrap && !keys_.is_float()) {
      arguments_.push_back(keys_.key_argument("period", range.period));
    }
    add("first_bin", range.first_bin);
    add("last_bin", range.last_bin);
  }

  void add_top_bits() {
    const auto width = static_cast<unsigned>(8 * size_of(samples_));
    const unsigned significant = state_of(axis_).significant_bits.value_or(width);
    const unsigned bits = bits_for(axis_.bins());
    if (!is_integer(samples_)) refuse_axis("top_bits", "it takes integers, not ", samples_);
    if ((std::max)(significant, bits) > width) {
      refuse_axis("top_bits", "it needs ", (std::max)(significant, bits), " bits, but ", samples_,
                  " has ", width);
    }
    add_outside({});
    add("shift", bits == 0 ? 0 : significant - bits);
    add("mask", (1U << bits) - 1);
  }

  void add_table(bool can_predict) {
    constexpr double unlimited = std::numeric_limits<double>::infinity();
    threshold_table table = make_thresholds(axis_, keys_);
    add_range(table.range);
    if (method_ == method::even) {
      const axis_state& state = state_of(axis_);
      const double width = even_edges(state.bins, state.lo, state.hi).bin_width();
      const even_fit fit = fit_even(table, keys_, can_predict ? width : unlimited);
      fit.position.add_arguments(arguments_, false);
      add("fraction_bits", fit.fraction_bits);
      add("low_bias", fit.low_bias);
      add("high_bias", fit.high_bias);
      if (fit.is_exact()) table.thresholds.clear();
    } else {
      grid_fit fit = fit_grid(table, keys_, by_value_, can_predict ? unlimited : 0);
      fit.position.add_arguments(arguments_, true);
      add("bias", fit.bias);
      add_array("grid", std::move(fit.grid), true);
    }
    add_array("thresholds", std::move(table.thresholds), keys_.is_wide());
  }

  /// Narrow elements are packed where they lie, since a table may run to hundreds of megabytes.
  void add_array(const char* name, std::vector<std::uint64_t> elements, bool is_wide) {
    const std::size_t size = elements.size();
    auto* const packed = reinterpret_cast<std::byte*>(elements.data());
    for (std::size_t i = 0; !is_wide && i < size; ++i) {
      const auto narrow = static_cast<std::uint32_t>(elements[i]);
      std::memcpy(packed + i * sizeof narrow, &narrow, sizeof narrow);
    }
    elements.resize(is_wide ? size : divide_up(size, 2));
    arrays_.push_back(
        {name, is_wide ? scalar_type::uint64 : scalar_type::uint32, size, std::move(elements)});
  }

  axis axis_;
  scalar_type samples_;
  key_space keys_;
  bool by_value_;
  method method_ = method::even;
  argument_list arguments_;
  std::vector<axis_array> arrays_;
};

}  // namespace histocl::detail
