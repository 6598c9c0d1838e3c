#pragma once

#include <optional>

#include <bench/contender.hpp>
#include <bench/features.hpp>
#include <bench/report.hpp>

namespace histocl::bench {

/// Times and checks a feature on the data that `device` has loaded from `data`. Nothing if it needs
/// sorted samples or images, and can't have them.
std::optional<measurement> measure_feature(contender& device, const feature& shape,
                                           const void* data, std::size_t bytes,
                                           std::string_view distribution);

}  // namespace histocl::bench
