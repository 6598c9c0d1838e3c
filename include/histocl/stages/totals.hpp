#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <histocl/axis/keys.hpp>
#include <histocl/stages/items.hpp>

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

  /// Gives the program cell_t, and cells in local and in global memory.
  void add_cells(program_builder& builder) const {
    if (columns() > 0) add_arithmetic(builder);
    for (std::size_t k = 0; k < columns(); ++k) {
      builder.under_prefix("weight", concat("weight", k), [&] { add_weight(builder, types_[k]); });
    }
    builder.define("IS_WEIGHTED", columns() > 0);
    builder.define_list("FOR_EACH_TOTAL", entries_);
    builder.include("count/cell.cl");
    for (const char* space : {"local", "global"}) {
      if (columns() > 0) builder.include_for_space("weights/atomics.cl", space);
      builder.include_for_space("count/cells.cl", space);
    }
  }

  /// Gives the program the kernel weightN_finish() for each column.
  void add_finish(program_builder& builder) const {
    if (columns() == 0) return;
    builder.define_type("output_t", loaded_name(options_.output_type));
    builder.define("OUTPUT_IS_DOUBLE", options_.output_type == scalar_type::float64);
    builder.include("weights/output.cl");
    for (std::size_t k = 0; k < columns(); ++k) {
      builder.under_prefix("weight", concat("weight", k), [&] {
        for (const statistic kind : statistics) {
          builder.define("WEIGHT_HAS_" + upper_case(to_string(kind)), has(kind));
        }
        builder.define("WEIGHT_IS_LAST", k + 1 == columns());
        builder.include("weights/finish.cl");
      });
    }
  }

 private:
  static void require_atomics64(const device_limits& limits, std::string_view what) {
    if (!limits.has_atomics64) {
      throw unsupported_error(
          concat(what, " needs 64-bit atomics, which are not available on ", limits.name));
    }
  }

  bool has(statistic kind) const { return std::ranges::count(options_.statistics, kind) > 0; }

  /// The kinds and their sizes are those of kernels/weights/totals.cl.
  void add_column(scalar_type type, const device_limits& limits) {
    const std::string prefix = concat("weight", columns(), "_");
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

  void add_arithmetic(program_builder& builder) const {
    const bool is_double = accumulation_ == accumulation::float64;
    const bool is_pair = accumulation_ == accumulation::compensated;
    builder.define("REAL_IS_DOUBLE", is_double);
    builder.define("REAL_IS_PAIR", is_pair);
    builder.define_type("real_part_t", is_double ? "double" : "float");
    builder.define_type("real_bits_t", is_double ? "ulong" : "uint");
    builder.define("AS_REAL_PART", is_double ? "as_double" : "as_float");
    builder.define("AS_REAL_BITS", is_double ? "as_ulong" : "as_uint");
    builder.include("weights/double_bits.cl");
    builder.include(is_pair ? "weights/paired_real.cl" : "weights/plain_real.cl");
    builder.include("weights/totals.cl");
  }

  static void add_weight(program_builder& builder, scalar_type type) {
    const key_space keys(type);
    builder.define_type("weight_value_t", loaded_name(type));
    builder.define_type("weight_rank_t", keys.key_type());
    builder.define("weight_key", concat("histocl_key_of_", keys.value_type()));
    builder.define("weight_of_key", concat("histocl_", keys.value_type(), "_of_key"));
    if (keys.is_float()) {
      builder.define("weight_is_nan", concat("histocl_is_nan_key_of_", keys.value_type()));
    }
    builder.define("WEIGHT_IS_INTEGER", is_integer(type));
    builder.define("WEIGHT_IS_SIGNED", is_signed(type));
    builder.define("WEIGHT_IS_DOUBLE", type == scalar_type::float64);
    builder.include("weights/column.cl");
  }

  weight_options options_;
  accumulation accumulation_;
  std::vector<scalar_type> types_;
  std::vector<std::string> entries_;
  std::uint32_t bytes_ = 0;
};

}  // namespace histocl::detail
