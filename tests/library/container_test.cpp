#include <set>

#include "support/user_program.hpp"

namespace {

constexpr const char* segment_kernels = R"(
uint key_of(const hits_axes_t* axes, __global const ulong* offsets, SAMPLE x, uint i) {
  uint segment = 0;
  while (offsets[segment + 1] <= i) ++segment;
  return hits_key(axes, segment, hits_bin_of(axes, x));
}

__kernel void visit(HITS_AXES_PARAMETERS, HITS_PARAMETERS(all), __global const SAMPLE* values,
                    __global const ulong* offsets, uint fills) {
  const hits_axes_t axes = HITS_AXES;
  const uint i = get_global_id(0);
  if (i >= offsets[10]) return;
  if (fills) {
    hits_global_fill(HITS_GLOBAL(all), key_of(&axes, offsets, values[i], i), i);
  } else {
    hits_global_count(HITS_GLOBAL(all), key_of(&axes, offsets, values[i], i));
  }
}

__kernel void measure(HITS_AXES_PARAMETERS, HITS_PARAMETERS(all), __global uint* found) {
  const hits_axes_t axes = HITS_AXES;
  const uint k = get_global_id(0);
  if (k >= 11) return;
  found[2 * k] = hits_global_histogram_begin(HITS_GLOBAL(all), &axes, k);
  found[2 * k + 1] = hits_global_histogram_size(HITS_GLOBAL(all), &axes, k);
})";

constexpr const char* local_kernels = R"(
__kernel void sort_locally(NEAR_AXES_PARAMETERS, NEAR_PARAMETERS(total), __global const short* values,
                           uint size, __global uint* offsets, __global ushort* items, __global uint* status) {
  __local near_storage_t storage, half_storage;
  __local uint scratch[2 * 64];
  const near_axes_t axes = NEAR_AXES;
  const near_local_t c = near_local(&storage), half_of = near_local(&half_storage);
  const uint me = get_local_id(1) * get_local_size(0) + get_local_id(0), all = get_local_size(0) * get_local_size(1);

  near_local_zero(c);
  near_local_zero(half_of);
  for (uint i = me; i < size; i += all) near_local_count(i % 2 ? c : half_of, near_bin_of(&axes, values[i]));
  near_local_add_to_local(half_of, c);
  near_local_add_to_global(c, NEAR_GLOBAL(total));
  near_local_finalize(c, scratch);
  for (uint i = me; i < size; i += all) near_local_fill(c, near_bin_of(&axes, values[i]), i);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint key = me; key <= NEAR_LOCAL_KEYS; key += all) offsets[key] = near_local_begin(c, key);
  for (uint k = me; k < near_local_total(c); k += all) items[k] = c.items[k];
  if (me == 0) *status = *c.status;
})";

constexpr const char* key_kernels = R"(
__kernel void count_keys(MAP_PARAMETERS(map), __global const uint* keys, uint size) {
  if (get_global_id(0) < size) map_global_count(MAP_GLOBAL(map), keys[get_global_id(0)]);
}

__kernel void fill_keys(MAP_PARAMETERS(map), __global const uint* keys, uint size) {
  if (get_global_id(0) < size) map_global_fill(MAP_GLOBAL(map), keys[get_global_id(0)], get_global_id(0));
}

// List i is i % 5 times the value i.
#define APPEND(space, c, i)                              \
  {                                                      \
    const map_item_t list[4] = {i, i, i, i};             \
    keys[i] = map_##space##_append(c, list, i % 5);      \
  }

__kernel void append(MAP_PARAMETERS(map), __global uint* keys, uint size) {
  const uint i = get_global_id(0);
  if (i < size) APPEND(global, MAP_GLOBAL(map), i)
}

// More is asked for than 32 bits can count.
__kernel void insist(MAP_PARAMETERS(map), __global uint* keys) {
  if (get_global_id(0) > 0) return;
  for (uint k = 0; k < 5000; ++k) keys[0] += map_global_reserve(MAP_GLOBAL(map), 1 << 20).key != MAP_NO_KEY;
  keys[1] = map_global_appended(MAP_GLOBAL(map));
}

__kernel void append_in_one_group(MAP_PARAMETERS(map), __global uint* keys, uint size) {
  __local map_storage_t storage;
  __local uint scratch[2 * 32];
  const map_local_t c = map_local(&storage);
  const map_global_t copy = MAP_GLOBAL(map);
  map_local_zero(c);
  map_global_zero(copy);
  for (uint i = get_local_id(0); i < size; i += 32) APPEND(local, c, i)
  map_local_finalize_bulk(c, scratch);
  map_local_add_to_global(c, copy);
  map_global_finalize(copy, scratch);
  for (uint key = get_local_id(0); key < map_local_appended(c); key += 32) {
    for (uint k = map_local_begin(c, key); k < map_local_end(c, key); ++k) map_global_fill(copy, key, c.items[k]);
  }
  if (get_local_id(0) == 0 && *c.status) atomic_or(copy.status, *c.status);
})";

}  // namespace

TEST_CASE_METHOD(on_device, "ten uneven segments in 128 bins, by a plan and by the user's kernels",
                 "[containers]") {
  const auto check = [&]<class T>(const std::vector<T>& values, const char* sample) {
    CAPTURE(sample, values.size());
    const counts offsets = ten_segments(values.size());
    const item_lists expected = by_top_bits(values, offsets, 128, 8 * sizeof(T));
    const hc::view samples = upload(values);
    const hc::view starts = upload(offsets);

    const hc::dataset data = hc::dataset(samples).segmented(starts);
    auto grouping =
        hc::plan_grouping(runtime, data, hc::top_bits(128), {.item_type = hc::scalar_type::uint16});
    const hc::groups grouped = grouping.make_output();
    grouping.enqueue(queue, data, grouped);
    CHECK(lists_in(*this, grouped.offsets, grouped.items) == expected);

    const hc::kernel_library hits(runtime, "hits",
                                  {{hc::top_bits(128)}, {samples.type()}, hc::scalar_type::uint16});
    user_program program(*this, hits.source() + segment_kernels, std::string("-DSAMPLE=") + sample);
    auto plan = hc::plan_container(runtime, {1280, values.size(), hc::scalar_type::uint16});
    const hc::container all = plan.make_output();
    for (int frame = 0; frame < 2; ++frame) {
      plan.zero(queue, all);
      program.run("visit", values.size(), hits, in(hits, all), samples, starts, 0U);
      plan.finalize(queue, all);
      program.run("visit", values.size(), hits, in(hits, all), samples, starts, 1U);
      CHECK(lists_in(*this, all.offsets, all.items) == expected);
      CHECK(integers(all.status) == counts{0});
    }

    counts extents;
    for (std::size_t k = 0; k <= 10; ++k)
      extents.insert(extents.end(),
                     {offsets[k], offsets[std::min<std::size_t>(k + 1, 10)] - offsets[k]});
    const hc::view found = upload(std::vector<std::uint32_t>(22));
    program.run("measure", 11, hits, in(hits, grouped), found);
    CHECK(integers(found) == extents);
  };
  check(with_hot_quarter<std::int8_t>(3000), "char");
  check(with_hot_quarter<std::int16_t>(3000), "short");
  check(std::vector<std::int16_t>(), "short");
}

TEST_CASE_METHOD(on_device, "a container in local memory, with 156 bins of 9 bits",
                 "[containers]") {
  const hc::kernel_library near(runtime, "near",
                                {.axes = {hc::top_bits(156, 9)},
                                 .sample_types = {hc::scalar_type::int16},
                                 .item_type = hc::scalar_type::uint16,
                                 .local_keys = 156,
                                 .local_capacity = 1000});
  user_program program(*this, near.source() + local_kernels);
  auto plan = hc::plan_container(runtime, {156, 5000, hc::scalar_type::uint16});
  const hc::container total = plan.make_output();
  const hc::view offsets = upload(std::vector<std::uint32_t>(157));
  const hc::view items = upload(std::vector<std::uint16_t>(1000));
  const hc::view status = upload<std::uint32_t>({9});
  for (const std::uint32_t size : {1200, 0, 3000}) {
    CAPTURE(size);
    const std::vector<std::int16_t> values = with_hot_quarter<std::int16_t>(size);
    const item_lists expected = by_top_bits(values, {0, size}, 156, 9);
    plan.zero(queue, total);
    program.run("sort_locally", {1, 1, 1}, {12, 5, 1}, near, in(near, total), upload(values), size,
                offsets, items, status);
    plan.finalize(queue, total);

    const item_lists found = lists_in(*this, offsets, items);
    const counts all_offsets = integers(total.offsets);
    for (std::size_t bin = 0; bin < 156; ++bin) {
      CHECK(all_offsets[bin + 1] - all_offsets[bin] == expected[bin].size());
      CHECK(std::ranges::includes(expected[bin], found[bin]));
    }
    CHECK((found == expected) == (size < 3000));
    CHECK(integers(offsets).back() == std::min<std::uint64_t>(all_offsets.back(), 1000));
    CHECK(integers(status) == counts{size < 3000 ? 0 : hc::status::container_full});
  }
}

TEST_CASE_METHOD(on_device, "overfilling sets the status and stays in bounds", "[containers]") {
  const hc::kernel_library map(runtime, "map", {.local_keys = 1, .local_capacity = 1});
  user_program program(*this, map.source() + key_kernels);
  auto plan = hc::plan_container(runtime, {.keys = 3, .capacity = 4});
  const auto fill = [&](const std::vector<std::uint32_t>& counted,
                        const std::vector<std::uint32_t>& filled) {
    const guarded items(*this, hc::scalar_type::uint32, 4);
    hc::container target = plan.make_output();
    target.items = items.view();
    plan.zero(queue, target);
    program.run("count_keys", 9, in(map, target), upload(counted),
                static_cast<cl_uint>(counted.size()));
    plan.finalize(queue, target);
    program.run("fill_keys", 9, in(map, target), upload(filled),
                static_cast<cl_uint>(filled.size()));
    const counts offsets = integers(target.offsets);
    const counts written = integers(target.items.slice(0, offsets.back()));
    items.check(written);
    for (std::size_t key = 0; key < 3; ++key) {
      for (std::uint64_t k = offsets[key]; k < offsets[key + 1]; ++k)
        CHECK(filled.at(written[k]) == key);
    }
    return std::pair(offsets, integers(target.status).front());
  };
  using outcome = std::pair<counts, std::uint64_t>;
  CHECK(fill({2, 0, 2, ~0U}, {2, 0, 2, ~0U}) == outcome{{0, 1, 1, 3}, 0});
  CHECK(fill({0, 0, 1, 1, 1, 2}, {0, 0, 1, 1, 1, 2}) ==
        outcome{{0, 2, 4, 4}, hc::status::container_full});
  CHECK(fill({0, 2}, {0, 0, 1, 2, 2, 2}) == outcome{{0, 1, 1, 2}, hc::status::container_full});
  CHECK(fill({3, 1}, {3, 1}) == outcome{{0, 0, 1, 1}, hc::status::index_out_of_range});
}

TEST_CASE_METHOD(on_device, "a bulk fill gives each list a key", "[containers]") {
  const std::string policy = GENERATE("", "atomics64=off");
  const hc::kernel_library map(runtime, "map",
                               {.item_type = hc::scalar_type::uint16,
                                .local_keys = 300,
                                .local_capacity = 601,
                                .local_is_bulk = true,
                                .policy = policy});
  user_program program(*this, map.source() + key_kernels);
  auto plan = hc::plan_container(runtime, {.keys = 300,
                                           .capacity = 601,
                                           .item_type = hc::scalar_type::uint16,
                                           .is_bulk = true,
                                           .policy = policy});
  const hc::container target = plan.make_output();
  for (const bool is_local : {false, true}) {
    for (const std::uint32_t size : {300, 0, 77, 900}) {
      CAPTURE(policy, is_local, size);
      const hc::view keys = upload(std::vector<std::uint32_t>(size));
      if (is_local) {
        program.run("append_in_one_group", 0, in(map, target), keys, size);
      } else {
        plan.zero(queue, target);
        program.run("append", size, in(map, target), keys, size);
        plan.finalize(queue, target);
      }
      item_lists expected(300);
      std::set<std::uint64_t> given;
      for (std::uint64_t i = 0; const std::uint64_t key : integers(keys)) {
        if (key != 0xffffffff) expected.at(key).assign(i % 5, i);
        CHECK((key == 0xffffffff ? size > 300 : given.insert(key).second));
        ++i;
      }
      CHECK(lists_in(*this, target.offsets, target.items) == expected);
      CHECK(given.size() >= std::min(size, 150U));
      CHECK(integers(target.status) == counts{size > 300 ? hc::status::container_full : 0});
    }
  }
}

TEST_CASE_METHOD(on_device, "a full container stays full", "[containers]") {
  const std::string policy = GENERATE("", "atomics64=off");
  const hc::kernel_library map(runtime, "map",
                               {.item_type = hc::scalar_type::uint8,
                                .local_keys = 1,
                                .local_capacity = 1,
                                .policy = policy});
  auto plan = hc::plan_container(runtime, {.keys = 9000,
                                           .capacity = 3 << 19,
                                           .item_type = hc::scalar_type::uint8,
                                           .is_bulk = true,
                                           .policy = policy});
  const hc::container target = plan.make_output();
  const hc::view keys = upload<std::uint32_t>({0, 0});
  plan.zero(queue, target);
  user_program(*this, map.source() + key_kernels).run("insist", 0, in(map, target), keys);
  CHECK(integers(keys) == counts{1, 1});
}

TEST_CASE_METHOD(on_device, "long lists from many work-items take only the room there is",
                 "[containers]") {
  const std::string policy = GENERATE("", "atomics64=off");
  const hc::kernel_library map(runtime, "map", {.policy = policy});
  auto plan = hc::plan_container(
      runtime, {.keys = 9000, .capacity = 3 << 19, .is_bulk = true, .policy = policy});
  const hc::container target = plan.make_output();
  const hc::view starts = upload(std::vector<std::uint32_t>(4));
  plan.zero(queue, target);
  user_program(*this, map.source() + R"(
    __kernel void crowd(MAP_PARAMETERS(c), __global uint* starts) {
      const map_list_t list = map_global_reserve(MAP_GLOBAL(c), 1 << 19);
      if (list.key != MAP_NO_KEY) atomic_inc(starts + min(list.start >> 19, 3u));
    })")
      .run("crowd", 20000, in(map, target), starts);
  CHECK(integers(starts) == counts{1, 1, 1, 0});
}

TEST_CASE_METHOD(on_device, "a container that doesn't fit is refused", "[containers]") {
  using refusal = hc::argument_error;
  const hc::kernel_library map(runtime, "map");
  auto plan = hc::plan_container(runtime, {.keys = 3, .capacity = 4});
  const hc::container good = plan.make_output();
  const hc::view words = upload(std::vector<std::uint32_t>(20));
  CHECK_REFUSED(refusal, "1 to 1073741823 keys", hc::plan_container(runtime, {.capacity = 4}));
  CHECK_REFUSED(refusal, "offsets must have 4 items, not 20",
                plan.zero(queue, {words, good.items, good.work}));
  CHECK_REFUSED(refusal, "multiple of 8 bytes",
                plan.finalize(queue, {good.offsets, good.items, words.slice(1, 10)}));
  CHECK_REFUSED(refusal, "work must hold at least 6 of uint32, not 5",
                map.set_container(nullptr, 0, {good.offsets, good.items, words.slice(0, 5)}));
  CHECK_REFUSED(refusal, "items must hold at least 0 of uint32, not 1 of float32",
                map.set_container(nullptr, 0, {good.offsets, upload<float>({1})}));
  CHECK_REFUSED(refusal, "has no axes", map.set_axes(nullptr, 0));
}

TEST_CASE_METHOD(on_device, "a local container beyond the device is refused", "[containers]") {
  const std::size_t bytes = device.local_memory_size();
  const auto with_capacity = [&](std::size_t capacity) {
    return hc::kernel_library(runtime, "map", {.local_keys = 3, .local_capacity = capacity});
  };
  // Beside the values there are 6 words of work, 4 offsets and the status.
  const std::size_t most = bytes / 4 - 11;
  CHECK_REFUSED(hc::unsupported_error, "bytes of local memory", with_capacity(most + 1));
  const hc::view size = upload<std::uint32_t>({0});
  user_program(*this, with_capacity(most).source() + R"(
    __kernel void measure(__global uint* size) {
      if (get_global_id(0) == 0) *size = sizeof(map_storage_t);
    })")
      .run("measure", 1, size);
  CHECK(integers(size) == counts{bytes});
}
