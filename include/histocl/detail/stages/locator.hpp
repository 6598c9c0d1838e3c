#pragma once

#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <histocl/axis/axis_list.hpp>
#include <histocl/axis/kinds.hpp>
#include <histocl/detail/axis/categories.hpp>
#include <histocl/detail/axis/grid.hpp>
#include <histocl/detail/axis/thresholds.hpp>
#include <histocl/detail/stages/items.hpp>

namespace histocl::detail {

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
  /// Appends its arrays to `words`.
  locator(const device_limits& limits, axis bins, scalar_type samples,
          std::vector<std::uint64_t>& words)
      : axis_(std::move(bins)),
        samples_(samples),
        keys_(samples),
        by_value_(keys_.is_float() && (!keys_.is_wide() || limits.has_fp64)) {
    const ieee_defaults exactly;
    if (axis_.kind() == axis_kind::custom) {
      method_ = method::custom;
      add_outside({});
    } else if (axis_.kind() == axis_kind::category) {
      method_ = method::category;
      add_categories(words);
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
      add_table(limits.rounds_to_nearest, words);
    }
    if (axis_.options().outside == outside::wrap) {
      const scalar_type real =
          by_value_ && keys_.is_wide() ? scalar_type::float64 : scalar_type::float32;
      arguments_.push_back(typed_argument("axis_bin_width", bin_width(), real));
      arguments_.push_back(typed_argument("axis_lo", state_of(axis_).lo.to_double(), real));
    }
  }

  const argument_list& values() const { return arguments_; }

  /// Whether it drops every value of the samples' type, and all on the same side.
  bool is_out_of_reach() const { return is_out_of_reach_; }

  /// Whether its code, given the other's values, does what the other's does. A function's
  /// arguments are the kernel's own, so those can't differ.
  bool can_serve(const locator& other) const {
    return same_shape(axis_, other.axis_) &&
           (function() == nullptr || function()->arguments.empty());
  }

  /// For a custom axis.
  const fragment* function() const {
    const std::optional<unary_function>& given = state_of(axis_).function;
    return given ? &state_of(*given) : nullptr;
  }

  /// For parts/axis.cl. The program has the values under the prefix `name`, and a custom
  /// function's arguments under that and "_axis_function".
  void add_source(program_builder& builder, const std::string& name, const std::string& field,
                  bool is_computed) const {
    if (function() != nullptr) {
      add_sample_function(builder, "int", name + "_axis_bin", name + "_axis_function", samples_,
                          "AS_BIN", *function());
    }
    kernel_parameters& part = add_axis_instance(builder, name, field, samples_);
    const bool has_edges = traits_of(axis_.kind()).has_edges;
    part.set("AXIS_HAS_EDGES", has_edges);
    part.set("AXIS_HAS_VARIANTS", false);
    part.set("AXIS_TAKES_TOP_BITS", method_ == method::top_bits);
    part.set("AXIS_HAS_CATEGORIES", method_ == method::category);
    part.set("AXIS_FLOWS", axis_.extent() == axis_.bins() + 2);
    part.set("AXIS_CLAMPS", axis_.options().outside == outside::clamp);
    part.set("AXIS_WRAPS", axis_.options().outside == outside::wrap);
    part.set("axis_key_t", keys_.key_type());
    if (has_edges || method_ == method::category)
      part.set("axis_key", concat("histocl_key_of_", keys_.value_type()));
    if (!has_edges) return;
    part.set("axis_value", concat("histocl_", keys_.value_type(), "_of_key"));
    part.set("axis_is_nan", concat("histocl_is_nan_key_of_", keys_.value_type()));
    part.set("AXIS_HAS_NAN", keys_.is_float());
    part.set("AXIS_HAS_TABLE", method_ != method::direct);
    part.set("AXIS_IS_EVEN", method_ == method::even);
    part.set("AXIS_GUESSES_BY_VALUE", by_value_);
    part.set("AXIS_SAMPLES_ARE_COMPUTED", is_computed);
  }

 private:
  enum class method : std::uint8_t { even, listed, direct, top_bits, custom, category };

  template <scalar T>
  void add(const char* name, T value) {
    arguments_.push_back(value_argument(name, value));
  }

  void add_outside(const key_range& range) {
    const auto bins = static_cast<std::uint32_t>(axis_.bins());
    const std::uint32_t top = axis_.options().outside == outside::flow ? bins + 1 : bins - 1;
    add("axis_bins", bins);
    if (axis_.options().outside == outside::drop || axis_.options().outside == outside::wrap) {
      is_out_of_reach_ = range.all_below || range.all_above;
      return;
    }
    add("axis_below_slot", range.all_above ? top : 0);
    add("axis_above_slot", range.all_below ? 0 : top);
  }

  void add_range(const key_range& range) {
    add_outside(range);
    arguments_.push_back(keys_.key_argument("axis_first_key", range.first_key));
    arguments_.push_back(keys_.key_argument("axis_last_key", range.last_key));
    if (axis_.options().outside == outside::wrap && !keys_.is_float()) {
      arguments_.push_back(keys_.key_argument("axis_period", range.period));
    }
    add("axis_first_bin", range.first_bin);
    add("axis_last_bin", range.last_bin);
  }

  /// To kernels, the bin for all other samples is one like the rest.
  void add_categories(std::vector<std::uint64_t>& words) {
    const category_table table(*state_of(axis_).categories, keys_);
    add("axis_bins", static_cast<std::uint32_t>(axis_.extent()));
    add("axis_other_bin", static_cast<std::uint32_t>(axis_.bins()));
    add("axis_entry_bits", table.bits);
    add("axis_entries", append(words, table.words, true));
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
    add("axis_shift", bits == 0 ? 0 : significant - bits);
    add("axis_mask", (1U << bits) - 1);
  }

  double bin_width() const {
    const axis_state& state = state_of(axis_);
    return even_edges(state.bins, state.lo, state.hi).bin_width();
  }

  void add_table(bool can_predict, std::vector<std::uint64_t>& words) {
    constexpr double unlimited = std::numeric_limits<double>::infinity();
    threshold_table table = make_thresholds(axis_, keys_);
    add_range(table.range);
    if (method_ == method::even) {
      const even_fit fit = fit_even(table, keys_, can_predict ? bin_width() : unlimited);
      fit.position.add_arguments(arguments_, false);
      add("axis_fraction_bits", fit.fraction_bits);
      add("axis_low_bias", fit.low_bias);
      add("axis_high_bias", fit.high_bias);
      if (fit.is_exact()) table.thresholds.clear();
    } else {
      const grid_shape grid = fit_grid(table, keys_, by_value_, can_predict ? unlimited : 0);
      grid.position.add_arguments(arguments_, true);
      add("axis_offset", grid.offset);
      add("axis_cell_shift", grid.shift);
      // Where cell 0 would be, modulo 2^64.
      add("axis_grid", append(words, grid_words(grid, table, keys_), true) -
                           std::uint64_t{grid.first_cell()} * (keys_.is_wide() ? 2 : 1));
    }
    add("axis_thresholds", append(words, table.thresholds, keys_.is_wide()));
  }

  /// Returns the word at which the elements start.
  static std::uint64_t append(std::vector<std::uint64_t>& words,
                              const std::vector<std::uint64_t>& elements, bool is_wide) {
    const std::size_t start = words.size();
    words.resize(start + divide_up(elements.size(), is_wide ? 1 : 2));
    if (is_wide) std::ranges::copy(elements, words.data() + start);
    auto* const packed = reinterpret_cast<std::byte*>(words.data() + start);
    for (std::size_t i = 0; !is_wide && i < elements.size(); ++i) {
      const auto narrow = static_cast<std::uint32_t>(elements[i]);
      std::memcpy(packed + i * sizeof narrow, &narrow, sizeof narrow);
    }
    return start;
  }

  axis axis_;
  scalar_type samples_;
  key_space keys_;
  bool by_value_, is_out_of_reach_ = false;
  method method_ = method::even;
  argument_list arguments_;
};

}  // namespace histocl::detail
