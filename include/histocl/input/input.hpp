#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include <histocl/input/expression.hpp>
#include <histocl/input/iterators.hpp>
#include <histocl/input/view.hpp>

#include <boost/compute/functional/identity.hpp>

namespace histocl {

namespace detail {

struct input_state {
  scalar_type type;
  std::size_t size;
  /// Sample number `i`.
  fragment element;
  /// Set, in place of `element`, where the samples are a view.
  std::optional<view> stored = {};
  /// Set where the device holds the number of samples.
  std::optional<view> length = {};
};

/// The code for `elements[index]`, with the arguments that it needs added under `name`.
std::string read_view(const view& elements, const std::string& name, std::string index,
                      argument_list& arguments);

view checked_length(const view& length);

template <class Iterator>
input_state iterator_input(const Iterator& first, const Iterator& last) {
  using value_type = value_of<Iterator>;
  static_assert(scalar<value_type>, "samples are scalars: wrap this in a transform_iterator");
  if constexpr (std::is_same_v<Iterator, compute::buffer_iterator<value_type>>) {
    const view samples(first, last);
    return {samples.type(), samples.size(), {}, samples};
  } else {
    const std::size_t size = range_size(first, last);
    return {scalar_type_of<value_type>, size,
            transformed_element(first, size, compute::identity<value_type>())};
  }
}

}  // namespace detail

/// Where samples come from. Whatever its kind, an input is compiled into the kernel that reads it,
/// and no copy is made.
class input {
 public:
  input(const view& samples);

  template <scalar T, class Allocator>
  input(const compute::vector<T, Allocator>& samples) : input(view(samples)) {}

  /// Buffer iterators, or any nesting of Boost.Compute's adaptors that gives scalars.
  template <device_iterator Iterator>
  input(const Iterator& first, const Iterator& last)
      : state_(detail::iterator_input(first, last)) {}

  /// `size` samples, each the value of `code` for the item number `i`, converted to `type`.
  input(const expression& code, scalar_type type, std::size_t size);

  scalar_type type() const { return state_.type; }

  /// The number of samples, or its upper bound under `with_length`.
  std::size_t size() const { return state_.size; }

  /// The first `length[0]` samples, where `length` is one integer on the device.
  input with_length(const view& length) const;

 private:
  friend struct detail::access;
  explicit input(detail::input_state state) : state_(std::move(state)) {}

  detail::input_state state_;
};

/// The samples `values[indices[i]]`.
input indexed(const view& values, const view& indices);

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/input/input.ipp>
#endif
