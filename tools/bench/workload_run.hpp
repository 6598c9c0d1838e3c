#pragma once

#include <bench/contender.hpp>
#include <bench/referee.hpp>
#include <bench/workload.hpp>

namespace histocl::bench {

/// Times and checks histocl and its peers on a job whose data `device` has loaded.
void run_workload(referee& rows, contender& device, job task, std::string_view distribution);

/// A histogram plan with 32-bit counts.
trial prepare_counts(contender& device, const dataset& samples, const axis& bins,
                     const policy& chosen, const judge& check);

}  // namespace histocl::bench
