#pragma once

#include <string_view>

#include <bench/lists.hpp>
#include <files/array.hpp>

namespace histocl::bench {

/// With no check yet. Every coordinate follows the distribution.
list_job make_list_job(const list_case& shape, std::string_view distribution,
                       const files::array& image);

/// The stable grouping.
outcome true_lists(const list_job& task);

/// Throws unless each bin has the true items, in their order if it `is_stable`. A result with no
/// offsets is taken to have the true ones.
void check_lists(const outcome& truth, outcome result, bool is_stable);

}  // namespace histocl::bench
