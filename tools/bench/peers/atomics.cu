#include <bench/peers/atomics.hpp>

#include <type_traits>

#include <bench/peers/cub_trial.hpp>

namespace histocl::bench {
namespace {

using std::uint32_t;

template <class Add>
__global__ void for_each_item(std::size_t items, uint32_t* output, Add add) {
  const std::size_t step = std::size_t{gridDim.x} * blockDim.x;
#pragma unroll 4
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < items; i += step) add(i, output);
}

template <class Add>
trial atomics_trial(const judge& check, std::size_t items, std::size_t bins, Add add) {
  const auto blocks = static_cast<unsigned>(std::min<std::size_t>(items / 256 + 1, 8192));
  return cub_trial(check, bins, [=](void* temporary, std::size_t&, uint32_t* output) {
    if (temporary == nullptr) return cudaSuccess;
    cudaMemsetAsync(output, 0, bins * sizeof(uint32_t));
    for_each_item<<<blocks, 256>>>(items, output, add);
    return cudaGetLastError();
  });
}

template <class Sample>
struct even_bins {
  using real = std::conditional_t<std::is_same_v<Sample, double>, double, float>;
  const Sample* samples;
  Sample lo, hi;
  real scale;
  uint32_t bins;

  /// `bins` for a sample outside.
  __device__ uint32_t of(std::size_t i) const {
    const Sample x = samples[i];
    if (!(x >= lo && x < hi)) return bins;
    return min(static_cast<uint32_t>(static_cast<real>(x - lo) * scale), bins - 1);
  }

  __device__ void operator()(std::size_t i, uint32_t* counts) const {
    if (const uint32_t bin = of(i); bin < bins) atomicAdd(counts + bin, 1);
  }
};

struct add_point {
  even_bins<float> axis;
  std::size_t items;

  __device__ void operator()(std::size_t i, uint32_t* counts) const {
    const uint32_t row = axis.of(i), column = axis.of(items + i);
    if (row < axis.bins && column < axis.bins) atomicAdd(counts + row * axis.bins + column, 1);
  }
};

struct add_weight {
  even_bins<float> axis;
  const float* weights;

  __device__ void operator()(std::size_t i, uint32_t* sums) const {
    if (const uint32_t bin = axis.of(i); bin < axis.bins)
      atomicAdd(reinterpret_cast<float*>(sums) + bin, weights[i]);
  }
};

}  // namespace

trial prepare_atomics(const atomics_job& task, const float* on_device) {
  const std::size_t items = task.items, side = task.side;
  const even_bins<float> axis{on_device, 0, 1, static_cast<float>(side), task.side};
  if (task.is_joint) return atomics_trial(task.check, items, side * side, add_point{axis, items});
  if (task.is_weighted)
    return atomics_trial(task.check, items, side, add_weight{axis, on_device + items});
  return atomics_trial(task.check, items, side, axis);
}

trial prepare_atomics(const grid_job& task, const void* on_device) {
  const grid_axis& shape = task.axis;
  return with_sample_type(shape.type, [&](auto zero) {
    using sample = decltype(zero);
    const even_bins<sample> axis{
        static_cast<const sample*>(on_device) + task.offset, static_cast<sample>(shape.lo),
        static_cast<sample>(shape.hi),
        static_cast<typename even_bins<sample>::real>(shape.bins / (shape.hi - shape.lo)),
        shape.bins};
    return atomics_trial(task.check, task.size, shape.bins, axis);
  });
}

}  // namespace histocl::bench
