#pragma once

// What the public headers ask of a caller's range. <ranges> would add a twentieth to the time that
// the caller takes to compile.

#include <concepts>
#include <iterator>
#include <utility>

#include <histocl/scalar_type.hpp>

namespace histocl::detail {

template <class Range>
using iterator_of = decltype(std::ranges::begin(std::declval<const Range&>()));

template <class Range>
using element_of = std::iter_value_t<iterator_of<Range>>;

template <class Range>
concept scalar_range = scalar<element_of<Range>> && requires(const Range& values) {
  { std::ranges::end(values) } -> std::same_as<iterator_of<Range>>;
};

template <class Range>
concept scalar_array = scalar<element_of<Range>> && std::contiguous_iterator<iterator_of<Range>>;

}  // namespace histocl::detail
