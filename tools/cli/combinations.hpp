#pragma once

// What options mean together, once each has been parsed.

#include <string>

#include <cli/options.hpp>

namespace histocl::cli {

/// Pairs each column with its file, and refuses what `verb` takes only once but was given again.
void settle_combinations(options& given, const std::string& verb);

}  // namespace histocl::cli
