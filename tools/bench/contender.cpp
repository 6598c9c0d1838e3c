#include <bench/contender.hpp>

#include <numeric>
#include <utility>

#include <boost/compute/algorithm/count_if.hpp>
#include <boost/compute/algorithm/exclusive_scan.hpp>

namespace histocl::bench {
namespace {

// The store keeps the loads alive. A GPU interleaves its work-items; a CPU gives each a block.
constexpr const char* reader_source = R"(
__kernel void read_all(__global const uint4* data, ulong size, int in_blocks, __global uint* sink) {
  const ulong me = get_global_id(0), all = get_global_size(0);
  uint4 sum = 0;
  if (in_blocks) {
    for (ulong i = size * me / all, end = size * (me + 1) / all; i < end; ++i) sum += data[i];
  } else {
    for (ulong i = me; i < size; i += all) sum += data[i];
  }
  if (sum.x + sum.y + sum.z + sum.w == 0x9abcdef1) *sink = 1;
}

__kernel void write_all(__global uint4* data, ulong size, int in_blocks) {
  const ulong me = get_global_id(0), all = get_global_size(0);
  if (in_blocks) {
    for (ulong i = size * me / all, end = size * (me + 1) / all; i < end; ++i) data[i] = 1;
  } else {
    for (ulong i = me; i < size; i += all) data[i] = 1;
  }
})";

}  // namespace

contender::contender(const compute::device& device, policy chosen)
    : context_(device),
      queue_(context_, device),
      runtime_(queue_),
      policy_(std::move(chosen)),
      reader_(compute::program::build_with_source(reader_source, context_)) {}

// Boost.Compute's cache would release its programs after the driver has shut down.
contender::~contender() { compute::program_cache::get_global_cache(context_)->clear(); }

void contender::load(const void* data, std::size_t bytes) {
  data_ = {};
  data_ = upload(runtime_, scalar_type::uint8, bytes, data);
}

outcome contender::run_byte_histogram(const job& task) {
  std::vector<std::size_t> active(task.work.active_channels());
  std::iota(active.begin(), active.end(), 0);
  const view bytes = data_.slice(0, task.pixels() * task.work.channels);
  const dataset pixels = channels(interleaved(bytes, task.work.channels).select(active));
  auto plan = plan_histogram(runtime_, pixels, integer(0, 256), {.policy = policy_});
  const histogram_output output = plan.make_output();
  return {"histocl", time_plan(plan, pixels, output),
          download<std::uint32_t>(output.counts, queue_)};
}

outcome contender::run_histocl(const job& task) {
  const workload& work = task.work;
  if (work.kind == operation::byte_histogram) return run_byte_histogram(task);

  const view samples(data_.buffer(),
                     work.kind == operation::scan ? scalar_type::uint32 : scalar_type::float32,
                     task.floats());
  const auto read = [&](const view& values) { return download<std::uint32_t>(values, queue_); };
  if (work.kind == operation::scan) {
    auto plan = plan_scan(runtime_, samples, exclusive(), {.policy = policy_});
    const scan_output output = plan.make_output();
    return {"histocl", time_plan(plan, samples, output), read(output.values)};
  }
  if (work.kind == operation::count_if) {
    auto plan = plan_count_if(runtime_, samples, compute::_1 > 0.5F, {.policy = policy_});
    const count_if_output output = plan.make_output();
    return {"histocl",
            time_plan(plan, samples, output),
            {static_cast<std::uint32_t>(download<std::uint64_t>(output.count, queue_).front())}};
  }
  const axis bins = work.kind == operation::listed_histogram ? variable(work.listed_edges())
                                                             : regular(work.bins, 0, 1);
  if (work.kind == operation::grouping) {
    auto plan = plan_grouping(runtime_, samples, bins, {.policy = policy_});
    const groups output = plan.make_output();
    return {"histocl", time_plan(plan, samples, output), read(output.items), read(output.offsets)};
  }
  auto plan = plan_histogram(runtime_, samples, bins, {.policy = policy_});
  const histogram_output output = plan.make_output();
  return {"histocl", time_plan(plan, samples, output), read(output.counts)};
}

double contender::floor_milliseconds(std::size_t read_bytes, std::size_t written_bytes) {
  const detail::device_limits& limits = detail::limits_of(runtime_);
  const std::size_t local = limits.is_cpu ? 1 : std::min(limits.max_work_group_size, 256U);
  const std::size_t groups = std::size_t{limits.compute_units} * (limits.is_cpu ? 1 : 8);
  const view output =
      allocate(runtime_, scalar_type::uint8, std::max<std::size_t>(written_bytes, 16));
  const cl_int in_blocks = limits.is_cpu ? 1 : 0;
  compute::kernel reader = reader_.create_kernel("read_all");
  compute::kernel writer = reader_.create_kernel("write_all");
  reader.set_args(data_.buffer(), cl_ulong{read_bytes / 16}, in_blocks, output.buffer());
  writer.set_args(output.buffer(), cl_ulong{written_bytes / 16}, in_blocks);
  return median_milliseconds([&] {
    queue_.enqueue_1d_range_kernel(reader, 0, groups * local, local);
    // A small output would take less time than its launch.
    if (written_bytes >= 1 << 20) queue_.enqueue_1d_range_kernel(writer, 0, groups * local, local);
    queue_.finish();
  });
}

double contender::copy_milliseconds(const void* host) {
  return median_milliseconds(
      [&] { queue_.enqueue_write_buffer(data_.buffer(), 0, data_.size(), host); });
}

std::optional<outcome> contender::run_boost_compute(const job& task) {
  const auto size = static_cast<std::ptrdiff_t>(task.floats());
  outcome result{"Boost.Compute", 0, {0}};
  if (task.work.kind == operation::count_if) {
    const compute::buffer_iterator<float> first(data_.buffer(), 0);
    result.milliseconds = median_milliseconds([&] {
      result.values[0] = static_cast<std::uint32_t>(
          compute::count_if(first, first + size, compute::_1 > 0.5F, queue_));
    });
    return result;
  }
  if (task.work.kind != operation::scan) return std::nullopt;
  const compute::buffer_iterator<cl_uint> first(data_.buffer(), 0);
  const compute::vector<cl_uint> sums(task.floats(), context_);
  result.milliseconds = median_milliseconds([&] {
    compute::exclusive_scan(first, first + size, sums.begin(), queue_);
    queue_.finish();
  });
  result.values = download<std::uint32_t>(sums, queue_);
  return result;
}

}  // namespace histocl::bench
