#include <bench/contender.hpp>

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

template <class Plan, class Output>
double contender::time_plan(Plan& plan, const input& samples, const Output& output) {
  return median_milliseconds([&] {
    plan.enqueue(queue_, samples, output);
    queue_.finish();
  });
}

outcome contender::run_byte_histogram(const job& task) {
  const std::size_t channels = task.work.active_channels();
  const auto channel = [&](std::size_t index) {
    return data_.slice(index, task.pixels(), task.work.channels);
  };
  const view counts = allocate(runtime_, scalar_type::uint32, 256 * channels);
  auto plan = plan_histogram(runtime_, channel(0), integer(0, 256), {.policy = policy_});
  const double milliseconds = median_milliseconds([&] {
    for (std::size_t c = 0; c < channels; ++c)
      plan.enqueue(queue_, channel(c), {counts.slice(256 * c, 256)});
    queue_.finish();
  });
  return {"histocl", milliseconds, download<std::uint32_t>(counts, queue_)};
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

double contender::read_milliseconds(const job& task) {
  const detail::device_limits& limits = detail::limits_of(runtime_);
  const std::size_t local = limits.is_cpu ? 1 : std::min(limits.max_work_group_size, 256U);
  const std::size_t groups = std::size_t{limits.compute_units} * (limits.is_cpu ? 1 : 8);
  const view sink = allocate(runtime_, scalar_type::uint32, 1);
  compute::kernel reader = reader_.create_kernel("read_all");
  reader.set_args(data_.buffer(), cl_ulong{task.bytes / 16}, cl_int{limits.is_cpu ? 1 : 0},
                  sink.buffer());
  return median_milliseconds([&] {
    queue_.enqueue_1d_range_kernel(reader, 0, groups * local, local);
    queue_.finish();
  });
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
