#include <cli/show/ruler.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include <cli/show/labels.hpp>

namespace histocl::cli::show {
namespace {

constexpr double flow_share = 0.035;
constexpr double flow_margin = 0.11;

std::optional<std::pair<double, double>> linear_range_of(const dimension& axis) {
  if (!axis.is_even || axis.edges.empty()) return std::nullopt;
  const double lo = axis.edges.front().to_double();
  const double hi = axis.edges.back().to_double();
  const double span = hi - lo;
  const double bin_width = span / static_cast<double>(axis.bins);
  const bool is_rounded = std::abs(axis.edges[1].to_double() - lo - bin_width) > bin_width / 100;
  if (!std::isnormal(span) || span < std::abs(hi) * 1e-12 || is_rounded) return std::nullopt;
  return std::pair(lo, hi);
}

cell flow_cell(const std::string& name, double from) {
  return {name, name, from, from + flow_share, std::numeric_limits<double>::infinity(), true};
}

}  // namespace

ruler::ruler(const dimension& axis, std::size_t most_cells)
    : name_(axis.name),
      bins_(axis.bins),
      step_(detail::divide_up(axis.bins, most_cells)),
      has_flow_(axis.has_flow),
      has_edges_(!axis.edges.empty()),
      linear_range_(linear_range_of(axis)) {
  const auto place = [&](std::size_t edge) {
    return place_of(static_cast<double>(edge) / static_cast<double>(bins_));
  };
  if (has_flow_) cells_.push_back(flow_cell("below", 0));
  for (std::size_t first = 0; first < bins_; first += step_) {
    const std::size_t end = std::min(first + step_, bins_);
    cell next{axis.name_of(first), axis.name_of(end - 1), place(first), place(end),
              static_cast<double>(end - first)};
    if (has_edges_) {
      next.low = edge_text(axis, first, step_);
      next.high = edge_text(axis, end, step_);
      if (!axis.widths.empty()) {
        const auto widths = axis.widths.begin() + (has_flow_ ? 1 : 0);
        next.width = std::accumulate(widths + first, widths + end, 0.0);
      }
      next.is_closed = axis.is_closed && end == bins_;
      next.is_void = !next.is_closed && axis.edges[first] == axis.edges[end];
    }
    cells_.push_back(std::move(next));
  }
  if (has_flow_) cells_.push_back(flow_cell("above, NaN", 1 - flow_share));
}

ruler::ruler(const std::string& name, const std::vector<std::string>& names, std::size_t most_cells)
    : ruler(dimension{name, names.size()}, most_cells) {
  for (std::size_t index = 0; index < cells_.size(); ++index) {
    cells_[index].low = names[index * step_];
    cells_[index].high = names[std::min((index + 1) * step_, bins_) - 1];
  }
}

std::size_t ruler::cell_of(std::size_t slot) const {
  if (!has_flow_) return slot / step_;
  return slot > bins_ ? cells_.size() - 1 : detail::divide_up(slot, step_);
}

std::vector<std::string> ruler::labels() const {
  const std::size_t width = longest_number();
  std::vector<std::string> texts;
  for (const cell& each : cells_) {
    if (has_edges_ && !each.is_flow) {
      texts.push_back(detail::concat("[", right_aligned(each.low, width), ", ",
                                     right_aligned(each.high, width), each.is_closed ? "]" : ")"));
    } else {
      texts.push_back(each.low == each.high ? each.low : each.low + "-" + each.high);
    }
  }
  return texts;
}

std::size_t ruler::longest_number() const {
  std::size_t longest = 0;
  for (const cell& each : cells_) {
    if (!each.is_flow) longest = std::max({longest, each.low.size(), each.high.size()});
  }
  return longest;
}

std::vector<tick> ruler::ticks(std::size_t room) const {
  room = std::clamp<std::size_t>(has_flow_ ? room * 3 / 4 : room, 1, 10);
  std::vector<tick> marks = linear_range_ ? round_ticks(room) : cell_ticks(room);
  for (const cell& each : cells_) {
    if (each.is_flow) marks.push_back({(each.from + each.to) / 2, each.low});
  }
  return marks;
}

double ruler::place_of(double share_of_bins) const {
  return has_flow_ ? std::lerp(flow_margin, 1 - flow_margin, share_of_bins) : share_of_bins;
}

std::vector<tick> ruler::round_ticks(std::size_t room) const {
  const auto [lo, hi] = linear_range_.value();
  const double step = round_step(hi - lo, static_cast<double>(room));
  std::vector<tick> marks;
  for (const double value : multiples_between(lo, hi, step)) {
    marks.push_back({place_of((value - lo) / (hi - lo)), short_text(value, step / 1000)});
  }
  return marks;
}

std::vector<tick> ruler::cell_ticks(std::size_t room) const {
  const std::span inner =
      std::span(cells_).subspan(has_flow_ ? 1 : 0, detail::divide_up(bins_, step_));
  const double round_stride =
      round_step(static_cast<double>(inner.size()), static_cast<double>(room));
  const std::size_t stride = has_edges_ ? detail::divide_up(inner.size(), room)
                                        : static_cast<std::size_t>(std::ceil(round_stride));
  const double half_bin = place_of(0.5 / static_cast<double>(bins_)) - place_of(0);
  std::vector<tick> marks;
  for (std::size_t index = 0; index < inner.size(); index += stride) {
    marks.push_back({inner[index].from + (has_edges_ ? 0 : half_bin), inner[index].low});
  }
  if (has_edges_ && inner.size() % stride == 0) {
    marks.push_back({inner.back().to, inner.back().high});
  }
  return marks;
}

double round_step(double span, double parts) {
  const double power = std::pow(10.0, std::floor(std::log10(span / parts)));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (span / (factor * power) <= parts) return factor * power;
  }
  return 10 * power;
}

std::vector<double> multiples_between(double lo, double hi, double step) {
  std::vector<double> values;
  const auto last = static_cast<std::int64_t>(std::floor(hi / step + 1e-9));
  for (auto k = static_cast<std::int64_t>(std::ceil(lo / step - 1e-9)); k <= last; ++k) {
    values.push_back(static_cast<double>(k) * step);
  }
  return values;
}

}  // namespace histocl::cli::show
