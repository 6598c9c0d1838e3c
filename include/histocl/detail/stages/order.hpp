#pragma once

#include <cstdint>

#include <histocl/detail/axis/keys.hpp>
#include <histocl/detail/jit/builder.hpp>

namespace histocl::detail {

/// Of the keys of kernels/parts/order.cl.
constexpr scalar_type order_type(scalar_type samples) {
  return size_of(samples) == 8 ? scalar_type::uint64 : scalar_type::uint32;
}

/// How many of their low bits tell samples apart.
constexpr std::uint32_t order_bits(scalar_type samples) {
  return static_cast<std::uint32_t>(8 *
                                    size_of(is_integer(samples) ? samples : order_type(samples)));
}

/// For that file.
inline void add_order(program_builder& builder, scalar_type samples) {
  const key_space keys(samples);
  const bool is_half = samples == scalar_type::float16;
  const bool is_narrow = is_integer(samples) && is_signed(samples) && size_of(samples) < 4;
  builder.set("order_t", keys.key_type());
  builder.set("sample_t", loaded_name(samples));
  builder.set("stored_t", is_half ? "ushort" : loaded_name(samples));
  builder.set("key_of_sample", concat("histocl_key_of_", keys.value_type()));
  builder.set("sample_of_key", concat("histocl_", keys.value_type(), "_of_key"));
  builder.set("is_key_of_nan", concat("histocl_is_nan_key_of_", keys.value_type()));
  builder.set("LEAST_KEY",
              concat(is_narrow ? (1U << 31) - (1U << (order_bits(samples) - 1)) : 0, "u"));
  builder.set("IS_HALF", is_half);
  builder.set("HAS_NAN", keys.is_float());
}

}  // namespace histocl::detail
