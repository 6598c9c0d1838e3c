#pragma once

// Policies for each path of a grouping, and checks of what they write beyond plain lists.

#include "binning.hpp"

inline std::string on_path(const std::string& path) {
  return "fill.strategy=work_group,fill.path=" + path;
}

/// Few items then make many tiles, windows and pieces.
inline std::string in_small_groups(const std::string& path) {
  return on_path(path) +
         ",fill.work_group_size=32,pieces.work_group_size=32,pieces.items_per_work_item=3,"
         "pieces.window_bins=256,pieces.recounted_items=100,pieces.groups_per_compute_unit=5";
}

/// One segment has a third of the items, and some at both ends are in none.
inline void check_segments(const on_device& test, const std::string& policy, std::size_t size,
                           std::size_t segments, std::int32_t bins) {
  const std::vector<std::int32_t> keys = random_integers<std::int32_t>(size, bins + 1);
  std::vector<std::uint32_t> offsets = random_integers<std::uint32_t>(segments + 1, size * 2 / 3);
  std::ranges::sort(offsets);
  for (std::size_t s = segments / 2 + 1; s <= segments; ++s)
    offsets[s] += static_cast<std::uint32_t>(size / 3);
  std::vector<std::int64_t> slots(size, reference::dropped);
  for (std::size_t s = 0; s < segments; ++s) {
    for (std::size_t i = offsets[s]; i < offsets[s + 1]; ++i) {
      if (keys[i] < bins) slots[i] = static_cast<std::int64_t>(s) * bins + keys[i];
    }
  }
  const hc::dataset data = hc::dataset(test.upload(keys)).segmented(test.upload(offsets));
  auto plan = hc::plan_grouping(test.runtime, data, hc::integer(0, bins), {.policy = policy});
  check_groups(test, plan, data, reference::group(slots, segments * bins));
}

inline counts records_at(const counts& items, const std::vector<std::uint8_t>& bytes,
                         std::size_t width) {
  counts picked;
  for (const std::uint64_t item : items)
    picked.insert(picked.end(), &bytes[item * width], &bytes[item * width] + width);
  return picked;
}

/// Records of 16, 12 and 7 bytes.
inline void check_moving(const on_device& test, const std::string& policy, std::size_t size) {
  const sample_set keys = sample_set::of(random_integers<std::int32_t>(size, 1100));
  const counts items = keys.group({1000, 0, 1000}).items;
  std::vector<hc::records> given;
  for (const std::size_t width : {16, 12, 7})
    given.emplace_back(test.upload(random_integers<std::uint8_t>(size * width)), width);
  const hc::dataset data = hc::dataset(keys.upload(test.runtime)).moving(given);
  auto plan = hc::plan_grouping(test.runtime, data, hc::integer(0, 1000), {.policy = policy});
  hc::groups output = plan.make_output();
  plan.enqueue(test.queue, data, output);
  CHECK_SAME(test.integers(output.items.slice(0, items.size())), items);
  for (const hc::records& moved : output.moved) {
    const std::size_t width = moved.width();
    CHECK_SAME(test.integers(moved.values().slice(0, items.size() * width)),
               records_at(items, random_integers<std::uint8_t>(size * width), width));
  }
  const guarded unaligned(test, hc::scalar_type::uint8, 16 * size);
  output.moved.front() = {unaligned.view(), 16};
  plan.enqueue(test.queue, data, output);
  unaligned.check(records_at(items, random_integers<std::uint8_t>(16 * size), 16));
}
