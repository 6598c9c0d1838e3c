#pragma once

#include <string_view>

#include <bench/contender.hpp>
#include <bench/referee.hpp>
#include <bench/steps.hpp>
#include <files/array.hpp>

namespace histocl::bench {

/// With `items` in place of the case's own.
step_job make_step_job(const step_case& shape, std::size_t items, std::string_view distribution,
                       const files::array& image);

void run_step_job(referee& rows, contender& device, step_job task, std::string_view distribution);

}  // namespace histocl::bench
