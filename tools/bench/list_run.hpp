#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <bench/contender.hpp>
#include <bench/lists.hpp>
#include <bench/referee.hpp>
#include <files/array.hpp>

namespace histocl::bench {

void run_list_case(referee& rows, contender& device, const list_case& shape,
                   std::string_view distribution, const files::array& image);

/// For each order, the grid's geometric mean over the best peer, and its lowest case.
std::string list_summary(const std::vector<measurement>& rows);

}  // namespace histocl::bench
