#include <bench/contender.hpp>

#include <cstring>

#include <algorithm>

#include <common/tuning.hpp>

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

/// Figures must not depend on who measures them, so only HISTOCL_TUNING brings in a file.
runtime_options published_tuning() {
  runtime_options options = tools::tuning_options();
  options.use_user_tuning = false;
  return options;
}

}  // namespace

contender::contender(const compute::device& device)
    : context_(device),
      queue_(context_, device),
      runtime_(queue_, published_tuning()),
      reader_(compute::program::build_with_source(reader_source, context_)) {}

// Boost.Compute's cache would release its programs after the driver has shut down.
contender::~contender() { compute::program_cache::get_global_cache(context_)->clear(); }

void contender::load(const void* data, std::size_t bytes) {
  data_ = {};
  data_ = upload(runtime_, scalar_type::uint8, bytes, data);
#ifdef HISTOCL_HAS_CUB
  cub_ = find_cub(limits().name, data, bytes);
#endif
}

void contender::spoil(const view& output) {
  const cl_uint pattern = 0xa5a5a5a5;
  queue_.enqueue_fill_buffer(output.buffer(), &pattern, sizeof pattern, output.byte_offset(),
                             output.size() * size_of(output.type()));
  queue_.finish();
}

trial contender::floor(std::size_t read_bytes, std::size_t written_bytes) {
  // A small output would take less time than its launch.
  if (written_bytes < 1 << 20) written_bytes = 0;
  const std::size_t local = is_cpu() ? 1 : std::min(limits().max_work_group_size, 256U);
  const std::size_t groups = std::size_t{limits().compute_units} * (is_cpu() ? 1 : 8);
  const view output =
      allocate(runtime_, scalar_type::uint8, std::max<std::size_t>(written_bytes, 16));
  const cl_int in_blocks = is_cpu() ? 1 : 0;
  compute::kernel reader = reader_.create_kernel("read_all");
  compute::kernel writer = reader_.create_kernel("write_all");
  reader.set_args(data_.buffer(), cl_ulong{read_bytes / 16}, in_blocks, output.buffer());
  writer.set_args(output.buffer(), cl_ulong{written_bytes / 16}, in_blocks);
  // A kernel doesn't keep its arguments alive.
  return {.run =
              [=, this, kept = output] {
                queue_.enqueue_1d_range_kernel(reader, 0, groups * local, local);
                if (written_bytes > 0)
                  queue_.enqueue_1d_range_kernel(writer, 0, groups * local, local);
                queue_.finish();
              },
          .floor_key = detail::concat("read ", read_bytes, ", write ", written_bytes)};
}

trial contender::copy(const void* host) {
  return {.run = [=, this] { queue_.enqueue_write_buffer(data_.buffer(), 0, data_.size(), host); },
          .floor_key = detail::concat("copy ", data_.size())};
}

trial contender::pinned_copy(const void* host) {
  const compute::buffer pinned(context_, data_.size(), CL_MEM_ALLOC_HOST_PTR);
  const std::shared_ptr<void> mapped(
      queue_.enqueue_map_buffer(pinned, CL_MAP_WRITE, 0, data_.size()),
      [this, pinned](void* memory) { queue_.enqueue_unmap_buffer(pinned, memory).wait(); });
  std::memcpy(mapped.get(), host, data_.size());
  return {
      [=, this] { queue_.enqueue_write_buffer(data_.buffer(), 0, data_.size(), mapped.get()); }};
}

}  // namespace histocl::bench
