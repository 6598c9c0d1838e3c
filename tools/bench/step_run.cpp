#include <bench/step_run.hpp>

#include <stdexcept>

namespace histocl::bench {
namespace {

constexpr const char* plain_tiles_source = R"(
__kernel void count(__global const uchar* pixels, __global uint* counts, uint side) {
  const uint x = get_global_id(0), y = get_global_id(1), width = get_global_size(0);
  atomic_inc(counts + (y / side * (width / side) + x / side) * 256 + pixels[y * width + x]);
})";

/// A job on the device, and histocl's way to do it.
class step_trials {
 public:
  step_trials(contender& device, const step_job& task)
      : device_(device), owner_(device.owner()), task_(task) {}

  trial of(const policy& chosen) {
    switch (task_.shape.kind) {
      case step::sort:
        return sorting(chosen);
      case step::segment_scan:
        return scanning(chosen);
      case step::quantiles:
        return ranking(chosen);
      case step::distinct:
        return counting_keys(chosen);
      case step::tiles:
        return counting_tiles(chosen);
      default:
        return listing_boxes(chosen);
    }
  }

  trial plain_tiles() {
    const view counts = allocate(owner_, scalar_type::uint32, 256 * detail::segments_of(tiles()));
    compute::kernel count(compute::program::build_with_source(plain_tiles_source, owner_.context()),
                          "count");
    count.set_args(device_.data().buffer(), counts.buffer(),
                   static_cast<cl_uint>(task_.shape.number));
    return judged(
        [=, this] {
          const cl_uint zero = 0;
          const std::array<std::size_t, 2> pixels = {image_width, task_.items / image_width};
          device_.queue().enqueue_fill_buffer(counts.buffer(), &zero, sizeof zero, 0,
                                              4 * counts.size());
          device_.queue().enqueue_nd_range_kernel(count, 2, nullptr, pixels.data(), nullptr);
          device_.queue().finish();
        },
        counts);
  }

 private:
  view loaded(scalar_type type) const { return detail::reinterpret(device_.data(), type); }

  std::vector<std::uint32_t> words_of(const view& values) const {
    return download<std::uint32_t>(detail::reinterpret(values, scalar_type::uint32),
                                   device_.queue());
  }

  trial judged(std::function<void()> run, const view& values, const view& offsets = {}) {
    device_.spoil(values);
    return {std::move(run), [=, this] {
              return task_.check({words_of(values), words_of(offsets)});
            }};
  }

  dataset segments_of(scalar_type type) const {
    return dataset(loaded(type)).segmented(upload(owner_, task_.offsets));
  }

  dataset tiles() const {
    return dataset(image(loaded(scalar_type::uint8), {image_width, task_.items / image_width}))
        .in_tiles(task_.shape.number, task_.shape.number);
  }

  trial sorting(const policy& chosen) {
    const dataset keys = segments_of(scalar_type::float32);
    auto plan = plan_sort(owner_, keys, {.policy = chosen});
    const list_output output = plan.make_output();
    return judged(device_.runner(std::move(plan), keys, output), output.values);
  }

  trial scanning(const policy& chosen) {
    const dataset values = segments_of(scalar_type::uint32);
    auto plan = plan_scan(owner_, values, inclusive(), {.policy = chosen});
    const scan_output output = plan.make_output();
    return judged(device_.runner(std::move(plan), values, output), output.values);
  }

  trial ranking(const policy& chosen) {
    const dataset samples = loaded(scalar_type::float32);
    auto plan = plan_quantiles(owner_, samples, at_shares(task_.shares), {.policy = chosen});
    const quantile_output output = plan.make_output();
    return judged(device_.runner(std::move(plan), samples, output), output.lower);
  }

  trial counting_keys(const policy& chosen) {
    const dataset keys = loaded(scalar_type::uint64);
    auto plan =
        plan_sparse(owner_, keys, {},
                    {.max_keys = std::min(task_.shape.number, task_.items), .policy = chosen});
    const sparse_output output = plan.make_output();
    device_.spoil(output.counts);
    return {device_.runner(std::move(plan), keys, output), [=, this] {
              const std::size_t found = words_of(output.offsets).back();
              outcome result{words_of(output.counts.slice(0, found))};
              for (const std::uint64_t key :
                   download<std::uint64_t>(output.keys.slice(0, found), device_.queue()))
                result.offsets.push_back(static_cast<std::uint32_t>(key));
              return task_.check(result);
            }};
  }

  trial counting_tiles(const policy& chosen) {
    auto plan = plan_histogram(owner_, tiles(), integer(0, 256), {.policy = chosen});
    const histogram_output output = plan.make_output();
    return judged(device_.runner(std::move(plan), tiles(), output), output.counts);
  }

  trial listing_boxes(const policy& chosen) {
    const bool sorts_first = task_.shape.kind == step::boxes_sorted_first;
    const view depths = loaded(scalar_type::float32);
    const view sorted =
        allocate(owner_, scalar_type::uint32, sorts_first ? task_.items : task_.entries);
    const columns corners = interleaved(upload(owner_, task_.corners), 4);
    dataset splats = boxes(corners.select({0, 1}), corners.select({2, 3}));
    if (sorts_first) splats = splats.indexed(sorted).carrying(sorted);
    const auto list = std::make_shared<grouping_plan>(
        owner_, splats,
        axis_list{regular(tiles_down, 0, tiles_down), regular(tiles_across, 0, tiles_across)},
        grouping_options{.policy = chosen, .max_entries = task_.entries});
    const groups lists = list->make_output();
    const dataset keys = sorts_first ? depths : by_bin(depths, lists).carrying(lists.items);
    const auto order = std::make_shared<sort_plan>(owner_, keys, sort_options{.policy = chosen});
    return judged(
        [=, this] {
          if (sorts_first) order->enqueue(device_.queue(), keys, {sorted});
          list->enqueue(device_.queue(), splats, lists);
          if (!sorts_first) order->enqueue(device_.queue(), keys, {sorted});
          device_.queue().finish();
        },
        sorts_first ? lists.items : sorted, lists.offsets);
  }

  contender& device_;
  const runtime& owner_;
  const step_job& task_;
};

std::span<const std::byte> bytes_to_load(const step_job& task) {
  if (task.shape.kind == step::distinct) return std::as_bytes(std::span(task.keys));
  if (task.shape.kind == step::tiles) return std::as_bytes(std::span(task.pixels));
  return std::as_bytes(std::span(task.samples));
}

}  // namespace

void run_step_job(referee& rows, contender& device, step_job task, std::string_view distribution) {
  outcome truth;
  do_step_on_host(task, truth);
  task.entries = truth.values.size();
  task.check = exactly([&](const outcome& result) {
    if (result.values != truth.values || result.offsets != truth.offsets)
      throw std::runtime_error("WRONG RESULT");
  });
  const std::span<const std::byte> bytes = bytes_to_load(task);
  device.load(bytes.data(), bytes.size());
  step_trials ours(device, task);
  contest row{task.shape.name, std::string(distribution),
              [&](const policy& chosen) { return ours.of(chosen); }};
  row.peers.push_back(
      {"read", [&] { return device.floor(bytes.size(), 4 * truth.values.size()); }});
  if (rows.has_peers() && device.is_cpu()) {
    row.peers.push_back({"plain C++", [&] {
                           const auto result = std::make_shared<outcome>();
                           return trial{[&, result] { do_step_on_host(task, *result); },
                                        [&, result] { return task.check(*result); }, "", true};
                         }});
  }
  if (rows.has_peers() && task.shape.kind == step::tiles)
    row.peers.push_back({"atomics", [&] { return ours.plain_tiles(); }});
  if (rows.has_peers() && device.cub())
    row.peers.push_back({"CUB", [&] { return device.cub()->prepare_step(task); }});
  rows.hold(row);
}

}  // namespace histocl::bench
