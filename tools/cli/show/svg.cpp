#include <algorithm>
#include <cmath>

#include <boost/algorithm/string/replace.hpp>

#include <cli/show/bars.hpp>

namespace histocl::cli::show {
namespace {

constexpr double page_width = 800;
constexpr double page_height = 480;
constexpr double plot_top = 72;
constexpr double plot_bottom = 436;
constexpr double character_width = 7.5;
constexpr std::size_t most_bars = 700;

std::string xml_text(const std::string& text) {
  std::string escaped = printable(text);
  boost::replace_all(escaped, "&", "&amp;");
  boost::replace_all(escaped, "<", "&lt;");
  boost::replace_all(escaped, ">", "&gt;");
  return escaped;
}

double pixels(double value) { return std::round(value * 100) / 100; }

/// 1, 2 or 5 times a power of ten, which cuts `span` into no more than `parts`.
double round_step(double span, double parts) {
  const double power = std::pow(10.0, std::floor(std::log10(span / parts)));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (span / (factor * power) <= parts) return factor * power;
  }
  return 10 * power;
}

class chart {
 public:
  explicit chart(const binned& result) : result_(result), bars_(make_bars(result, most_bars)) {
    std::uint64_t highest =
        result.has_flow ? std::max(result.counts.front(), result.counts.back()) : 0;
    for (const bar& each : bars_) highest = std::max(highest, each.count);
    count_step_ =
        static_cast<std::uint64_t>(std::max(round_step(static_cast<double>(highest + 1), 6), 1.0));
    top_count_ = detail::round_up(std::max<std::uint64_t>(highest, 1), count_step_);
    frame_left_ = 48 + character_width * static_cast<double>(with_commas(top_count_).size());
    left_ = frame_left_ + (result.has_flow ? flow_margin : 0);
    right_ = frame_right - (result.has_flow ? flow_margin : 0);
  }

  std::string draw() && {
    text_ = detail::concat(R"(<svg xmlns="http://www.w3.org/2000/svg" width=")", page_width,
                           R"(" height=")", page_height, R"(" viewBox="0 0 )", page_width, " ",
                           page_height, R"(" font-family="sans-serif" font-size="12" fill="#333">)",
                           "\n", R"(<rect width="100%" height="100%" fill="white"/>)", "\n");
    label(frame_left_, 30, "start", result_.title, R"( font-size="17" font-weight="bold")");
    label(frame_left_, 50, "start", summary(result_, bars_));
    draw_count_axis();
    for (const bar& each : bars_)
      column(x_of(each.first_bin), x_of(each.end_bin), each.count, "#3b76af");
    if (result_.has_flow) {
      draw_flow(frame_left_ + 8, result_.counts.front(), "below");
      draw_flow(frame_right - 8 - flow_width, result_.counts.back(), "above, NaN");
    }
    line(frame_left_, plot_bottom, frame_right, plot_bottom, "#333");
    if (!draw_round_ticks()) draw_edge_ticks();
    return std::move(text_) + "</svg>\n";
  }

 private:
  static constexpr double frame_right = page_width - 40;
  static constexpr double flow_width = 20;
  static constexpr double flow_margin = 72;

  /// All bins are equally wide, so that narrow and infinite ones can be seen too.
  double x_of(std::size_t bin) const {
    return std::lerp(left_, right_, static_cast<double>(bin) / static_cast<double>(result_.bins()));
  }

  double y_of(std::uint64_t count) const {
    return std::lerp(plot_bottom, plot_top,
                     static_cast<double>(count) / static_cast<double>(top_count_));
  }

  void draw_count_axis() {
    for (std::uint64_t count = 0; count <= top_count_; count += count_step_) {
      line(frame_left_, y_of(count), frame_right, y_of(count), "#e2e2e2");
      label(frame_left_ - 8, y_of(count) + 4, "end", with_commas(count));
    }
    label(-(plot_top + plot_bottom) / 2, 24, "middle", "samples",
          R"svg( transform="rotate(-90)")svg");
  }

  void draw_flow(double x, std::uint64_t count, const std::string& name) {
    column(x, x + flow_width, count, "#999");
    label(x + flow_width / 2, plot_bottom + 20, "middle", name);
  }

  double ticks_that_fit() const {
    std::size_t longest = 4;
    for (const bar& each : bars_) longest = std::max({longest, each.low.size(), each.high.size()});
    return std::clamp((right_ - left_) / (character_width * static_cast<double>(longest + 3)), 1.0,
                      10.0);
  }

  /// Ticks at round values, where position is proportional to value and doubles can show it.
  bool draw_round_ticks() {
    if (!result_.is_even || result_.edges.empty()) return false;
    const double lo = result_.edges.front().to_double();
    const double hi = result_.edges.back().to_double();
    const double span = hi - lo;
    const double bin_width = span / static_cast<double>(result_.bins());
    const bool is_rounded =
        std::abs(result_.edges[1].to_double() - lo - bin_width) > bin_width / 100;
    if (!std::isnormal(span) || span < std::abs(hi) * 1e-12 || is_rounded) return false;

    const double step = round_step(span, ticks_that_fit());
    const auto last = static_cast<std::int64_t>(std::floor(hi / step + 1e-9));
    for (auto k = static_cast<std::int64_t>(std::ceil(lo / step - 1e-9)); k <= last; ++k) {
      const double value = static_cast<double>(k) * step;
      tick(std::lerp(left_, right_, (value - lo) / span), short_text(value, step / 1000));
    }
    return true;
  }

  void draw_edge_ticks() {
    const std::size_t step =
        detail::divide_up(bars_.size(), static_cast<std::size_t>(ticks_that_fit()));
    const bool has_edges = !result_.edges.empty();
    for (std::size_t i = 0; i < bars_.size(); i += step) {
      const std::size_t bin = bars_[i].first_bin;
      tick(has_edges ? x_of(bin) : (x_of(bin) + x_of(bin + 1)) / 2, bars_[i].low);
    }
    if (has_edges && bars_.size() % step == 0) tick(right_, bars_.back().high);
  }

  void tick(double x, const std::string& text) {
    line(x, plot_bottom, x, plot_bottom + 5, "#333");
    label(x, plot_bottom + 20, "middle", text);
  }

  void column(double from, double to, std::uint64_t count, const char* colour) {
    if (count == 0) return;
    const double top = std::min(y_of(count), plot_bottom - 1);
    // Wide bars stand apart; narrow ones would only look pale.
    const bool has_gap = to - from > 6;
    text_ += detail::concat(R"(<rect x=")", pixels(from + (has_gap ? 0.5 : 0)), R"(" y=")",
                            pixels(top), R"(" width=")", pixels(to - from - (has_gap ? 1 : -0.02)),
                            R"(" height=")", pixels(plot_bottom - top), R"(" fill=")", colour,
                            has_gap ? "" : R"(" shape-rendering="crispEdges)", "\"/>\n");
  }

  void line(double x1, double y1, double x2, double y2, const char* colour) {
    text_ += detail::concat(R"(<line x1=")", pixels(x1), R"(" y1=")", pixels(y1), R"(" x2=")",
                            pixels(x2), R"(" y2=")", pixels(y2), R"(" stroke=")", colour, "\"/>\n");
  }

  void label(double x, double y, const char* anchor, const std::string& text,
             const char* style = "") {
    text_ += detail::concat(R"(<text x=")", pixels(x), R"(" y=")", pixels(y), R"(" text-anchor=")",
                            anchor, "\"", style, ">", xml_text(text), "</text>\n");
  }

  const binned& result_;
  std::vector<bar> bars_;
  std::uint64_t count_step_, top_count_;
  double frame_left_, left_, right_;
  std::string text_;
};

}  // namespace

std::string svg(const binned& result) { return chart(result).draw(); }

}  // namespace histocl::cli::show
