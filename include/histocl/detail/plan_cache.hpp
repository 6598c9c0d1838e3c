#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

namespace histocl::detail {

/// Keeps the plans that were used last, within a budget. Whoever takes one has it alone.
class plan_cache {
 public:
  struct entry {
    std::string key;
    std::shared_ptr<void> plan;
    std::size_t bytes;
  };

  /// The latest plan with this key that `fits`, or null.
  template <class Fits>
  std::shared_ptr<void> take(const std::string& key, const Fits& fits) {
    const std::scoped_lock lock(mutex_);
    for (auto each = entries_.begin(); each != entries_.end(); ++each) {
      if (each->key != key || !fits(each->plan.get())) continue;
      std::shared_ptr<void> found = std::move(each->plan);
      bytes_ -= each->bytes;
      entries_.erase(each);
      return found;
    }
    return nullptr;
  }

  void put(entry kept) {
    if (kept.bytes > most_bytes / 4) return;
    const std::scoped_lock lock(mutex_);
    entries_.push_front(std::move(kept));
    bytes_ += entries_.front().bytes;
    while (bytes_ > most_bytes || entries_.size() > most_entries) {
      bytes_ -= entries_.back().bytes;
      entries_.pop_back();
    }
  }

  std::size_t size() const {
    const std::scoped_lock lock(mutex_);
    return entries_.size();
  }

 private:
  static constexpr std::size_t most_bytes = 64 << 20, most_entries = 32;

  mutable std::mutex mutex_;
  std::list<entry> entries_;
  std::size_t bytes_ = 0;
};

}  // namespace histocl::detail
