#pragma once

#include <histocl/transfer.hpp>
#include <tune/reference.hpp>

namespace histocl::tune {

/// Compares outputs on the device with the host's reference, by a kernel that shares no code with
/// the library.
class validator {
 public:
  validator(const runtime& owner, compute::command_queue queue);

  /// So that a candidate can't pass on what the one before it wrote.
  void spoil(const view& output);

  /// Makes a grouping stable, on the host. Its offsets must be right.
  void sort_lists(const view& offsets, const view& items);

  /// By the bits of `output`, which is at the start of its buffer.
  bool matches(const view& output, const fingerprint& expected);

 private:
  compute::command_queue queue_;
  compute::kernel add_up_;
  std::size_t group_size_, most_groups_;
  view sums_;
};

}  // namespace histocl::tune
