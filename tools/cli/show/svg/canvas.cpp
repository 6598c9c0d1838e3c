#include <cli/show/svg/canvas.hpp>

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>

#include <cli/show/labels.hpp>
#include <cli/show/show.hpp>

namespace histocl::cli::show {
namespace {

std::string xml_text(const std::string& text) {
  std::string escaped = printable(text);
  boost::replace_all(escaped, "&", "&amp;");
  boost::replace_all(escaped, "<", "&lt;");
  boost::replace_all(escaped, ">", "&gt;");
  // Valid UTF-8, but no XML may hold them.
  for (const char* const banned : {"\uFFFE", "\uFFFF"})
    boost::replace_all(escaped, banned, "\uFFFD");
  return escaped;
}

std::size_t characters_in(double length) {
  return static_cast<std::size_t>(length / character_width);
}

}  // namespace

double text_width(const std::vector<tick>& ticks) {
  std::size_t longest = 0;
  for (const tick& each : ticks) longest = std::max(longest, width_of(each.text));
  return character_width * static_cast<double>(longest);
}

std::vector<tick> value_ticks(value_span span, double step) {
  const bool is_whole = step >= 1 && std::max(-span.lo, span.hi) < 1e12;
  std::vector<tick> ticks;
  for (const double value : multiples_between(span.lo, span.hi, step)) {
    ticks.push_back(
        {span.share_of(value), is_whole ? value_text(value) : short_text(value, step / 1000)});
  }
  return ticks;
}

double value_step(const figure& drawn, value_span span) {
  const bool has_fraction = std::ranges::any_of(drawn.series, [](const series& each) {
    return std::ranges::any_of(each.values, [](double value) { return value > std::floor(value); });
  });
  return std::max(round_step(span.hi - span.lo, 6), has_fraction ? 0.0 : 1.0);
}

void canvas::rectangle(const box& area, std::string_view colour, std::string_view style) {
  shapes_ +=
      detail::concat(R"(<rect x=")", pixels(area.left), R"(" y=")", pixels(area.top),
                     R"(" width=")", pixels(area.right - area.left), R"(" height=")",
                     pixels(area.bottom - area.top), R"(" fill=")", colour, "\"", style, "/>\n");
}

void canvas::line(double x1, double y1, double x2, double y2, std::string_view colour) {
  shapes_ += detail::concat(R"(<line x1=")", pixels(x1), R"(" y1=")", pixels(y1), R"(" x2=")",
                            pixels(x2), R"(" y2=")", pixels(y2), R"(" stroke=")", colour, "\"/>\n");
}

void canvas::path(const std::string& steps, const std::string& style) {
  shapes_ += detail::concat(R"(<path d=")", steps, "\" ", style, "/>\n");
}

void canvas::label(double x, double y, std::string_view anchor, const std::string& text,
                   std::string_view style) {
  if (text.empty()) return;
  shapes_ += detail::concat(R"(<text x=")", pixels(x), R"(" y=")", pixels(y), R"(" text-anchor=")",
                            anchor, "\"", style, ">", xml_text(text), "</text>\n");
}

void canvas::side_label(double x, const box& plot, const std::string& text) {
  label(-plot.y_at(0.5), x, "middle", shortened(text, characters_in(plot.bottom - plot.top)),
        R"svg( transform="rotate(-90)")svg");
}

void canvas::bottom_scale(const box& plot, const ruler& columns) {
  const std::size_t characters = characters_in(plot.right - plot.left);
  for (const tick& each : columns.ticks(characters / (columns.longest_number() + 3))) {
    const double x = plot.x_at(each.place);
    line(x, plot.bottom, x, plot.bottom + 5, ink);
    label(x, plot.bottom + 20, "middle", each.text);
  }
  label(plot.x_at(0.5), plot.bottom + 40, "middle", shortened(columns.name(), characters));
}

std::string canvas::page(double width, double height) const {
  return detail::concat(R"(<svg xmlns="http://www.w3.org/2000/svg" width=")", width,
                        R"(" height=")", height, R"(" viewBox="0 0 )", width, " ", height,
                        R"(" font-family="sans-serif" font-size="12" fill=")", ink, "\">\n",
                        R"(<rect width="100%" height="100%" fill="white"/>)", "\n", shapes_,
                        "</svg>\n");
}

}  // namespace histocl::cli::show
