#include <bench/peers/cub_lists.hpp>

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include <bench/peers/cub_trial.hpp>

namespace histocl::bench {
namespace {

using std::uint32_t;

constexpr uint32_t block_size = 256;

struct device_job {
  const float* samples;
  uint32_t items, side, dimensions, segments;
  const uint32_t* segment_offsets;

  __device__ uint32_t bin_of(uint32_t item) const {
    const auto part = [&](uint32_t d) {
      return static_cast<uint32_t>(samples[d * items + item] * side);
    };
    return dimensions == 1 ? part(0) : (part(0) * side + part(1)) * side + part(2);
  }

  /// With segments, a block takes each.
  template <class Visit>
  __device__ void for_my_keys(const Visit& visit) const {
    const uint32_t first = segments > 0 ? segment_offsets[blockIdx.x] : blockIdx.x * block_size;
    const uint32_t end =
        segments > 0 ? segment_offsets[blockIdx.x + 1] : min(first + block_size, items);
    for (uint32_t i = first + threadIdx.x; i < end; i += block_size)
      visit(i, (segments > 0 ? blockIdx.x * side : 0) + bin_of(i));
  }

  uint32_t blocks() const {
    return segments > 0 ? segments : (items + block_size - 1) / block_size;
  }
};

/// Four items for each thread, so that even one-byte keys are written as whole words.
template <class Key4>
__global__ void write_keys(device_job job, Key4* keys, uint4* items) {
  using key = decltype(keys->x);
  const uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (4 * i >= job.items) return;
  uint4 bin = {};
  for (uint32_t d = 0; d < job.dimensions; ++d) {
    const float4 x = reinterpret_cast<const float4*>(job.samples + d * job.items)[i];
    const auto next = [&](uint32_t before, float sample) {
      return before * job.side + static_cast<uint32_t>(sample * job.side);
    };
    bin = {next(bin.x, x.x), next(bin.y, x.y), next(bin.z, x.z), next(bin.w, x.w)};
  }
  keys[i] = {static_cast<key>(bin.x), static_cast<key>(bin.y), static_cast<key>(bin.z),
             static_cast<key>(bin.w)};
  items[i] = {4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 3};
}

template <class Key>
__global__ void write_segments_keys(device_job job, Key* keys, uint32_t* items) {
  job.for_my_keys([&](uint32_t i, uint32_t key) {
    keys[i] = static_cast<Key>(key);
    items[i] = i;
  });
}

/// Sorts item numbers by the narrowest key. It is spared the offsets, which histocl also finds.
template <class Key4>
cub_call sorting(const device_job& job, uint32_t bins) {
  using key = decltype(Key4::x);
  const auto keys = device_array<key>(job.items);
  const auto sorted_keys = device_array<key>(job.items);
  const auto items = device_array<uint32_t>(job.items);
  int bits = 0;
  while (1U << bits < bins) ++bits;
  return [=](void* temporary, std::size_t& bytes, uint32_t* sorted_items) {
    if (job.segments > 0) {
      write_segments_keys<<<job.blocks(), block_size>>>(job, keys.get(), items.get());
    } else {
      write_keys<<<(job.blocks() + 3) / 4, block_size>>>(job, reinterpret_cast<Key4*>(keys.get()),
                                                         reinterpret_cast<uint4*>(items.get()));
    }
    return cub::DeviceRadixSort::SortPairs(temporary, bytes, keys.get(), sorted_keys.get(),
                                           items.get(), sorted_items, static_cast<int>(job.items),
                                           0, bits);
  };
}

__global__ void rank_items(device_job job, uint32_t* counts, uint2* ranked) {
  job.for_my_keys([&](uint32_t i, uint32_t key) { ranked[i] = {key, atomicAdd(counts + key, 1)}; });
}

__global__ void place_items(uint32_t size, const uint2* ranked, const uint32_t* offsets,
                            uint32_t* items) {
  const uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < size) items[offsets[ranked[i].x] + ranked[i].y] = i;
}

/// The count's atomic gives each item its rank, so the fill needs no other.
cub_call with_atomics(const device_job& job, uint32_t bins) {
  const auto counts = device_array<uint32_t>(bins + 1);
  const auto offsets = device_array<uint32_t>(bins + 1);
  const auto ranked = device_array<uint2>(job.items);
  return [=](void* temporary, std::size_t& bytes, uint32_t* items) {
    cudaMemsetAsync(counts.get(), 0, (bins + 1) * sizeof(uint32_t));
    rank_items<<<job.blocks(), block_size>>>(job, counts.get(), ranked.get());
    const cudaError_t code = cub::DeviceScan::ExclusiveSum(
        temporary, bytes, counts.get(), offsets.get(), static_cast<int>(bins + 1));
    if (temporary != nullptr) {
      place_items<<<(job.items + block_size - 1) / block_size, block_size>>>(
          job.items, ranked.get(), offsets.get(), items);
    }
    return code;
  };
}

cub_call sorting_by_narrowest(const device_job& job, uint32_t bins) {
  if (bins <= 1 << 8) return sorting<uchar4>(job, bins);
  return bins <= 1 << 16 ? sorting<ushort4>(job, bins) : sorting<uint4>(job, bins);
}

}  // namespace

trial prepare_cuda_lists(const list_job& task, const float* on_device, list_peer peer) {
  const list_case& shape = task.shape;
  const auto offsets =
      device_array<uint32_t>(task.segment_offsets.size(), task.segment_offsets.data());
  const device_job job{on_device,      static_cast<uint32_t>(task.items),
                       shape.side,     shape.dimensions,
                       shape.segments, offsets.get()};
  const cub_call call =
      (peer == list_peer::atomics ? with_atomics : sorting_by_narrowest)(job, shape.bins());
  return cub_trial(task.check, task.items,
                   [call, offsets](void* temporary, std::size_t& bytes, uint32_t* items) {
                     return call(temporary, bytes, items);
                   });
}

}  // namespace histocl::bench
