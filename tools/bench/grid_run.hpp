#pragma once

#include <bench/contender.hpp>
#include <bench/grid.hpp>
#include <bench/referee.hpp>
#include <files/array.hpp>

namespace histocl::bench {

/// Times and checks histocl and its peer on `size` samples, for each of the axes and offsets.
void run_grid(referee& rows, contender& device, const std::vector<grid_axis>& axes,
              std::size_t size, std::string_view distribution, const files::array& image);

}  // namespace histocl::bench
