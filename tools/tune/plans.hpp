#pragma once

// The public plans of the operations, behind one face.

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include <tune/runner.hpp>
#include <tune/samples.hpp>

namespace histocl::tune {

struct any_plan {
  settings in_use;
  std::size_t scratch_bytes;
  /// The types and sizes of the outputs, in the order of `reference_of`.
  std::vector<std::pair<scalar_type, std::size_t>> outputs;
  std::function<void(const view& scratch)> set_scratch;
  std::function<void(cl_command_queue, const view& samples, const std::vector<view>& outputs)>
      enqueue;
};

struct plan_request {
  operation kind;
  const sample_set& set;
  /// Of the set's type, and as many as the plan will get. Any second column, and the rest of any
  /// records, lie further on in their buffer.
  const view& samples;
  std::size_t bins;
  const settings& candidate;
};

any_plan make_plan(const runtime& owner, const plan_request& request);

}  // namespace histocl::tune
