#include <bench/peers/cub_steps.hpp>

#include <algorithm>
#include <numeric>

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_sort.cuh>

#include <bench/peers/cub_trial.hpp>

namespace histocl::bench {
namespace {

using std::uint32_t, std::uint64_t;

constexpr uint32_t block_size = 256;

uint32_t blocks_for(std::size_t items) {
  return static_cast<uint32_t>((items + block_size - 1) / block_size);
}

template <class T>
std::shared_ptr<T> copy_of(const std::vector<T>& values) {
  return device_array<T>(values.size(), values.data());
}

template <class T>
std::vector<T> read_back(const T* values, std::size_t size) {
  std::vector<T> copy(size);
  check_cuda(cudaMemcpy(copy.data(), values, size * sizeof(T), cudaMemcpyDeviceToHost));
  return copy;
}

trial sort_within_segments(const step_job& task, const float* keys) {
  std::vector<uint32_t> numbers(task.items);
  std::iota(numbers.begin(), numbers.end(), 0);
  return cub_trial(
      task.check, task.items,
      [=, size = task.items, segments = task.offsets.size() - 1, items = copy_of(numbers),
       offsets = copy_of(task.offsets), sorted = device_array<float>(task.items)](
          void* temporary, std::size_t& bytes, uint32_t* output) {
        return cub::DeviceSegmentedSort::StableSortPairs(temporary, bytes, keys, sorted.get(),
                                                         items.get(), output, size, segments,
                                                         offsets.get(), offsets.get() + 1);
      });
}

/// It is given each item's segment, which it does not have to find.
trial scan_within_segments(const step_job& task, const uint32_t* values) {
  std::vector<uint32_t> segments;
  for (uint32_t s = 1; s < task.offsets.size(); ++s) segments.resize(task.offsets[s], s);
  return cub_trial(task.check, task.items,
                   [=, size = task.items, keys = copy_of(segments)](
                       void* temporary, std::size_t& bytes, uint32_t* sums) {
                     return cub::DeviceScan::InclusiveSumByKey(temporary, bytes, keys.get(), values,
                                                               sums, size);
                   });
}

trial sort_for_quantiles(const step_job& task, const float* samples) {
  const auto pick = [&task](const outcome& sorted) {
    outcome picked;
    for (const double share : task.shares)
      picked.values.push_back(sorted.values[task.rank_of(share)]);
    return task.check(picked);
  };
  return cub_trial(pick, task.items,
                   [=, size = task.items](void* temporary, std::size_t& bytes, uint32_t* sorted) {
                     return cub::DeviceRadixSort::SortKeys(temporary, bytes, samples,
                                                           reinterpret_cast<float*>(sorted), size);
                   });
}

trial sort_for_runs(const step_job& task, const uint64_t* keys) {
  const auto size = static_cast<int>(task.items);
  const auto sorted = device_array<uint64_t>(size),
             distinct = device_array<uint64_t>(task.shape.number);
  const auto found = device_array<int>(1);
  const auto with_keys = [=, &task](outcome result) {
    result.values.resize(read_back(found.get(), 1)[0]);
    for (const uint64_t key : read_back(distinct.get(), result.values.size()))
      result.offsets.push_back(static_cast<uint32_t>(key));
    return task.check(result);
  };
  return cub_trial(
      with_keys, task.shape.number, [=](void* temporary, std::size_t& bytes, uint32_t* counts) {
        std::size_t for_runs = bytes;
        check_cuda(cub::DeviceRadixSort::SortKeys(temporary, bytes, keys, sorted.get(), size));
        const cudaError_t code = cub::DeviceRunLengthEncode::Encode(
            temporary, for_runs, sorted.get(), distinct.get(), counts, found.get(), size);
        bytes = std::max(bytes, for_runs);
        return code;
      });
}

__device__ uint4 tiles_of(float4 box) {
  return {static_cast<uint32_t>(box.x), static_cast<uint32_t>(box.y), static_cast<uint32_t>(box.z),
          static_cast<uint32_t>(box.w)};
}

__global__ void measure_boxes(const float4* corners, uint32_t boxes, uint32_t* entries) {
  const uint32_t i = blockIdx.x * block_size + threadIdx.x;
  if (i >= boxes) return;
  const uint4 box = tiles_of(corners[i]);
  entries[i] = (box.z - box.x + 1) * (box.w - box.y + 1);
}

__global__ void expand_boxes(const float4* corners, const float* depths, uint32_t boxes,
                             const uint32_t* starts, uint64_t* keys, uint32_t* items) {
  const uint32_t i = blockIdx.x * block_size + threadIdx.x;
  if (i >= boxes) return;
  const uint4 box = tiles_of(corners[i]);
  uint32_t entry = starts[i];
  for (uint32_t y = box.x; y <= box.z; ++y) {
    for (uint32_t x = box.y; x <= box.w; ++x, ++entry) {
      keys[entry] = uint64_t{y * tiles_across + x} << 32 | __float_as_uint(depths[i]);
      items[entry] = i;
    }
  }
}

/// It is told the number of entries, which it would have to read back, and is not asked for
/// offsets.
trial sort_by_tile_and_depth(const step_job& task, const float* depths) {
  constexpr int key_bits = 32 + 13;
  static_assert(tiles_across * tiles_down <= 1 << 13);
  const auto boxes = static_cast<uint32_t>(task.items),
             entries = static_cast<uint32_t>(task.entries);
  const auto corners = device_array<float4>(boxes, task.corners.data());
  const auto starts = device_array<uint32_t>(boxes), items = device_array<uint32_t>(entries);
  const auto keys = device_array<uint64_t>(entries), sorted = device_array<uint64_t>(entries);
  const auto with_offsets = [=, &task](outcome result) {
    result.offsets.resize(tiles_across * tiles_down + 1);
    for (const uint64_t key : read_back(sorted.get(), entries))
      ++result.offsets.at((key >> 32) + 1);
    std::partial_sum(result.offsets.begin(), result.offsets.end(), result.offsets.begin());
    return task.check(result);
  };
  return cub_trial(
      with_offsets, entries, [=](void* temporary, std::size_t& bytes, uint32_t* output) {
        std::size_t for_scan = bytes;
        if (temporary != nullptr)
          measure_boxes<<<blocks_for(boxes), block_size>>>(corners.get(), boxes, starts.get());
        check_cuda(cub::DeviceScan::ExclusiveSum(temporary, for_scan, starts.get(), boxes));
        if (temporary != nullptr)
          expand_boxes<<<blocks_for(boxes), block_size>>>(corners.get(), depths, boxes,
                                                          starts.get(), keys.get(), items.get());
        const cudaError_t code = cub::DeviceRadixSort::SortPairs(
            temporary, bytes, keys.get(), sorted.get(), items.get(), output, entries, 0, key_bits);
        bytes = std::max(bytes, for_scan);
        return code;
      });
}

}  // namespace

std::optional<trial> prepare_cuda_step(const step_job& task, const void* on_device) {
  const auto* const samples = static_cast<const float*>(on_device);
  switch (task.shape.kind) {
    case step::sort:
      return sort_within_segments(task, samples);
    case step::segment_scan:
      return scan_within_segments(task, static_cast<const uint32_t*>(on_device));
    case step::quantiles:
      return sort_for_quantiles(task, samples);
    case step::distinct:
      return sort_for_runs(task, static_cast<const uint64_t*>(on_device));
    case step::tiles:
      return std::nullopt;
    default:
      return sort_by_tile_and_depth(task, samples);
  }
}

}  // namespace histocl::bench
