#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <histocl/plan.hpp>

namespace histocl {

enum class histogram_algorithm : std::uint8_t {
  atomics,
  /// The lanes of a sub-group that share a bin add once. Without sub-groups it is `atomics`.
  ballots,
  /// The items are sorted first, so the time doesn't depend on how they are spread.
  sorting
};

struct work_group_options {
  std::size_t bins = 1;
  std::size_t items_per_work_item = 1;
  /// The work-items of the largest group, over all its dimensions.
  std::size_t max_work_group_size = 256;
  /// `int32`, `uint32`, `uint64` or `float32`: of the counters, and of the scan.
  scalar_type counter_type = scalar_type::uint32;
  histogram_algorithm algorithm = histogram_algorithm::atomics;
  histocl::policy policy = {};
};

/// OpenCL C for the user's own kernels: a histogram and a scan by one work-group of any shape.
/// Everything in it starts with its name, so several can share a program.
class work_group_library {
 public:
  work_group_library(const runtime& owner, std::string name, const work_group_options& options);

  /// To stand before the user's own source.
  const std::string& source() const { return source_; }

  /// What `ballots` needs among the program's options on this device; often nothing.
  const std::string& build_options() const { return build_options_; }

 private:
  std::string source_, build_options_;
};

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/library/work_group_library.ipp>
#endif
