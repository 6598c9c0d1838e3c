#pragma once

#include <cstddef>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <histocl/input/view.hpp>

namespace histocl::detail {

/// A named value or buffer that generated code may use. Its name and type are compiled in; its
/// value is set at each enqueue.
struct argument {
  std::string name;
  /// The OpenCL C type of the value, of the buffer's elements, or of the image.
  std::string type;
  std::variant<std::vector<std::byte>, region> value;
  /// If set, kernels find the value at this place in the buffer axes_words.
  std::optional<std::size_t> word = {};

  const region* memory() const { return std::get_if<region>(&value); }
  bool is_image() const { return type == "image2d_t"; }

  /// How many of a kernel's arguments it takes, and how many words of 8 bytes those do.
  std::size_t kernel_arguments() const {
    return word ? 0 : memory() != nullptr && !is_image() ? 2 : 1;
  }
  std::size_t kernel_words() const {
    const auto* const bytes = std::get_if<std::vector<std::byte>>(&value);
    return kernel_arguments() * (bytes != nullptr ? divide_up(bytes->size(), 8) : 1);
  }
};

using argument_list = std::vector<argument>;

inline std::string opencl_name(scalar_type type) {
  return std::string(traits_of(type).opencl_name);
}

/// How kernels hold a sample of this type once it is loaded.
inline std::string loaded_name(scalar_type type) {
  if (type == scalar_type::float16) return "float";
  return type == scalar_type::float64 ? "float64_t" : opencl_name(type);
}

template <class T>
argument value_argument(std::string name, std::string type, const T& value) {
  const auto bytes = std::as_bytes(std::span(&value, 1));
  return {std::move(name), std::move(type), std::vector(bytes.begin(), bytes.end())};
}

template <scalar T>
argument value_argument(std::string name, T value) {
  static_assert(!std::is_same_v<T, half>, "kernels take no half arguments; pass a float");
  return value_argument(std::move(name), opencl_name(scalar_type_of<T>), value);
}

template <scalar T>
T value_of_argument(const argument& given) {
  T value{};
  std::memcpy(&value, std::get<std::vector<std::byte>>(given.value).data(), sizeof value);
  return value;
}

inline argument buffer_argument(std::string name, const view& elements) {
  return {std::move(name), opencl_name(elements.type()), memory_of(elements)};
}

/// An OpenCL C expression, with the types, functions and arguments that it uses.
struct fragment {
  std::string code = {};
  argument_list arguments = {};
  std::vector<std::string> definitions = {};
  /// It looks at samples through their keys alone, so doubles need no fp64.
  bool reads_keys_only = false;
  /// If a user wrote it, their text alone, for the compiler to warn about.
  std::string as_written = {};
};

}  // namespace histocl::detail
