#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <histocl/input/input.hpp>

namespace histocl {

/// The most axes of one histogram.
inline constexpr std::size_t dimension_limit = 8;

/// A part of an image, in pixels.
struct rectangle {
  std::size_t x = 0, y = 0, width = 0, height = 0;
};

namespace detail {

struct columns_state;
struct picture;
struct source;

}  // namespace detail

/// One or more values for each item: separate inputs of any types, or what `interleaved`, `planar`
/// and `image` make. A `dataset` says what they are for.
class columns {
 public:
  columns(const input& only);
  columns(const view& only);

  template <scalar T, class Allocator>
  columns(const compute::vector<T, Allocator>& only) : columns(view(only)) {}

  columns(std::initializer_list<input> inputs);
  columns(const std::vector<input>& inputs);

  columns(std::span<const input> inputs);

  std::size_t count() const;

  /// The number of items.
  std::size_t size() const;

  /// The columns with these numbers, in this order.
  columns select(const std::vector<std::size_t>& numbers) const;

  /// A part of an image. Its pixels are numbered from 0, row by row.
  columns region(const rectangle& part) const;

 private:
  friend struct detail::access;
  explicit columns(detail::columns_state state);

  detail::shared_state<detail::columns_state> state_;
};

namespace detail {

/// Every column of one source.
columns columns_of(source whole, std::size_t size, std::optional<picture> image);

inline void require_column_count(std::string_view name, std::size_t count) {
  constexpr std::size_t limit = std::size_t{1} << 20;
  if (count < 1 || count > limit) {
    throw argument_error(concat(name, " (", count, ") must be from 1 to ", limit));
  }
}

}  // namespace detail

/// `count` values for each item, side by side: points, pixels, or the rows of a table.
columns interleaved(const view& values, std::size_t count);

/// `count` equally long columns, one after another.
columns planar(const view& values, std::size_t count);

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/input/columns.ipp>
#endif
