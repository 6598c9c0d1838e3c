#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <future>
#include <utility>
#include <vector>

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

  ~copier() {
    if (places_ != nullptr)
      clEnqueueUnmapMemObject(queue_, pinned_.get(), places_, 0, nullptr, nullptr);
    finish();
  }

  std::size_t pinned_bytes() const {
    return places_ == nullptr ? 0 : fetched_.size() * piece_bytes;
  }

  /// The queue is in order, so the event of the last copy stands for all.
  compute::event copy(const view& host, const view& device) {
    if (queue_.get() == nullptr) open_queue();
    const std::size_t bytes = memory_of(host).bytes;
    if (bytes < 4 * piece_bytes) return write(address_of(host), device, 0, bytes);
    if (places_ == nullptr) pin();
    {
      std::vector<std::future<void>> others;
      for (std::size_t thread = 1; thread < threads_ && thread * piece_bytes < bytes; ++thread)
        others.push_back(
            std::async(std::launch::async, [&, thread] { copy_pieces(host, device, thread); }));
      copy_pieces(host, device, 0);
      for (std::future<void>& each : others) each.get();
    }
    compute::event all;
    check(clEnqueueMarkerWithWaitList(queue_, 0, nullptr, &all.get()),
          "clEnqueueMarkerWithWaitList");
    check(clFlush(queue_), "clFlush");
    return all;
  }

  /// After this, no copy reads the host's memory.
  void finish() const {
    if (queue_.get() != nullptr) clFinish(queue_);
  }

 private:
  void open_queue() {
    cl_int code = CL_SUCCESS;
    // Deprecated since OpenCL 2.0, but the only way on a 1.2 platform.
    BOOST_COMPUTE_DISABLE_DEPRECATED_DECLARATIONS();
    queue_ = compute::command_queue(clCreateCommandQueue(context_, device_.get(), 0, &code), false);
    BOOST_COMPUTE_ENABLE_DEPRECATED_DECLARATIONS();
    check(code, "clCreateCommandQueue");
  }

  void pin() {
    const std::size_t bytes = fetched_.size() * piece_bytes;
    cl_int code = CL_SUCCESS;
    pinned_ = compute::buffer(
        clCreateBuffer(context_, CL_MEM_ALLOC_HOST_PTR, bytes, nullptr, &code), false);
    check(code, "clCreateBuffer");
    places_ = static_cast<std::byte*>(clEnqueueMapBuffer(
        queue_, pinned_.get(), CL_TRUE, CL_MAP_WRITE, 0, bytes, 0, nullptr, nullptr, &code));
    check(code, "clEnqueueMapBuffer");
  }

  void copy_pieces(const view& host, const view& device, std::size_t thread) {
    const std::size_t bytes = memory_of(host).bytes, step = threads_ * piece_bytes;
    for (std::size_t first = thread * piece_bytes; first < bytes; first += step) {
      const std::size_t place = 2 * thread + first / step % 2,
                        size = (std::min)(piece_bytes, bytes - first);
      wait_for(std::exchange(fetched_[place], {}));
      std::memcpy(places_ + place * piece_bytes, address_of(host) + first, size);
      fetched_[place] = write(places_ + place * piece_bytes, device, first, size);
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
  compute::buffer pinned_;
  std::byte* places_ = nullptr;
  /// For each place, when it is free again.
  std::vector<compute::event> fetched_;
};

}  // namespace histocl::detail
