#include <bench/grid_summary.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <utility>

#include <boost/format.hpp>

namespace histocl::bench {
namespace {

/// A case that ran.
struct grid_time {
  std::string name;
  grid_point point;
  double milliseconds;
  std::optional<double> peer_milliseconds;
};

using named_ratio = std::pair<double, std::string>;

std::string speed_lines(const std::vector<grid_time>& cases) {
  std::vector<named_ratio> speeds;
  double logarithms = 0;
  for (const grid_time& each : cases) {
    if (!each.peer_milliseconds) continue;
    speeds.emplace_back(*each.peer_milliseconds / each.milliseconds, each.name);
    logarithms += std::log(speeds.back().first);
  }
  if (speeds.empty()) return "  no case has a peer\n";
  const named_ratio lowest = std::ranges::min(speeds);
  return str(
      boost::format("  geometric mean over the peer: %.2fx in %d cases, and %d have no peer\n"
                    "  lowest: %.2fx, %s\n") %
      std::exp(logarithms / static_cast<double>(speeds.size())) % speeds.size() %
      (cases.size() - speeds.size()) % lowest.first % lowest.second);
}

std::string growth_line(const std::vector<grid_time>& cases) {
  constexpr std::size_t step = 16;
  std::size_t largest = 0;
  for (const grid_time& each : cases) largest = std::max(largest, each.point.samples);
  std::vector<named_ratio> growths;
  for (const grid_time& large : cases) {
    if (large.point.samples != largest) continue;
    grid_point smaller = large.point;
    smaller.samples /= step;
    const auto small = std::ranges::find(cases, smaller, &grid_time::point);
    if (small != cases.end())
      growths.emplace_back(large.milliseconds / small->milliseconds / step, large.name);
  }
  if (growths.empty()) return "";
  const named_ratio worst = std::ranges::max(growths);
  return str(boost::format("  worst time per sample at 2^%d over that at 2^%d: %.2f, %s\n") %
             std::countr_zero(largest) % std::countr_zero(largest / step) % worst.first %
             worst.second);
}

}  // namespace

std::string grid_summary(const std::vector<measurement>& rows) {
  std::map<std::string, std::vector<grid_time>> columns;
  for (const measurement& row : rows) {
    if (!row.grid) continue;
    std::optional<double> best;
    for (const timing& each : row.peers) {
      if (each.name != "read" && each.failure.empty())
        best = std::min(each.milliseconds, best.value_or(each.milliseconds));
    }
    const auto add = [&, point = *row.grid](const timing& ours, const std::string& path) {
      if (!ours.failure.empty()) return;
      columns["grid, " + row.distribution + ", " + row.ours.name + path].push_back(
          {row.workload, point, ours.milliseconds, best});
    };
    add(row.ours, "");
    if (row.portable) add(*row.portable, ", portable");
  }
  std::string text;
  for (const auto& [title, cases] : columns)
    text += title + "\n" + speed_lines(cases) + growth_line(cases);
  return text;
}

}  // namespace histocl::bench
