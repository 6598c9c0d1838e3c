#pragma once

// What the short examples share. Each file is one function, which main.cpp calls by name, and ends
// with what that prints.

#include <iostream>
#include <string>
#include <vector>

#include <histocl/histocl.hpp>

namespace hc = histocl;
namespace compute = boost::compute;

using example = void(const hc::runtime& runtime, compute::command_queue& queue);
example images, batches, points, weights, accumulating, ranges, sorted, derived, streaming,
    policies, neighbours, doublets, inversion, equalisation, exact, trees, splats, voxels, contrast,
    bins, one_call, lengths, grouping, coverage, quartiles, distinct, local_container;

inline compute::program build(const hc::runtime& runtime, const std::string& source,
                              const std::string& options = "") {
  return compute::program::build_with_source(source, runtime.context(), options);
}

template <class... Arguments>
void set_args(compute::kernel& kernel, cl_uint first, const Arguments&... arguments) {
  (kernel.set_arg(first++, arguments), ...);
}

template <class Values>
void print(const char* name, const Values& values) {
  std::cout << name << ':';
  for (const hc::number value : values) std::cout << ' ' << value.to_double();
  std::cout << '\n';
}
