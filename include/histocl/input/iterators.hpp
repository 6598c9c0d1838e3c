#pragma once

// Reads through Boost.Compute's iterator adaptors. Streaming them into a meta_kernel would compile
// their offsets in, cut to 32 bits, so they are taken apart here.

#include <iterator>
#include <optional>
#include <string>

#include <histocl/detail/input/fragment_writer.hpp>

#include <boost/compute/iterator/constant_iterator.hpp>
#include <boost/compute/iterator/counting_iterator.hpp>
#include <boost/compute/iterator/permutation_iterator.hpp>
#include <boost/compute/iterator/strided_iterator.hpp>
#include <boost/compute/iterator/transform_iterator.hpp>
#include <boost/compute/iterator/zip_iterator.hpp>

namespace histocl {

template <class Iterator>
concept device_iterator = compute::is_device_iterator<Iterator>::value;

namespace detail {

template <class Iterator>
using value_of = typename std::iterator_traits<Iterator>::value_type;

/// An index in OpenCL C. It stays below `reach`, where the host can know that.
struct subscript {
  std::string code;
  std::optional<std::size_t> reach;
};

class iterator_reader {
 public:
  explicit iterator_reader(fragment_writer& writer) : writer_(writer) {}

  /// The code for `first[index]`.
  template <class Iterator>
  typed_code<value_of<Iterator>> element(const Iterator& first, const subscript& index) {
    writer_.declare<value_of<Iterator>>();
    return read(first, index);
  }

 private:
  template <class T>
  std::string read(const compute::buffer_iterator<T>& first, const subscript& index) {
    const region whole = whole_buffer(first.get_buffer().get());
    const std::size_t size = whole.bytes / sizeof(T);
    const std::size_t skipped = (std::min)(first.get_index(), size);
    const std::size_t needed = index.reach.value_or(1);
    if (needed > size - skipped) {
      throw argument_error(concat("input: ", needed, " elements from position ", first.get_index(),
                                  " end past the buffer's ", size));
    }
    const std::uint64_t reach = index.reach.value_or(size - skipped);
    const std::string buffer =
        writer_.capture_buffer<T>(whole.part(skipped * sizeof(T), reach * sizeof(T)));
    if (index.reach) return concat(buffer, "[", index.code, "]");
    return concat(buffer, "[histocl_checked_index(", index.code, ", ", writer_.capture(reach),
                  ", histocl_status)]");
  }

  // The adaptors show their private parts only in the result of operator[].
  template <class Base, class Function>
  std::string read(const compute::transform_iterator<Base, Function>& first,
                   const subscript& index) {
    return writer_.call(first[0].m_transform_expr, element(first.base(), index));
  }

  template <class Values, class Indices>
  std::string read(const compute::permutation_iterator<Values, Indices>& first,
                   const subscript& index) {
    return read(first.base(), {element(first[0].m_index_iter, index).name(), std::nullopt});
  }

  template <class Base>
  std::string read(const compute::strided_iterator<Base>& first, const subscript& index) {
    const auto stride = static_cast<std::uint64_t>(first[0].m_stride);
    subscript scaled{concat("(", index.code, " * ", writer_.capture(stride), ")"), index.reach};
    if (index.reach > 0U) scaled.reach = (*index.reach - 1) * stride + 1;
    return read(first.base(), scaled);
  }

  template <class Tuple>
  std::string read(const compute::zip_iterator<Tuple>& first, const subscript& index) {
    const std::string members = read_each(first.get_iterator_tuple(), index);
    return concat("((", writer_.declare<value_of<compute::zip_iterator<Tuple>>>(), "){", members,
                  "})");
  }

  template <class T>
  std::string read(const compute::counting_iterator<T>& first, const subscript& index) {
    return concat("((", writer_.declare<T>(), ")(", writer_.capture(first[0].m_init), " + ",
                  index.code, "))");
  }

  template <class T>
  std::string read(const compute::constant_iterator<T>& first, const subscript& /*index*/) {
    return writer_.capture(first[0].value());
  }

  template <class Tuple>
  std::string read_each(const Tuple& iterators, const subscript& index) {
    std::string text = element(iterators.get_head(), index).name();
    if constexpr (boost::tuples::length<Tuple>::value > 1) {
      text += concat(", ", read_each(iterators.get_tail(), index));
    }
    return text;
  }

  fragment_writer& writer_;
};

/// `function(first[i])` for `i` below `size`.
template <class Iterator, class Function>
fragment transformed_element(const Iterator& first, std::size_t size, const Function& function) {
  fragment_writer writer;
  std::string code = writer.call(function, iterator_reader(writer).element(first, {"i", size}));
  return std::move(writer).finish(std::move(code));
}

}  // namespace detail
}  // namespace histocl
