#pragma once

#include <bench/workload.hpp>

namespace histocl::bench {

/// The right answer to a job, found on the host with none of the library's code.
class oracle {
 public:
  explicit oracle(const job& task);

  /// Throws unless the outcome is right.
  void check(const outcome& result) const;

  /// As `check`, but a peer's histogram may round. Returns how many bins that affects.
  std::size_t check_peer(const outcome& result) const;

 private:
  bool is_right(const outcome& result) const;
  bool has_right_items(const std::vector<std::uint32_t>& items) const;

  const job& task_;
  std::vector<std::uint32_t> counts_, offsets_;
  /// Of every item with its bin, for a grouping.
  std::uint64_t fingerprint_ = 0;
};

}  // namespace histocl::bench
