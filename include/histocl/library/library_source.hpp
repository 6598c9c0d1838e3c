#pragma once

// Puts source for users' programs together from kernels/library/.

#include <algorithm>
#include <string>
#include <string_view>

#include <histocl/jit/enclosure.hpp>
#include <histocl/jit/kernel.hpp>
#include <histocl/stages/binner.hpp>
#include <histocl/tuning/resolver.hpp>

namespace histocl::detail {

inline std::string checked_library_name(std::string name) {
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  if (!is_identifier(name) || std::ranges::any_of(name, is_upper) || name.starts_with("histocl") ||
      name.starts_with('_')) {
    throw argument_error(concat("the name '", name, "' must be a C identifier in lower case that ",
                                "doesn't start with histocl or an underscore"));
  }
  return name;
}

/// Gives a program, which has library/group.cl, lib_scan() over `type`.
inline void add_group_scan(program_builder& builder, const std::string& type, const char* sum) {
  builder.define_type("scan_t", type);
  builder.define("combine(bound, a, b)", sum);
  builder.include("scan/across_work_group.cl");
  builder.include("library/scan.cl");
}

/// Gives a program, which has the containers, lib_bin_of() and the cursors.
inline void add_bins(program_builder& builder, const binner& axes, const bin_layout& layout,
                     const dataset_state& samples) {
  std::string members;
  for (const item_field& field : coordinate_fields(samples)) {
    members += concat(loaded_name(samples.source_of(field.values).type), " ", field.name, "; ");
  }
  builder.define_type("item_t", concat("struct {\n  ", members, "\n}"));
  builder.define("meets_conditions(bound, item)", "true");
  builder.define("DIMENSIONS", samples.dimensions());
  axes.add_source(builder, samples);
  builder.include("library/cursor.cl");
  for (std::size_t k = 0; k < samples.dimensions(); ++k) {
    builder.under_prefix("axis", concat("axis", k), [&] {
      const bool is_whole = is_integer(samples.source_of(samples.coordinate(0, k)).type);
      builder.define("AXIS_DISTANCE(high, low)",
                     is_whole ? "abs_diff(high, low)" : "((high) - (low))");
      const axis& bins = layout.given[k];
      builder.include("library/spans/clipped.cl");
      builder.include(bins.kind() == axis_kind::top_bits        ? "library/spans/top_bits.cl"
                      : bins.options().outside == outside::wrap ? "library/spans/wrapping.cl"
                                                                : "library/spans/rising.cl");
    });
  }
  builder.include("library/bins.cl");
  builder.include_for_both_spaces("library/visit.cl", "lib_");
  builder.define("LIB_AXES_PARAMETERS", builder.bound_parameters());
  builder.define("LIB_AXES", concat("((lib_axes_t)", builder.bound_values(), ")"));
}

/// The builder's program as a part of a user's, under `name`.
inline std::string library_source(const program_builder& builder, std::string_view name) {
  return enclosed(concat("#define WORK_GROUP_SIZE 1\n", builder.own_source()),
                  builder.user_source(), name);
}

}  // namespace histocl::detail
