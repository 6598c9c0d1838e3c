#include <files/lines.hpp>

#include <algorithm>
#include <utility>

#include <histocl/detail/support.hpp>
#include <histocl/error.hpp>

namespace histocl::files {

block_source whole_lines_of(std::string_view head) {
  // A full block of UTF-16 shrinks to half.
  if (head.size() >= longest_line / 2) head = head.substr(0, head.find_last_of("\r\n") + 1);
  return [head]() mutable { return std::exchange(head, {}); };
}

line_reader::line_reader(block_source blocks) : blocks_(std::move(blocks)) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  take_block();
  if (unread_.starts_with(byte_order_mark)) unread_.remove_prefix(byte_order_mark.size());
}

std::optional<std::string_view> line_reader::next() {
  joined_.clear();
  ++number_;
  while (!unread_.empty() || take_block()) {
    if (std::exchange(follows_return_, false) && unread_.starts_with('\n'))
      unread_.remove_prefix(1);
    const auto end = std::ranges::find_if(unread_, [](char c) { return c == '\n' || c == '\r'; });
    std::string_view line(unread_.begin(), end);
    unread_.remove_prefix(line.size());
    if (unread_.empty() || !joined_.empty()) line = joined_ += line;
    if (line.size() >= longest_line) {
      throw argument_error(
          detail::concat(quote_line(number_, line), " must be under ", longest_line, " bytes"));
    }
    if (unread_.empty()) continue;
    follows_return_ = unread_.starts_with('\r');
    unread_.remove_prefix(1);
    return line;
  }
  return joined_.empty() ? std::nullopt : std::optional<std::string_view>(joined_);
}

bool line_reader::take_block() {
  unread_ = blocks_();
  if (unread_.find('\0') != std::string_view::npos) {
    throw argument_error(
        "it is not npy, npz or an image, and has a NUL byte, which UTF-8 text may not; for raw "
        "samples with no header, give --dtype");
  }
  return !unread_.empty();
}

std::string quote_line(std::size_t number, std::string_view text) {
  constexpr std::size_t shown = 40;
  return detail::concat("line ", number, ": '", text.substr(0, shown),
                        text.size() > shown ? "...'" : "'");
}

}  // namespace histocl::files
