#pragma once

// What the short examples share. Each file is one function, which main.cpp calls by name, and ends
// with what that prints.

#include <iostream>
#include <vector>

#include <histocl/histocl.hpp>

namespace hc = histocl;
namespace compute = boost::compute;

using example = void(const hc::runtime& runtime, compute::command_queue& queue);
example images, batches, points, weights, accumulating, ranges, sorted, derived, streaming,
    policies;

template <class Values>
void print(const char* name, const Values& values) {
  std::cout << name << ':';
  for (const hc::number value : values) std::cout << ' ' << value.to_double();
  std::cout << '\n';
}
