#include <tune/validator.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace histocl::tune {
namespace {

// Each group takes a contiguous part, and each work-item leaves a sum for the host to add.
constexpr const char* fingerprint_source = R"(
__kernel void add_up(__global const uchar* values, ulong size, int bytes, __global ulong* sums) {
  const ulong group = get_group_id(0), groups = get_num_groups(0);
  const ulong end = size * (group + 1) / groups;
  ulong sum = 0;
  for (ulong i = size * group / groups + get_local_id(0); i < end; i += get_local_size(0)) {
    const ulong bits = (i + 1) * 0x9e3779b97f4a7c15ul;
    const ulong value = bytes == 8   ? ((__global const ulong*)values)[i]
                        : bytes == 4 ? ((__global const uint*)values)[i]
                        : bytes == 2 ? ((__global const ushort*)values)[i]
                                     : values[i];
    sum += value * ((bits ^ bits >> 32) | 1);
  }
  sums[get_global_id(0)] = sum;
})";

}  // namespace

validator::validator(const runtime& owner, compute::command_queue queue)
    : queue_(std::move(queue)),
      add_up_(compute::program::build_with_source(fingerprint_source, owner.context()), "add_up") {
  const detail::device_limits& limits = detail::limits_of(owner);
  group_size_ = limits.is_cpu ? 1 : std::min(limits.max_work_group_size, 128U);
  most_groups_ = std::size_t{limits.compute_units} * (limits.is_cpu ? 1 : 4);
  sums_ = allocate(owner, scalar_type::uint64, most_groups_ * group_size_);
}

void validator::spoil(const view& output) {
  const cl_ulong pattern = 0xa5a5a5a5a5a5a5a5;
  queue_.enqueue_fill_buffer(output.buffer(), &pattern, size_of(output.type()), 0,
                             output.size() * size_of(output.type()));
}

void validator::sort_lists(const view& offsets, const view& items) {
  const auto starts = download<std::uint32_t>(offsets, queue_);
  auto lists = download<std::uint32_t>(items, queue_);
  for (std::size_t bin = 0; bin + 1 < starts.size(); ++bin)
    std::sort(lists.begin() + starts[bin], lists.begin() + starts[bin + 1]);
  queue_.enqueue_write_buffer(items.buffer(), 0, lists.size() * sizeof lists[0], lists.data());
}

bool validator::matches(const view& output, const fingerprint& expected) {
  const std::size_t work_items =
      group_size_ * std::min(most_groups_, expected.size / group_size_ + 1);
  add_up_.set_args(output.buffer(), cl_ulong{expected.size},
                   static_cast<cl_int>(size_of(output.type())), sums_.buffer());
  queue_.enqueue_1d_range_kernel(add_up_, 0, work_items, group_size_);
  const auto sums = download<std::uint64_t>(sums_.slice(0, work_items), queue_);
  return std::accumulate(sums.begin(), sums.end(), std::uint64_t{0}) == expected.sum;
}

}  // namespace histocl::tune
