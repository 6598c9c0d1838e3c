#pragma once

// Numbers and names as people like to read them.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <cli/show/report.hpp>

namespace histocl::cli::show {

std::string with_commas(std::uint64_t value);

/// Such as "1 bin" or "1,024 bins".
std::string counted(std::uint64_t count, std::string_view noun);

/// With no more digits than it takes to come within `tolerance`.
std::string short_text(const number& value, double tolerance);

/// A whole number in full, any other to about five digits, and "-" for NaN.
std::string value_text(double value);

/// An edge, just long enough to differ from those `step` bins away.
std::string edge_text(const dimension& axis, std::size_t edge, std::size_t step = 1);

/// Such as "10,851 samples in 60 bins; 12 dropped", with `remark` after the bins.
std::string summary(const report& result, const std::string& remark = "");

/// Empty unless there are quantiles, and samples that are in no bin.
std::string left_out_of_quantiles(const report& result);

/// Such as "red" or "channel 7"; empty if there is only one.
std::string channel_label(const report& result, std::size_t channel);
std::string segment_label(const report& result, std::size_t segment);

/// The parts that are not empty, with `separator` between them.
std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");

/// These three measure in characters, not bytes.
std::size_t width_of(std::string_view text);
std::string right_aligned(const std::string& text, std::size_t width);
std::string shortened(std::string text, std::size_t width);

/// Of standard output; 80 if it is not a terminal.
std::size_t terminal_width();

}  // namespace histocl::cli::show
