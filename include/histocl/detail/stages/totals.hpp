#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <histocl/detail/axis/keys.hpp>
#include <histocl/detail/stages/items.hpp>

namespace histocl::detail {

/// What a count keeps beside each counter, for the statistics of a dataset's weights.
class totals {
 public:
  totals(const dataset_state& data, const device_limits& limits)
      : options_(data.weighting), accumulation_(data.weighting.accumulation) {
    if (accumulation_ == accumulation::automatic) {
      accumulation_ = limits.has_fp64 && limits.has_atomics64 ? accumulation::float64
                                                              : accumulation::compensated;
    } else if (accumulation_ == accumulation::float64) {
      require_fp64(limits, "float64 accumulation");
      require_atomics64(limits, "float64 accumulation");
    }
    for (const channel_columns& each : data.weights) add_column(data.source_of(each).type, limits);
  }

  std::size_t columns() const { return types_.size(); }
  std::uint32_t bytes() const { return bytes_; }

  /// For parts/cells.cl, and what that includes.
  void add_source(program_builder& builder) const {
    builder.set("IS_WEIGHTED", columns() > 0);
    builder.set_list("FOR_EACH_TOTAL", entries_);
    if (columns() == 0) return;
    builder.set("REAL_IS_DOUBLE", accumulation_ == accumulation::float64);
    builder.set("REAL_IS_PAIR", accumulation_ == accumulation::compensated);
    builder.set("output_t", loaded_name(options_.output_type));
    builder.set("OUTPUT_IS_DOUBLE", options_.output_type == scalar_type::float64);
    for (std::size_t k = 0; k < columns(); ++k)
      set_weight(builder.add_instance("weight", concat("w", k)), k);
  }

 private:
  static void require_atomics64(const device_limits& limits, std::string_view what) {
    if (!limits.has_atomics64) {
      throw unsupported_error(
          concat(what, " needs 64-bit atomics, which are not available on ", limits.name));
    }
  }

  bool has(statistic kind) const { return std::ranges::count(options_.statistics, kind) > 0; }

  /// The kinds and their sizes are those of kernels/parts/totals.cl.
  void add_column(scalar_type type, const device_limits& limits) {
    const std::string prefix = concat("w", columns(), "_weight_");
    const std::string weight = concat("(item.w", columns());
    const auto add = [&](const char* kind, std::uint32_t bytes, const char* name,
                         const std::string& of_item) {
      entries_.push_back(concat(kind, ", ", prefix, name, ", ", of_item));
      bytes_ += bytes;
    };
    const std::uint32_t real_bytes = accumulation_ == accumulation::float32 ? 4 : 8;
    const auto add_sum = [&](const char* name, const char* term) {
      add(is_integer(type) ? "wide" : "real", is_integer(type) ? 16 : real_bytes, name,
          concat(prefix, term, weight, ")"));
    };
    const auto add_extreme = [&](const char* name, const char* is_minimum) {
      const bool is_wide = size_of(type) == 8;
      if (is_wide) require_atomics64(limits, concat("the ", name, " of ", type, " weights"));
      add(is_wide ? "rank64" : "rank32", is_wide ? 8 : 4, name,
          concat(prefix, "rank", weight, ", ", is_minimum, ")"));
    };
    if (has(statistic::sum) || has(statistic::mean)) add_sum("sum", "term");
    if (has(statistic::sum_of_squares)) add_sum("squares", "square");
    if (has(statistic::variance)) {
      add("spread", 3 * real_bytes, "spread", concat("spread_of(", prefix, "real", weight, "))"));
    }
    if (has(statistic::minimum)) add_extreme("minimum", "true");
    if (has(statistic::maximum)) add_extreme("maximum", "false");
    types_.push_back(type);
  }

  void set_weight(kernel_parameters& part, std::size_t column) const {
    const scalar_type type = types_[column];
    const key_space keys(type);
    part.set("weight_value_t", loaded_name(type));
    part.set("weight_rank_t", keys.key_type());
    part.set("weight_key", concat("histocl_key_of_", keys.value_type()));
    part.set("weight_of_key", concat("histocl_", keys.value_type(), "_of_key"));
    part.set("weight_is_nan", concat("histocl_is_nan_key_of_", keys.value_type()));
    part.set("WEIGHT_IS_INTEGER", is_integer(type));
    part.set("WEIGHT_IS_SIGNED", is_signed(type));
    part.set("WEIGHT_IS_DOUBLE", type == scalar_type::float64);
    part.set("WEIGHT_IS_LAST", column + 1 == columns());
    for (const statistic kind : statistics)
      part.set("WEIGHT_HAS_" + upper_case(to_string(kind)), has(kind));
  }

  weight_options options_;
  accumulation accumulation_;
  std::vector<scalar_type> types_;
  std::vector<std::string> entries_;
  std::uint32_t bytes_ = 0;
};

}  // namespace histocl::detail
