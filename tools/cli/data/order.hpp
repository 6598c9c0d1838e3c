#pragma once

#include <cli/data/inputs.hpp>

namespace histocl::cli {

/// For --sorted: refuses a first axis whose samples don't ascend within each segment and channel,
/// with NaN last.
void require_ascending(const inputs& data, const options& given,
                       const files::progress& on_progress);

}  // namespace histocl::cli
