#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <histocl/detail/jit/builder.hpp>
#include <histocl/library/container.hpp>

namespace histocl::detail {

inline void require_container_types(scalar_type items, scalar_type offsets) {
  if (items == scalar_type::float16) throw argument_error("item_type can't be float16; use uint16");
  if (offsets != scalar_type::uint32 && offsets != scalar_type::uint64) {
    throw argument_error(concat("offset_type (", offsets, ") must be uint32 or uint64"));
  }
}

inline void require_container_size(std::size_t keys, std::size_t capacity) {
  if (keys < 1 || keys > result_limit / 2 || capacity > result_limit) {
    throw argument_error(concat("a container has 1 to ", result_limit / 2,
                                " keys and room for up to ", result_limit, " values, not ", keys,
                                " and ", capacity));
  }
}

/// As kernels/library/container.cl lays `work` out.
constexpr std::size_t work_words(std::size_t keys, std::size_t capacity, scalar_type items,
                                 bool stages_lists) {
  return round_up(stages_lists ? 4 + 2 * keys + divide_up(capacity * size_of(items), 4) : 3 + keys,
                  2);
}

inline std::size_t local_work_words(const container_options& local, const device_limits& limits) {
  return work_words(local.keys, local.capacity, local.item_type,
                    local.is_bulk && !limits.has_atomics64);
}

/// As kernels/library/containers.cl lays lib_storage_t out.
inline void require_local_room(const container_options& local, const device_limits& limits) {
  const std::size_t before_items =
      4 * local_work_words(local, limits) + (local.keys + 1) * size_of(local.offset_type);
  const std::size_t item = size_of(local.item_type);
  const std::size_t bytes =
      round_up(round_up(round_up(before_items, item) + local.capacity * item, 4) + 4, 8);
  if (bytes > limits.local_memory_bytes) {
    throw unsupported_error(concat("local_keys (", local.keys, ") and local_capacity (",
                                   local.capacity, ") need ", bytes, " bytes of local memory, but ",
                                   limits.name, " has ", limits.local_memory_bytes));
  }
}

/// For kernels/library/containers.cl.
inline void add_containers(program_builder& builder, const container_options& local) {
  if (local.keys > 0) require_local_room(local, builder.limits());
  builder.set("lib_item_t", loaded_name(local.item_type));
  builder.set("lib_offset_t", opencl_name(local.offset_type));
  builder.set("LIB_LOCAL_KEYS", local.keys);
  builder.set("LIB_LOCAL_CAPACITY", local.capacity);
  builder.set("LOCAL_CAN_APPEND", local.is_bulk || builder.limits().has_atomics64);
  builder.set("LOCAL_WORK_WORDS", local_work_words(local, builder.limits()));
}

/// Calls `take` with the values of LIB_PARAMETERS.
template <class Take>
auto with_container_arguments(const container& given, bool has_atomics64, const Take& take) {
  const std::size_t keys = given.offsets.size() - 1;
  const std::size_t needed =
      work_words(keys, given.items.size(), given.items.type(), !has_atomics64);
  // A grouping may be larger than anything that is filled, and its capacity is never asked.
  const std::size_t capacity = (std::min)(given.items.size(), result_limit);
  return take(static_cast<std::uint32_t>(keys), static_cast<std::uint32_t>(capacity), given.offsets,
              given.items, given.work, std::uint32_t{given.work.size() >= needed}, given.status);
}

inline void require_aligned_work(const view& work) {
  require_aligned_host_memory("work", memory_of(work));
  if (memory_of(work).start() % 8 != 0) {
    throw argument_error(
        concat("work must start at a multiple of 8 bytes, not at ", memory_of(work).start()));
  }
}

}  // namespace histocl::detail
