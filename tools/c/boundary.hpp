#pragma once

// What crosses the C boundary: failures on the way out, and unchecked pointers on the way in.

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <histocl/histocl.h>
#include <histocl/histocl.hpp>
#include <histocl/input/dataset_state.hpp>

namespace histocl::c_api {

using detail::concat;

class stopped_error : public error {
 public:
  using error::error;
};

/// Keeps the message of the exception that is being handled, and returns its status.
histocl_status record_failure(const char* function) noexcept;

template <class Body>
histocl_status guarded(const Body& body, const char* function = __builtin_FUNCTION()) noexcept {
  try {
    body();
    return HISTOCL_OK;
  } catch (...) {
    return record_failure(function);
  }
}

template <class T>
T* non_null(T* pointer, std::string_view name) {
  if (pointer == nullptr) throw argument_error(concat(name, " is NULL"));
  return pointer;
}

/// Stores a new handle around what `make` returns, or NULL if that throws.
template <class Handle, class Make>
histocl_status create(Handle** handle, const Make& make,
                      const char* function = __builtin_FUNCTION()) {
  const histocl_status status = guarded(
      [&] {
        non_null(handle, "the place for the new handle");
        *handle = new Handle{make()};
      },
      function);
  if (status != HISTOCL_OK && handle != nullptr) *handle = nullptr;
  return status;
}

template <class T>
std::span<T> array_of(T* first, std::size_t count, std::string_view name) {
  if (count > 0) non_null(first, name);
  return {first, count};
}

/// The caller's array, of which `needed` elements will be written.
template <class T>
std::span<T> room_for(std::size_t needed, T* first, std::size_t capacity, std::string_view name) {
  if (capacity < needed) {
    throw argument_error(concat(name, " needs a capacity of ", needed, ", not ", capacity));
  }
  return array_of(first, needed, name);
}

template <class T>
void write_array(const std::vector<T>& values, T* first, std::size_t capacity,
                 std::string_view name) {
  std::ranges::copy(values, room_for(values.size(), first, capacity, name).begin());
}

/// Checks a struct from any release of the header, and returns how many of its bytes we know.
inline std::size_t known_bytes(const void* given, std::size_t our_size, std::string_view name) {
  // Catches most sizes that were never set, before they lead far past the struct.
  constexpr std::size_t largest = 4096;
  const std::size_t size = *static_cast<const std::size_t*>(non_null(given, name));
  if (size == 0 || size > largest || size % sizeof(std::size_t) != 0) {
    throw argument_error(concat(name, ": struct_size (", size, ") must be the struct's sizeof"));
  }
  const std::size_t known = std::min(size, our_size);
  const auto* const bytes = static_cast<const unsigned char*>(given);
  if (std::any_of(bytes + known, bytes + size, [](unsigned char byte) { return byte != 0; })) {
    throw argument_error(concat(name, ": a field past byte ", known,
                                " is set, which needs a later histocl than " HISTOCL_VERSION));
  }
  return known;
}

/// A later field could land in padding, which an older caller never zeroed.
template <class Struct>
concept growable = std::has_unique_object_representations_v<Struct> && offsetof(Struct, struct_size)
== 0;

/// A copy in which the fields that the caller's header lacks are zero.
template <growable Struct>
Struct read_struct(const Struct* given, std::string_view name) {
  const std::size_t bytes = known_bytes(given, sizeof(Struct), name);
  Struct ours{};
  std::memcpy(&ours, given, bytes);
  return ours;
}

template <growable Struct>
Struct read_options(const Struct* given, std::string_view name = "options") {
  return given == nullptr ? Struct{} : read_struct(given, name);
}

/// Writes the fields that the caller's header has.
template <growable Struct>
void write_info(Struct* target, Struct ours) {
  const std::size_t bytes = known_bytes(target, sizeof(Struct), "info");
  ours.struct_size = target->struct_size;
  std::memcpy(target, &ours, bytes);
}

inline std::string as_lines(const std::vector<std::string>& notes) {
  std::string text;
  for (const std::string& note : notes) text += note + '\n';
  return text;
}

}  // namespace histocl::c_api

// Only the C API's own sources include this header, and they define functions outside namespaces.
namespace hc = histocl;
using namespace histocl::c_api;
