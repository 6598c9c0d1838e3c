#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <histocl/input/input.hpp>
#include <histocl/jit/builder.hpp>
#include <histocl/tuning/defaults.hpp>

namespace histocl::detail {

inline bindings bind_input(const input& samples) {
  const input_state& state = state_of(samples);
  return bindings().add("sample", state.element.arguments).add("length", state.length.arguments);
}

inline workload workload_of(const input& samples) {
  return {static_cast<std::uint32_t>(size_of(samples.type())),
          state_of(samples).packed.has_value()};
}

/// Gives the program sample_t, load_sample() and item_count().
inline void add_input(program_builder& builder, const input& samples) {
  const input_state& state = state_of(samples);
  const std::string type = loaded_name(samples.type());
  builder.define_type("sample_t", type);
  builder.define("SAMPLES_ARE_PACKED", state.packed.has_value());
  builder.define("SAMPLES_ARE_HALF", samples.type() == scalar_type::float16);
  builder.add_function(type, "load_sample", {{"ulong", "i"}}, "sample", state.element);
  builder.add_function("ulong", "item_count", {}, "length", state.length);
}

/// Gives the program a user's function of the sample `x`, bound under "function".
inline void add_sample_function(program_builder& builder, std::string_view result,
                                std::string_view name, scalar_type samples,
                                std::string_view wrapper, fragment function) {
  if (samples == scalar_type::float64 && !function.reads_keys_only) {
    require_fp64(builder.limits(), "a function of float64 samples");
  }
  function.code = concat(wrapper, "((", function.code, "))");
  builder.add_function(result, name, {{loaded_name(samples), "x"}}, "function", function);
}

/// Gives the program tally_range(), which loads samples in tiles for a work-group.
inline void add_tile_loop(program_builder& builder, const workload& work, std::uint32_t load_bytes,
                          std::uint32_t items_per_step) {
  const std::uint32_t items = vector_items_for(work, load_bytes);
  if (items > 1) {
    // Words, because compilers split a load of sixteen chars.
    const std::string word = work.sample_bytes == 8 ? "ulong" : "uint";
    const std::uint32_t words = load_bytes / std::max(work.sample_bytes, 4U);
    builder.define_type("word_t", word);
    builder.define_type("vector_t", words > 1 ? concat(word, words) : word);
  }
  builder.define("VECTOR_ITEMS", items);
  builder.define("LOADS_PER_STEP", divide_up(items_per_step, items));
  builder.include("count/tile_loop.cl");
}

/// A fragment's shape alone, which keeps no buffer alive.
inline fragment shape_of(fragment source) {
  for (argument& each : source.arguments) {
    if (each.memory() != nullptr) each.value = region{};
  }
  return source;
}

inline void require_same_shape(std::string_view what, const fragment& planned,
                               const fragment& given) {
  if (same_shape(planned, given)) return;
  const bool looks_alike = to_string(planned) == to_string(given);
  throw argument_error(concat("the plan's ", what, " is ", planned, ", not ",
                              looks_alike ? "the same with other definitions" : to_string(given),
                              "; make a plan for each shape"));
}

}  // namespace histocl::detail
