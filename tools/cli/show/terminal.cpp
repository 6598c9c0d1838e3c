#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>

#include <cli/show/bars.hpp>

namespace histocl::cli::show {
namespace {

constexpr std::size_t most_rows = 64;

struct row {
  std::string label;
  std::uint64_t count;
};

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string right_aligned(const std::string& text, std::size_t width) {
  return std::string(width - std::min(width, text.size()), ' ') + text;
}

std::vector<row> make_rows(const binned& result, const std::vector<bar>& bars) {
  std::size_t width = 0;
  for (const bar& each : bars) width = std::max({width, each.low.size(), each.high.size()});
  std::vector<row> rows;
  if (result.has_flow) rows.push_back({"below", result.counts.front()});
  for (const bar& each : bars) {
    const bool is_closed = result.is_closed && each.end_bin == result.bins();
    if (result.edges.empty()) {
      rows.push_back({each.low == each.high ? each.low : each.low + "-" + each.high, each.count});
    } else if (is_closed || result.edges[each.first_bin] != result.edges[each.end_bin]) {
      // Bins of no width, as between two integers, can hold nothing and are left out.
      rows.push_back({detail::concat("[", right_aligned(each.low, width), ", ",
                                     right_aligned(each.high, width), is_closed ? "]" : ")"),
                      each.count});
    }
  }
  if (result.has_flow) rows.push_back({"above, NaN", result.counts.back()});
  return rows;
}

/// In eighths of a character; a bin that holds anything shows.
std::string blocks(std::uint64_t count, std::uint64_t highest, std::size_t width) {
  constexpr std::array partial = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  if (count == 0) return "";
  const double share = static_cast<double>(count) / static_cast<double>(highest);
  const auto eighths =
      static_cast<std::size_t>(std::max(std::lround(share * 8 * static_cast<double>(width)), 1L));
  std::string text;
  for (std::size_t i = 0; i < eighths / 8; ++i) text += "█";
  return text + partial.at(eighths % 8);
}

std::string first_items(const std::uint64_t* items, std::uint64_t count, std::size_t width) {
  std::string text;
  for (std::uint64_t k = 0; k < count; ++k) {
    const std::string next = detail::concat(k == 0 ? "" : " ", items[k]);
    if (k > 0 && text.size() + next.size() + 4 > width) return text + " ...";
    text += next;
  }
  return text;
}

}  // namespace

std::string terminal(const binned& result, const std::vector<std::uint64_t>* items) {
  const std::vector<bar> bars = make_bars(result, most_rows);
  const std::vector<row> rows = make_rows(result, bars);
  std::size_t label_width = 0;
  std::uint64_t highest = 0;
  for (const row& each : rows) {
    label_width = std::max(label_width, each.label.size());
    highest = std::max(highest, each.count);
  }
  const std::size_t count_width = with_commas(highest).size();
  const std::size_t used = label_width + count_width + 5;
  const std::size_t room = std::max(terminal_width(), used + 10) - used;

  std::string text = printable(result.title) + ": " + summary(result, bars) + "\n";
  std::uint64_t before = 0;
  for (const row& each : rows) {
    const std::string drawn = items != nullptr
                                  ? first_items(items->data() + before, each.count, room)
                                  : blocks(each.count, highest, room);
    text += detail::concat(right_aligned(each.label, label_width), "  ",
                           right_aligned(with_commas(each.count), count_width),
                           drawn.empty() ? "" : "  ", drawn, "\n");
    before += each.count;
  }
  return text;
}

std::string terminal(const std::vector<device>& devices) {
  std::string text;
  for (std::size_t index = 0; index < devices.size(); ++index) {
    const device& each = devices[index];
    const detail::device_limits& limits = each.limits;
    text += detail::concat(
        each.is_chosen ? "* " : "  ", index, "  ", printable(limits.name), " (", each.type,
        ")\n     ", printable(each.platform), ", driver ", printable(each.driver), "\n     ",
        limits.compute_units, " compute units, ", with_commas(each.memory_bytes >> 20), " MiB, ",
        limits.local_memory_bytes >> 10, " KiB local, groups of up to ", limits.max_work_group_size,
        limits.has_fp64 ? ", fp64" : "", limits.has_inline_ptx ? ", inline PTX" : "", "\n");
  }
  return text;
}

}  // namespace histocl::cli::show
