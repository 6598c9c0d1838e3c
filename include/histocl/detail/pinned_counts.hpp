#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include <histocl/detail/stream/pinned.hpp>
#include <histocl/transfer.hpp>

namespace histocl::detail {

/// Brings a few counts from a GPU sooner, through pinned memory.
///
/// With NVIDIA's driver a kernel can store them there itself, which saves a copy. That memory stays
/// mapped, as the driver leaks 32 bytes at each mapping. OpenCL doesn't promise that the host then
/// sees the stores, so it leaves a mark for them to overwrite, and reads as usual if that remains.
class pinned_counts {
 public:
  /// `may_move` if kernels never read the counts, which would be slow on the host.
  pinned_counts(const runtime& owner, const view& counts, bool may_move)
      : on_host_(may_move ? nvidia_host_buffer(owner, memory_of(counts).bytes) : compute::buffer()),
        counts_(are_moved() ? view(on_host_, counts.type(), counts.size()) : counts),
        memory_(are_moved() ? on_host_ : pinned_buffer(owner.context(), memory_of(counts).bytes),
                private_queue(owner.context(), owner.device().get())) {}

  /// If so, `read` needs the event of the kernel, as it enqueues nothing behind that.
  bool are_moved() const { return on_host_.get() != nullptr; }

  /// Where the next call must put its counts.
  const view& prepare() {
    std::memcpy(memory_.data(), &mark, sizeof mark);
    return counts_;
  }

  std::vector<std::uint64_t> read(cl_command_queue queue, const wait_list& after) const {
    if (are_moved()) {
      wait_for(after);
      if (std::memcmp(memory_.data(), &mark, sizeof mark) == 0)
        return download_widened(counts_, queue);
    } else {
      read_into(memory_.data(), counts_, queue, after);
    }
    return download_widened(host_view(counts_.type(), counts_.size(), memory_.data()), nullptr);
  }

 private:
  static constexpr std::uint32_t mark = ~0U;

  compute::buffer on_host_;
  view counts_;
  pinned_memory memory_;
};

}  // namespace histocl::detail
