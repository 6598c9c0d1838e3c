#pragma once

#include <cstdint>
#include <vector>

#include <histocl/histocl.hpp>

std::vector<std::uint64_t> spectrum(const histocl::runtime& runtime, const histocl::view& masses,
                                    cl_command_queue queue);
