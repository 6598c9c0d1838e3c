#include <memory>
#include <stdexcept>

#include <thrust/iterator/transform_iterator.h>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include <bench/peers/peers.hpp>

namespace histocl::bench {
namespace {

using std::uint32_t;

void check(cudaError_t code) {
  if (code != cudaSuccess)
    throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(code));
}

template <class T>
class device_array {
 public:
  explicit device_array(std::size_t size, const void* contents = nullptr) : size_(size) {
    check(cudaMalloc(&data_, size * sizeof(T)));
    if (contents != nullptr)
      check(cudaMemcpy(data_, contents, size * sizeof(T), cudaMemcpyHostToDevice));
  }
  device_array(const device_array&) = delete;
  device_array& operator=(const device_array&) = delete;
  ~device_array() { cudaFree(data_); }

  T* get() const { return data_; }

  std::vector<T> download() const {
    std::vector<T> values(size_);
    check(cudaMemcpy(values.data(), data_, size_ * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  }

 private:
  std::size_t size_;
  T* data_ = nullptr;
};

/// Times a call in CUB's convention, with its temporary storage allocated beforehand.
template <class Call>
outcome timed(std::size_t output_size, const Call& call) {
  const device_array<uint32_t> output(output_size);
  std::size_t bytes = 0;
  check(call(nullptr, bytes, output.get()));
  const device_array<char> temporary(bytes + 1);
  const double milliseconds = median_milliseconds([&] {
    check(call(temporary.get(), bytes, output.get()));
    check(cudaDeviceSynchronize());
  });
  return {"CUB", milliseconds, output.download()};
}

outcome byte_histogram(const job& task, const std::uint8_t* samples) {
  const auto pixels = static_cast<int>(task.pixels());
  return timed(256 * task.work.active_channels(),
               [&](void* temporary, std::size_t& bytes, uint32_t* counts) {
                 using triple = cuda::std::array<int, 3>;
                 const cuda::std::array<uint32_t*, 3> each = {counts, counts + 256, counts + 512};
                 if (task.work.channels == 1) {
                   return cub::DeviceHistogram::HistogramEven(temporary, bytes, samples, counts,
                                                              257, 0, 256, pixels);
                 }
                 return cub::DeviceHistogram::MultiHistogramEven<4, 3>(
                     temporary, bytes, samples, each, triple{257, 257, 257}, triple{0, 0, 0},
                     triple{256, 256, 256}, pixels);
               });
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
outcome grouping(const job& task, const float* samples) {
  using key = decltype(Key4::x);
  const auto size = static_cast<int>(task.floats());
  const device_array<key> keys(size), sorted_keys(size);
  const device_array<uint32_t> items(size);
  int bits = 0;
  while (1U << bits < task.work.bins) ++bits;
  return timed(size, [&](void* temporary, std::size_t& bytes, uint32_t* sorted_items) {
    write_keys<<<(size / 4 + 255) / 256, 256>>>(
        reinterpret_cast<const float4*>(samples), size / 4, static_cast<float>(task.work.bins),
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
    check(cudaGetDeviceProperties(&properties, device));
    if (name == properties.name) return cudaSetDevice(device) == cudaSuccess;
  }
  return false;
}

std::optional<outcome> run_cub(const job& task, const device_array<std::uint8_t>& data) {
  if (task.work.channels == 3) return std::nullopt;
  const auto* const samples = reinterpret_cast<const float*>(data.get());
  const auto size = static_cast<int>(task.floats());
  const auto bins = static_cast<int>(task.work.bins);

  switch (task.work.kind) {
    case operation::byte_histogram:
      return byte_histogram(task, data.get());
    case operation::even_histogram:
      return timed(bins, [&](void* temporary, std::size_t& bytes, uint32_t* counts) {
        return cub::DeviceHistogram::HistogramEven(temporary, bytes, samples, counts, bins + 1, 0.F,
                                                   1.F, size);
      });
    case operation::listed_histogram: {
      const device_array<float> edges(bins + 1, task.work.listed_edges().data());
      return timed(bins, [&](void* temporary, std::size_t& bytes, uint32_t* counts) {
        return cub::DeviceHistogram::HistogramRange(temporary, bytes, samples, counts, bins + 1,
                                                    edges.get(), size);
      });
    }
    case operation::grouping:
      if (bins <= 1 << 8) return grouping<uchar4>(task, samples);
      return bins <= 1 << 16 ? grouping<ushort4>(task, samples) : grouping<uint4>(task, samples);
    case operation::scan:
      return timed(size, [&](void* temporary, std::size_t& bytes, uint32_t* sums) {
        return cub::DeviceScan::ExclusiveSum(
            temporary, bytes, reinterpret_cast<const uint32_t*>(samples), sums, size);
      });
    case operation::count_if:
      return timed(1, [&](void* temporary, std::size_t& bytes, uint32_t* count) {
        return cub::DeviceReduce::Sum(
            temporary, bytes, thrust::make_transform_iterator(samples, above_half{}), count, size);
      });
  }
  return std::nullopt;
}

}  // namespace

std::function<std::optional<outcome>(const job&)> load_cub(const std::string& device_name,
                                                           const void* data, std::size_t bytes) {
  if (!use_device(device_name)) return {};
  const auto copy = std::make_shared<device_array<std::uint8_t>>(bytes, data);
  return [copy](const job& task) { return run_cub(task, *copy); };
}

}  // namespace histocl::bench
