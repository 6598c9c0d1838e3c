#pragma once

// A spreadsheet writes an empty cell of a single column as a blank line, and people put in blank
// lines that mean nothing. Unless --blank-lines says which it is, they are skipped.

#include <string>

#include <cli/data/inputs.hpp>

namespace histocl::cli {

/// Refuses files whose rows would be paired differently if the blank lines were rows, and notes
/// where item numbers would differ.
void check_blank_lines(const inputs& data, const options& given);

/// What to add to the message that two files differ in length, if blank lines may be why.
std::string blank_line_advice(const sample_file& first, const sample_file& other,
                              const options& given);

}  // namespace histocl::cli
