#pragma once

#include <cli/options.hpp>

namespace histocl::cli {

void run(const options& given);

}  // namespace histocl::cli
