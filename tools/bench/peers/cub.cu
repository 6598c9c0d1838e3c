#include <thrust/iterator/transform_iterator.h>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include <bench/peers/cub_grid.hpp>
#include <bench/peers/cub_trial.hpp>
#include <bench/peers/peers.hpp>

namespace histocl::bench {
namespace {

using std::uint32_t;

trial byte_histogram(const job& task, const std::uint8_t* samples) {
  const auto pixels = static_cast<int>(task.pixels());
  const bool is_grey = task.work.channels == 1;
  return cub_trial(
      task.check, 256 * task.work.active_channels(),
      [=](void* temporary, std::size_t& bytes, uint32_t* counts) {
        using triple = cuda::std::array<int, 3>;
        const cuda::std::array<uint32_t*, 3> each = {counts, counts + 256, counts + 512};
        if (is_grey) {
          return cub::DeviceHistogram::HistogramEven(temporary, bytes, samples, counts, 257, 0, 256,
                                                     pixels);
        }
        return cub::DeviceHistogram::MultiHistogramEven<4, 3>(
            temporary, bytes, samples, each, triple{257, 257, 257}, triple{0, 0, 0},
            triple{256, 256, 256}, pixels);
      });
}

trial even_histogram(const job& task, const float* samples) {
  const auto size = static_cast<int>(task.floats());
  const auto bins = static_cast<int>(task.work.bins);
  const cub_call call = [=](void* temporary, std::size_t& bytes, uint32_t* counts) {
    return cub::DeviceHistogram::HistogramEven(temporary, bytes, samples, counts, bins + 1, 0.F,
                                               1.F, size);
  };
  return task.work.is_one_call ? cub_trial_to_host(task.check, bins, call)
                               : cub_trial(task.check, bins, call);
}

/// Four samples per thread, so that even one-byte keys are written as whole words.
template <class Key4>
__global__ void write_keys(const float4* samples, int quads, float bins, Key4* keys, uint4* items) {
  using key = decltype(keys->x);
  const uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= quads) return;
  const float4 x = samples[i];
  keys[i] = {static_cast<key>(x.x * bins), static_cast<key>(x.y * bins),
             static_cast<key>(x.z * bins), static_cast<key>(x.w * bins)};
  items[i] = {4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 3};
}

/// Sorts item numbers by the narrowest key. It is spared the offsets, which histocl also finds.
template <class Key4>
trial grouping(const job& task, const float* samples) {
  using key = decltype(Key4::x);
  const auto size = static_cast<int>(task.floats());
  const auto keys = device_array<key>(size);
  const auto sorted_keys = device_array<key>(size);
  const auto items = device_array<uint32_t>(size);
  const auto bins = static_cast<float>(task.work.bins);
  int bits = 0;
  while (1U << bits < task.work.bins) ++bits;
  return cub_trial(
      task.check, size, [=](void* temporary, std::size_t& bytes, uint32_t* sorted_items) {
        write_keys<<<(size / 4 + 255) / 256, 256>>>(
            reinterpret_cast<const float4*>(samples), size / 4, bins,
            reinterpret_cast<Key4*>(keys.get()), reinterpret_cast<uint4*>(items.get()));
        return cub::DeviceRadixSort::SortPairs(temporary, bytes, keys.get(), sorted_keys.get(),
                                               items.get(), sorted_items, size, 0, bits);
      });
}

struct above_half {
  __host__ __device__ uint32_t operator()(float x) const { return x > 0.5F ? 1 : 0; }
};

bool use_device(const std::string& name) {
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess) return false;
  for (int device = 0; device < devices; ++device) {
    cudaDeviceProp properties{};
    if (cudaGetDeviceProperties(&properties, device) != cudaSuccess) continue;
    if (name == properties.name) return cudaSetDevice(device) == cudaSuccess;
  }
  return false;
}

std::optional<trial> prepare_cub(const job& task, const std::uint8_t* data) {
  if (task.work.channels == 3) return std::nullopt;
  const auto* const samples = reinterpret_cast<const float*>(data);
  const auto size = static_cast<int>(task.floats());
  const auto bins = static_cast<int>(task.work.bins);

  switch (task.work.kind) {
    case operation::byte_histogram:
      return byte_histogram(task, data);
    case operation::even_histogram:
      return even_histogram(task, samples);
    case operation::listed_histogram: {
      const auto edges = device_array<float>(bins + 1, task.work.listed_edges().data());
      return cub_trial(task.check, bins,
                       [=](void* temporary, std::size_t& bytes, uint32_t* counts) {
                         return cub::DeviceHistogram::HistogramRange(
                             temporary, bytes, samples, counts, bins + 1, edges.get(), size);
                       });
    }
    case operation::grouping:
      if (bins <= 1 << 8) return grouping<uchar4>(task, samples);
      return bins <= 1 << 16 ? grouping<ushort4>(task, samples) : grouping<uint4>(task, samples);
    case operation::scan:
      return cub_trial(task.check, size, [=](void* temporary, std::size_t& bytes, uint32_t* sums) {
        return cub::DeviceScan::ExclusiveSum(
            temporary, bytes, reinterpret_cast<const uint32_t*>(samples), sums, size);
      });
    case operation::count_if:
      return cub_trial(task.check, 1, [=](void* temporary, std::size_t& bytes, uint32_t* count) {
        return cub::DeviceReduce::Sum(
            temporary, bytes, thrust::make_transform_iterator(samples, above_half{}), count, size);
      });
  }
  return std::nullopt;
}

}  // namespace

std::optional<cub_peer> find_cub(const std::string& device_name, const void* data,
                                 std::size_t bytes) {
  if (!use_device(device_name)) return std::nullopt;
  const auto copy = std::make_shared<std::shared_ptr<std::uint8_t>>();
  const auto on_device = [=] {
    if (!*copy) *copy = device_array<std::uint8_t>(bytes, data);
    return copy->get();
  };
  return cub_peer{[=](const job& task) { return prepare_cub(task, on_device()); },
                  [=](const grid_job& task, cub_levels levels) {
                    return prepare_cub_grid(task, on_device(), levels);
                  }};
}

}  // namespace histocl::bench
