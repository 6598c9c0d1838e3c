#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

#include <histocl/detail/stream/pinned.hpp>
#include <histocl/detail/stream/thread_team.hpp>
#include <histocl/transfer.hpp>

namespace histocl::detail {

/// Copies host memory to a device, on a queue of its own so that this overlaps kernels.
///
/// A GPU fetches pinned memory ten times as fast as one thread can fill it, and a driver copies any
/// other memory through that on one thread. So large copies go in pieces, through two pinned places
/// for each of our own threads: one is filled while the other is fetched.
class copier {
 public:
  static constexpr std::size_t piece_bytes = std::size_t{1} << 20;

  copier(compute::context context, compute::device device, std::size_t threads)
      : context_(std::move(context)),
        device_(std::move(device)),
        threads_(threads),
        fetched_(2 * threads) {}

  copier(const copier&) = delete;
  copier& operator=(const copier&) = delete;

  ~copier() { finish(); }

  std::size_t pinned_bytes() const { return places_ ? fetched_.size() * piece_bytes : 0; }

  /// The queue is in order, so the event of the last copy stands for all.
  compute::event copy(const view& host, const view& device) {
    if (queue_.get() == nullptr) queue_ = private_queue(context_, device_.get());
    const std::size_t bytes = memory_of(host).bytes;
    if (bytes < 4 * piece_bytes) return write(address_of(host), device, 0, bytes);
    if (!places_)
      places_ = std::make_unique<pinned_memory>(
          pinned_buffer(context_, fetched_.size() * piece_bytes), queue_);
    if (!team_) team_ = std::make_unique<thread_team>();
    std::atomic<std::size_t> taken = 0;
    team_->run((std::min)(threads_, bytes / piece_bytes),
               [&](std::size_t thread) { copy_pieces(host, device, thread, taken); });
    compute::event all;
    check(clEnqueueMarkerWithWaitList(queue_, 0, nullptr, &all.get()),
          "clEnqueueMarkerWithWaitList");
    check(clFlush(queue_), "clFlush");
    return all;
  }

  /// After this, no copy reads the host's memory, and no thread is left.
  void finish() {
    team_.reset();
    if (queue_.get() != nullptr) clFinish(queue_);
  }

 private:
  /// Each thread takes the next piece when it is ready, so that a slow one holds up no other.
  void copy_pieces(const view& host, const view& device, std::size_t thread,
                   std::atomic<std::size_t>& taken) {
    const std::size_t bytes = memory_of(host).bytes;
    for (std::size_t turn = 0;; ++turn) {
      const std::size_t first = taken.fetch_add(piece_bytes);
      if (first >= bytes) return;
      const std::size_t place = 2 * thread + turn % 2,
                        size = (std::min)(piece_bytes, bytes - first);
      wait_for(std::exchange(fetched_[place], {}));
      std::byte* const pinned = places_->data() + place * piece_bytes;
      std::memcpy(pinned, address_of(host) + first, size);
      fetched_[place] = write(pinned, device, first, size);
    }
  }

  compute::event write(const std::byte* from, const view& device, std::size_t first,
                       std::size_t bytes) const {
    compute::event done;
    check(clEnqueueWriteBuffer(queue_, device.buffer().get(), CL_FALSE,
                               device.byte_offset() + first, bytes, from, 0, nullptr, &done.get()),
          "clEnqueueWriteBuffer");
    check(clFlush(queue_), "clFlush");
    return done;
  }

  compute::context context_;
  compute::device device_;
  std::size_t threads_;
  compute::command_queue queue_;
  std::unique_ptr<pinned_memory> places_;
  std::unique_ptr<thread_team> team_;
  /// For each place, when it is free again.
  std::vector<compute::event> fetched_;
};

}  // namespace histocl::detail
