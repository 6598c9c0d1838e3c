#pragma once

#include <bench/contender.hpp>
#include <bench/features.hpp>
#include <bench/referee.hpp>

namespace histocl::bench {

/// Times and checks a feature on the data that `device` has loaded from `data`. Does nothing if it
/// needs sorted samples or images, and can't have them.
void run_feature(referee& rows, contender& device, const feature& shape, const void* data,
                 std::size_t bytes, std::string_view distribution);

}  // namespace histocl::bench
