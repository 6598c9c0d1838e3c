#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include <histocl/detail/stages/library_source.hpp>

namespace histocl {

enum class histogram_algorithm : std::uint8_t {
  atomics,
  /// The lanes of a sub-group that share a bin add once. Without sub-groups it is `atomics`.
  ballots,
  /// The items are sorted first, so the time doesn't depend on how they are spread.
  sorting
};

struct work_group_options {
  std::size_t bins = 1;
  std::size_t items_per_work_item = 1;
  /// The work-items of the largest group, over all its dimensions.
  std::size_t max_work_group_size = 256;
  /// `int32`, `uint32`, `uint64` or `float32`: of the counters, and of the scan.
  scalar_type counter_type = scalar_type::uint32;
  histogram_algorithm algorithm = histogram_algorithm::atomics;
  histocl::policy policy = {};
};

/// OpenCL C for the user's own kernels: a histogram and a scan by one work-group of any shape.
/// Everything in it starts with its name, so several can share a program.
class work_group_library {
 public:
  work_group_library(const runtime& owner, std::string name, const work_group_options& options) {
    using enum scalar_type;
    const scalar_type type = options.counter_type;
    if (type != int32 && type != uint32 && type != uint64 && type != float32) {
      throw argument_error(
          detail::concat("counter_type (", type, ") must be int32, uint32, uint64 or float32"));
    }
    require_range("bins", options.bins, std::size_t{1} << 28);
    require_range("items_per_work_item", options.items_per_work_item, 1024);
    require_range("max_work_group_size", options.max_work_group_size, 65536);

    const detail::resolver choices(options.policy, detail::limits_of(owner));
    const detail::device_limits& limits = choices.limits();
    const bool sorts = options.algorithm == histogram_algorithm::sorting;
    const bool votes = options.algorithm == histogram_algorithm::ballots;
    const std::size_t sorted_items =
        std::bit_ceil(options.items_per_work_item * options.max_work_group_size);
    if (sorts) choices.require_local_memory("sorting", 4 * sorted_items);
    if (votes && limits.has_sub_groups && !limits.has_inline_ptx)
      build_options_ = limits.sub_group_options;

    detail::program_builder builder(limits, {}, "lib_");
    builder.set("lib_counter_t", detail::opencl_name(type));
    builder.set("LIB_BINS", options.bins);
    builder.set("LIB_ITEMS", options.items_per_work_item);
    builder.set("COUNTER_IS_FLOAT", type == float32);
    builder.set("BIN_BITS", std::bit_width(options.bins));
    builder.set("SORTED_ITEMS", sorted_items);
    builder.set("USES_BALLOTS", votes);
    builder.set("SORTS", sorts);
    if (votes) builder.set("HAS_SUB_GROUPS", limits.has_sub_groups);
    detail::add_group_scan(builder, detail::opencl_name(type), "((a) + (b))");
    source_ = detail::library_source(std::move(builder), "work_group_library.cl",
                                     detail::checked_library_name(std::move(name)));
  }

  /// To stand before the user's own source.
  const std::string& source() const { return source_; }

  /// What `ballots` needs among the program's options on this device; often nothing.
  const std::string& build_options() const { return build_options_; }

 private:
  static void require_range(const char* name, std::size_t value, std::size_t most) {
    if (value < 1 || value > most)
      throw argument_error(detail::concat(name, " (", value, ") must be from 1 to ", most));
  }

  std::string source_, build_options_;
};

}  // namespace histocl
