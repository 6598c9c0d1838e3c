#include <files/rows.hpp>

#include <algorithm>
#include <utility>

#include <boost/spirit/home/x3.hpp>

#include <files/cells.hpp>
#include <histocl/detail/support.hpp>
#include <histocl/error.hpp>

namespace histocl::files {
namespace {

/// False if a quote is still open at the end.
bool split_cells(std::string_view text, char separator, std::vector<table_cell>& cells) {
  namespace x3 = boost::spirit::x3;
  const auto keep = [&cells](bool is_quoted) {
    return [&cells, is_quoted](const auto& match) {
      const auto& range = x3::_attr(match);
      cells.push_back({detail::trim({range.begin(), range.end()}), is_quoted});
    };
  };
  const bool is_spaced = separator == ' ';
  const auto quote = x3::lit('"');
  const auto blank = x3::lit(' ') | x3::lit('\t');
  const auto divider = x3::lit(separator) | x3::lit(is_spaced ? '\t' : separator);
  const auto padding = *(blank - x3::lit(is_spaced ? no_separator : separator));
  // R's write.table puts a backslash before a quote, where others double it.
  const auto inside = *((quote >> quote) | (x3::lit(is_spaced ? '\\' : '"') >> quote) | ~quote);
  const auto quoted =
      quote >> x3::raw[inside] >> quote >> *(blank - divider) >> &(divider | x3::eoi);
  const auto bare = !(quote >> inside >> x3::eoi) >> x3::raw[*(~x3::lit('\n') - divider)];

  cells.clear();
  if (is_spaced) text = detail::trim(text);
  const char* first = text.data();
  return x3::parse(first, first + text.size(),
                   ((padding >> (quoted[keep(true)] | bare[keep(false)])) % divider) >> x3::eoi);
}

}  // namespace

std::size_t table_row::filled_width() const {
  std::size_t width = cells.size();
  while (width > 0 && cells[width - 1].text.empty()) --width;
  return width;
}

row_reader::row_reader(block_source blocks, char separator, bool has_comments)
    : lines_(std::move(blocks)), separator_(separator), has_comments_(has_comments) {}

bool row_reader::read(table_row& row) {
  std::optional<std::string_view> line = lines_.next();
  if (!line) return false;
  row.text = *line;
  row.line = lines_.number();
  row.cells.clear();
  const std::string_view trimmed = detail::trim(row.text);
  row.is_comment = has_comments_ && is_comment(trimmed);
  if (row.is_comment) {
    split_cells(trimmed.substr(1), separator_, row.cells);
    return true;
  }
  if (trimmed.empty() && row.text.find(separator_ == '\t' ? '\t' : '\0') == std::string::npos)
    return true;
  constexpr std::size_t most_lines = 1000;
  while (!split_cells(row.text, separator_, row.cells)) {
    line = lines_.next();
    if (!line || lines_.number() - row.line >= most_lines || row.text.size() >= longest_line)
      throw argument_error(row.quoted() + " opens a quote that is not closed");
    row.text.append("\n").append(*line);
  }
  if (has_comments_ && separator_ == ' ') {
    const auto starts_remark = [](const table_cell& cell) {
      return cell.text == "#" && !cell.is_quoted;
    };
    row.cells.erase(std::ranges::find_if(row.cells, starts_remark), row.cells.end());
  }
  return true;
}

}  // namespace histocl::files
