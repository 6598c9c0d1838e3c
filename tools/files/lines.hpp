#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace histocl::files {

/// Gives the next part of a file, or nothing at its end.
using block_source = std::function<std::string_view()>;

/// How many rows at the start of a file tell its layout.
inline constexpr std::size_t sampled_rows = 1000;

inline constexpr std::size_t longest_line = std::size_t{1} << 20;

/// A file's first block as a file of its own, without a line that the block's end may have cut.
block_source whole_lines_of(std::string_view head);

/// The lines of UTF-8 text, with any line ends. What can't be text is refused as soon as it is met.
class line_reader {
 public:
  explicit line_reader(block_source blocks);

  /// Without its end, and valid until the next call.
  std::optional<std::string_view> next();

  /// Of the line that was given last, from 1.
  std::size_t number() const { return number_; }

 private:
  bool take_block();

  block_source blocks_;
  std::string_view unread_;
  /// A line that lies in several blocks.
  std::string joined_;
  std::size_t number_ = 0;
  bool follows_return_ = false;
};

/// Such as "line 3: 'abc'".
std::string quote_line(std::size_t number, std::string_view text);

}  // namespace histocl::files
