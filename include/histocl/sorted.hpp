#pragma once

// Histograms of sorted samples on the host, at compile time too. This header needs no OpenCL.

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <histocl/error.hpp>
#include <histocl/number.hpp>

namespace histocl {

/// For each of the non-decreasing `edges`, how many of the ascending `samples` are below it, in
/// O(edges * log samples). They are compared as real numbers, and any NaN comes last.
template <scalar Sample, std::size_t Samples, scalar Edge, std::size_t Edges>
constexpr std::array<std::size_t, Edges> sorted_offsets(const std::array<Sample, Samples>& samples,
                                                        const std::array<Edge, Edges>& edges) {
  static_assert(Edges >= 2, "there must be at least 2 edges");
  std::array<std::size_t, Edges> offsets{};
  for (std::size_t k = 0; k < Edges; ++k) {
    if (k > 0 && !(number(edges[k - 1]) <= edges[k])) {
      throw argument_error("sorted_offsets: the edges must not decrease");
    }
    const auto is_below = [&](Sample x) { return number(x) < edges[k]; };
    offsets[k] = std::partition_point(samples.begin(), samples.end(), is_below) - samples.begin();
  }
  return offsets;
}

/// The samples in each bin. Those outside the edges are dropped.
template <scalar Sample, std::size_t Samples, scalar Edge, std::size_t Edges>
constexpr std::array<std::size_t, Edges - 1> sorted_counts(
    const std::array<Sample, Samples>& samples, const std::array<Edge, Edges>& edges) {
  const std::array<std::size_t, Edges> offsets = sorted_offsets(samples, edges);
  std::array<std::size_t, Edges - 1> counts{};
  for (std::size_t k = 0; k < counts.size(); ++k) counts[k] = offsets[k + 1] - offsets[k];
  return counts;
}

template <class T, T... Values>
constexpr std::array<T, sizeof...(Values)> as_array(
    std::integer_sequence<T, Values...> /*values*/) {
  return {Values...};
}

namespace detail {

template <auto Array, std::size_t... Indices>
constexpr auto sequence_of(std::index_sequence<Indices...> /*indices*/) {
  return std::integer_sequence<typename decltype(Array)::value_type, Array[Indices]...>{};
}

template <class Sample, Sample... Samples>
constexpr auto ascending() {
  constexpr std::array<Sample, sizeof...(Samples)> samples = {Samples...};
  static_assert(std::is_sorted(samples.begin(), samples.end()), "the samples must ascend");
  return samples;
}

}  // namespace detail

/// The `std::integer_sequence` of a constant `std::array`.
template <auto Array>
constexpr auto as_sequence() {
  return detail::sequence_of<Array>(std::make_index_sequence<Array.size()>{});
}

/// `function(0)` to `function(Size - 1)`.
template <std::size_t Size, class Function>
constexpr auto generate_array(Function function) {
  std::array<std::invoke_result_t<Function, std::size_t>, Size> values{};
  for (std::size_t k = 0; k < Size; ++k) values[k] = function(k);
  return values;
}

/// The same as a `std::integer_sequence`, from a function object with no state, such as a lambda.
template <std::size_t Size, class Function>
constexpr auto generate_sequence(Function /*function*/) {
  return as_sequence<generate_array<Size>(Function{})>();
}

template <class Sample, Sample... Samples, class Edge, Edge... Edges>
constexpr auto sorted_offsets(std::integer_sequence<Sample, Samples...> /*samples*/,
                              std::integer_sequence<Edge, Edges...> /*edges*/) {
  return as_sequence<sorted_offsets(detail::ascending<Sample, Samples...>(),
                                    std::array<Edge, sizeof...(Edges)>{Edges...})>();
}

template <class Sample, Sample... Samples, class Edge, Edge... Edges>
constexpr auto sorted_counts(std::integer_sequence<Sample, Samples...> /*samples*/,
                             std::integer_sequence<Edge, Edges...> /*edges*/) {
  return as_sequence<sorted_counts(detail::ascending<Sample, Samples...>(),
                                   std::array<Edge, sizeof...(Edges)>{Edges...})>();
}

}  // namespace histocl
