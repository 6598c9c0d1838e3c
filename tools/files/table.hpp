#pragma once

// Tables as spreadsheets, pandas, R and NumPy save them.

#include <string>
#include <string_view>
#include <vector>

#include <files/text.hpp>

namespace histocl::files {

/// The columns with these names or indices, in one pass. With no `choices` the table must have one
/// column of numbers. `head`, which tells the layout, is the first of `blocks`.
std::vector<contents> decode_table(std::string_view head, const block_source& blocks,
                                   const std::vector<std::string>& choices,
                                   const text_rules& rules = {});

}  // namespace histocl::files
