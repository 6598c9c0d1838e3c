#pragma once

#include <bench/contender.hpp>
#include <bench/lists.hpp>
#include <bench/referee.hpp>

namespace histocl::bench {

/// Counts the neighbours of the loaded points with a cursor, and with a loop over 27 cells.
void run_neighbours(referee& rows, contender& device, const list_job& task, const outcome& lists);

}  // namespace histocl::bench
