#pragma once

#include <bit>
#include <utility>

#include <histocl/detail/library/source.hpp>

namespace histocl {

HISTOCL_INLINE work_group_library::work_group_library(const runtime& owner, std::string name,
                                                      const work_group_options& options) {
  using enum scalar_type;
  const scalar_type type = options.counter_type;
  if (type != int32 && type != uint32 && type != uint64 && type != float32) {
    throw argument_error(
        detail::concat("counter_type (", type, ") must be int32, uint32, uint64 or float32"));
  }
  const auto require_range = [](const char* option, std::size_t value, std::size_t most) {
    if (value < 1 || value > most)
      throw argument_error(detail::concat(option, " (", value, ") must be from 1 to ", most));
  };
  require_range("bins", options.bins, std::size_t{1} << 28);
  require_range("items_per_work_item", options.items_per_work_item, 1024);
  require_range("max_work_group_size", options.max_work_group_size, 65536);

  const detail::resolver choices(options.policy, detail::limits_of(owner));
  const detail::device_limits& limits = choices.limits();
  const bool sorts = options.algorithm == histogram_algorithm::sorting;
  const bool votes = options.algorithm == histogram_algorithm::ballots &&
                     limits.sub_groups != detail::sub_group_kind::none;
  const std::size_t sorted_items =
      std::bit_ceil(options.items_per_work_item * options.max_work_group_size);
  if (sorts) choices.require_local_memory("sorting", 4 * sorted_items);
  if (votes) build_options_ = limits.sub_group_options;

  detail::program_builder builder(limits, {}, "lib_");
  builder.set("lib_counter_t", detail::opencl_name(type));
  builder.set("LIB_BINS", options.bins);
  builder.set("LIB_ITEMS", options.items_per_work_item);
  builder.set("COUNTER_IS_FLOAT", type == float32);
  builder.set("BIN_BITS", std::bit_width(options.bins));
  builder.set("SORTED_ITEMS", sorted_items);
  builder.set("SORTS", sorts);
  builder.set_teams({limits.sub_groups == detail::sub_group_kind::ptx ? 32U : 64U, 1, votes});
  detail::add_group_scan(builder, detail::opencl_name(type), "((a) + (b))");
  source_ = detail::library_source(std::move(builder), "work_group_library.cl",
                                   detail::checked_library_name(std::move(name)));
}

}  // namespace histocl
