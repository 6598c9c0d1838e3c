#pragma once

// Kernels as a user would write them, and checks of the containers that they fill.

#include "expected.hpp"

class user_program {
 public:
  user_program(on_device& test, const std::string& source, const std::string& options = {})
      : test_(test), program_(compute::program::create_with_source(source, test.context)) {
    try {
      program_.build("-Werror " + options);
    } catch (const compute::opencl_error&) {
      FAIL(program_.build_log());
    }
  }

  /// A library stands for its axes, a pair with a container for that, and a view for its buffer.
  template <class... Arguments>
  void run(const char* name, std::array<std::size_t, 3> groups, std::array<std::size_t, 3> local,
           const Arguments&... arguments) {
    compute::kernel kernel(program_, name);
    cl_uint index = 0;
    (set(kernel, index, arguments), ...);
    const std::array global = {groups[0] * local[0], groups[1] * local[1], groups[2] * local[2]};
    test_.queue.enqueue_nd_range_kernel(kernel, 3, nullptr, global.data(), local.data());
  }

  /// One work-item for each of `items`, and some more.
  template <class... Arguments>
  void run(const char* name, std::size_t items, const Arguments&... arguments) {
    run(name, {items / 32 + 1, 1, 1}, {32, 1, 1}, arguments...);
  }

 private:
  template <class Argument>
  static void set(compute::kernel& kernel, cl_uint& index, const Argument& argument) {
    if constexpr (std::is_same_v<Argument, hc::kernel_library>) {
      index = argument.set_axes(kernel, index);
    } else if constexpr (std::is_same_v<Argument, hc::view>) {
      kernel.set_arg(index++, argument.buffer());
    } else if constexpr (std::is_arithmetic_v<Argument>) {
      kernel.set_arg(index++, argument);
    } else {
      index = argument.first->set_container(kernel, index, argument.second);
    }
  }

  on_device& test_;
  compute::program program_;
};

inline auto in(const hc::kernel_library& library, const hc::container& target) {
  return std::pair(&library, target);
}

using item_lists = std::vector<std::vector<std::uint64_t>>;

/// Each key's values, in ascending order.
inline item_lists lists_in(const on_device& test, const hc::view& offsets, const hc::view& items) {
  const counts starts = test.integers(offsets);
  const counts values = test.integers(items);
  item_lists lists;
  for (std::size_t key = 0; key + 1 < starts.size(); ++key) {
    REQUIRE((starts[key] <= starts[key + 1] && starts[key + 1] <= values.size()));
    std::ranges::sort(
        lists.emplace_back(values.begin() + starts[key], values.begin() + starts[key + 1]));
  }
  return lists;
}

/// Very uneven, with an empty one.
inline counts ten_segments(std::size_t size) {
  counts offsets = {0, 1, 1, 3, 40, 300, 310, 950, 951, 990, 1000};
  for (std::uint64_t& offset : offsets) offset = offset * size / 1000;
  return offsets;
}

/// Random, with a quarter of them alike.
template <class T>
std::vector<T> with_hot_quarter(std::size_t size) {
  std::vector<T> values = random_integers<T>(size);
  for (std::size_t i = 0; i < size; i += 4) values[i] = 17;
  return values;
}

/// The items of each of `bins` leading bits of `bits`, in each segment.
template <class T>
item_lists by_top_bits(const std::vector<T>& values, const counts& offsets, std::size_t bins,
                       int bits) {
  item_lists lists((offsets.size() - 1) * bins);
  const int shift = bits - static_cast<int>(std::bit_width(bins - 1));
  for (std::size_t segment = 0; segment + 1 < offsets.size(); ++segment) {
    for (std::uint64_t i = offsets[segment]; i < offsets[segment + 1]; ++i) {
      const std::size_t bin =
          static_cast<std::size_t>(values[i]) % (std::size_t{1} << bits) >> shift;
      if (bin < bins) lists[segment * bins + bin].push_back(i);
    }
  }
  return lists;
}
