#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <histocl/detail/stream/chunks.hpp>
#include <histocl/detail/stream/copier.hpp>

namespace histocl::detail {

/// Brings one chunk at a time to a device. It reads host memory until `finish` returns.
class staging {
 public:
  staging(const runtime& owner, copier& copies, bool shares_memory)
      : owner_(owner), copier_(copies), shares_memory_(shares_memory) {}

  staging(const staging&) = delete;
  staging& operator=(const staging&) = delete;

  ~staging() {
    copier_.finish();
    if (in_use_until_.get() != nullptr) clWaitForEvents(1, &in_use_until_.get());
  }

  /// The chunk as the device has it once `copies()` have completed.
  dataset load(chunk part) {
    std::vector<source>& sources = part.data.items.sources;
    buffers_.resize(sources.size());
    copies_.clear();
    for (std::size_t k = 0; k < sources.size(); ++k) {
      if (is_on_host(sources[k])) sources[k] = moved(sources[k], part.is_aliased[k], buffers_[k]);
    }
    if (!part.offsets.empty()) part.data.offsets = upload(owner_, part.offsets);
    items_ = part.data.items.size;
    return access::make<dataset>(std::move(part.data));
  }

  const compute::wait_list& copies() const { return copies_; }

  void keep_until(compute::event done) { in_use_until_ = std::move(done); }

  /// Waits for the chunk's work, and returns its items if there is one.
  std::optional<std::size_t> finish() {
    wait_for(std::exchange(in_use_until_, {}));
    if (shares_memory_) buffers_.clear();
    return std::exchange(items_, {});
  }

 private:
  /// OpenCL leaves undefined what buffers over the same host memory do, so an alias is copied.
  source moved(const source& origin, bool is_aliased, view& buffer) {
    storage place = origin.stored.value();
    const view host = place.data;
    const std::size_t planes = place.order == arrangement::planes ? origin.columns : 1;
    if (host.empty()) {
      place.data = view(nullptr, host.type(), 0);
    } else if (shares_memory_ && planes == 1 && !is_aliased) {
      place.data = buffer = borrow(owner_, host);
    } else {
      // The other chunks lie between the planes, so each is copied on its own.
      const std::size_t plane = host.size() - (planes - 1) * place.column_step;
      if (buffer.size() < planes * plane) buffer = allocate(owner_, host.type(), planes * plane);
      for (std::size_t k = 0; k < planes; ++k) {
        copies_ = compute::wait_list(
            copier_.copy(host.slice(k * place.column_step, plane), buffer.slice(k * plane, plane)));
      }
      place.data = buffer.slice(0, planes * plane);
      if (planes > 1) place.column_step = plane;
    }
    return stored_source(std::move(place), origin.columns);
  }

  const runtime& owner_;
  copier& copier_;
  bool shares_memory_;
  std::vector<view> buffers_;
  compute::wait_list copies_;
  compute::event in_use_until_;
  std::optional<std::size_t> items_;
};

}  // namespace histocl::detail
