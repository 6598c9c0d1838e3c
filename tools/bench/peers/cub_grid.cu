#include <bench/peers/cub_grid.hpp>

#include <cub/device/device_histogram.cuh>

#include <bench/peers/cub_trial.hpp>

namespace histocl::bench {
namespace {

/// 32-bit counters and offsets are CUB's fastest, and hold every case.
template <class Sample, class Level>
trial even_histogram(const grid_job& task, const void* on_device) {
  const Sample* const samples = static_cast<const Sample*>(on_device) + task.offset;
  const auto size = static_cast<int>(task.size);
  const auto levels = static_cast<int>(task.axis.bins + 1);
  const auto lo = static_cast<Level>(task.axis.lo);
  const auto hi = static_cast<Level>(task.axis.hi);
  const cub_call call = [=](void* temporary, std::size_t& bytes, std::uint32_t* counts) {
    return cub::DeviceHistogram::HistogramEven(temporary, bytes, samples, counts, levels, lo, hi,
                                               size);
  };
  require_indexable(call, task.axis.bins);
  return cub_trial(task.check, task.axis.bins, call);
}

}  // namespace

std::optional<trial> prepare_cub_grid(const grid_job& task, const void* on_device,
                                      cub_levels levels) {
  using std::int32_t, std::uint16_t, std::uint8_t;
  const grid_type type = task.axis.type;
  if (levels == cub_levels::floats) {
    if (type == grid_type::u16) return even_histogram<uint16_t, float>(task, on_device);
    if (type == grid_type::i32) return even_histogram<int32_t, float>(task, on_device);
    return std::nullopt;
  }
  // Bytes are counted by value, so their levels cost nothing. 16-bit levels keep the division to
  // 32 bits, where `int` would make it 64.
  if (type == grid_type::u8) return even_histogram<uint8_t, int>(task, on_device);
  if (type == grid_type::u16) return even_histogram<uint16_t, uint16_t>(task, on_device);
  if (type == grid_type::i32) return even_histogram<int32_t, int32_t>(task, on_device);
  if (type == grid_type::f32) return even_histogram<float, float>(task, on_device);
  return even_histogram<double, double>(task, on_device);
}

}  // namespace histocl::bench
