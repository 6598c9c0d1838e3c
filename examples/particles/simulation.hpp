#pragma once

// Particles in a tank. Each step sorts them into a grid of cells, so that a particle need only look
// for neighbours in the nine cells around it. Nothing is read back between steps.

#include <cstddef>
#include <cstdint>
#include <vector>

#include <CL/opencl.hpp>

#include <histocl/histocl.hpp>

#include "move_source.hpp"

namespace hc = histocl;

struct particle {
  float x, y, speed_x, speed_y;
};

/// In diameters of a particle, which is also the width of a cell.
inline constexpr int tank_width = 160, tank_height = 64;

class simulation {
 public:
  simulation(const cl::Context& context, const cl::CommandQueue& queue,
             const std::vector<particle>& start)
      : queue_(queue),
        runtime_(queue),
        size_(start.size()),
        particles_(context, start.begin(), start.end(), false),
        contacts_(context, CL_MEM_READ_WRITE, size_ * sizeof(cl_uint)),
        move_(cl::Program(context, cells_.source() + move_source, true), "move") {
    cl_uint next = cells_.set_axes(move_, 0);
    next = cells_.set_container(move_, next, grid_);
    move_.setArg(next++, grid_.moved[0].values().buffer_as<cl::Buffer>());
    move_.setArg(next++, cl_float2{{tank_width, tank_height}});
    move_.setArg(next++, particles_);
    move_.setArg(next++, contacts_);
    hc::warm_up(plan_, queue_, positions_);
    plan_.set_profiling(true);
  }

  /// Never blocks.
  void step() {
    plan_.enqueue(queue_, positions_, grid_);
    queue_.enqueueNDRangeKernel(move_, cl::NullRange, size_);
  }

  /// What the last step's cell list took.
  hc::call_profile profile() const { return plan_.last_profile(); }

  /// The particles as the last step found them, and how many others each then touched.
  std::vector<particle> particles() const {
    return read<particle>(grid_.moved[0].values().buffer_as<cl::Buffer>());
  }
  std::vector<cl_uint> contacts() const { return read<cl_uint>(contacts_); }

  /// In equal bins from 0 to `highest`. Any faster particles are in the last.
  std::vector<std::uint64_t> count_speeds(std::size_t bins, double highest) const {
    const hc::input speeds(hc::expression("hypot(p[4 * i + 2], p[4 * i + 3])").bind("p", floats_),
                           hc::scalar_type::float32, size_);
    const hc::axis axis = hc::regular(bins, 0, highest, {.outside = hc::outside::clamp});
    return hc::histogram(runtime_, speeds, axis, queue_).counts;
  }

 private:
  template <class Value>
  std::vector<Value> read(const cl::Buffer& buffer) const {
    std::vector<Value> values(size_);
    queue_.enqueueReadBuffer(buffer, CL_TRUE, 0, size_ * sizeof(Value), values.data());
    return values;
  }

  cl::CommandQueue queue_;
  hc::runtime runtime_;
  std::size_t size_;
  cl::Buffer particles_, contacts_;
  hc::view floats_{particles_, hc::scalar_type::float32, 4 * size_};

  // A particle's x and y choose its cell, and all four of its floats move there. One that a wall
  // has not yet pushed back counts as being in the nearest cell.
  hc::dataset positions_ =
      hc::points(hc::interleaved(floats_, 4).select({0, 1})).moving({hc::records(floats_, 4)});
  std::vector<hc::axis> axes_ = {
      hc::regular(tank_width, 0, tank_width, {.outside = hc::outside::clamp}),
      hc::regular(tank_height, 0, tank_height, {.outside = hc::outside::clamp})};
  hc::grouping_plan plan_ = hc::plan_grouping(runtime_, positions_, axes_);
  hc::groups grid_ = plan_.make_output();

  hc::kernel_library cells_{runtime_, "cells", {axes_, std::vector(2, floats_.type())}};
  cl::Kernel move_;
};
