#include <cli/show/labels.hpp>
#include <cli/show/show.hpp>
#include <cli/show/svg/canvas.hpp>

namespace histocl::cli::show {

std::string svg(const report& result) {
  constexpr double width = 800;
  constexpr double margin = 20;
  constexpr double caption_height = 30;
  constexpr double figure_height = 404;
  const gallery shown =
      make_gallery(result, {.figures = 12, .bars = 700, .columns = 256, .rows = 256});

  canvas sheet;
  sheet.label(margin, 30, "start", shortened(result.title, 70),
              R"( font-size="17" font-weight="bold")");
  sheet.label(margin, 50, "start", shown.summary);
  double bottom = 50;
  for (const figure& each : shown.figures) {
    const double top = bottom + caption_height + (each.part.empty() ? 0 : 8);
    const box area = {margin, top, width - margin, top + figure_height};
    sheet.label(margin, top - 14, "start", each.part, R"( font-weight="bold")");
    if (each.rows) {
      draw_heat_map(sheet, area, each, *each.rows);
    } else {
      draw_bars(sheet, area, each);
    }
    bottom = area.bottom;
  }
  if (!shown.omission.empty()) {
    bottom += caption_height;
    sheet.label(margin, bottom, "start", shown.omission);
  }
  return sheet.page(width, bottom + 16);
}

}  // namespace histocl::cli::show
