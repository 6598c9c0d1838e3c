#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include <files/system.hpp>
#include <histocl/detail/support.hpp>

namespace histocl::cli {

/// One line on standard error, if that is a terminal, which is erased when the work ends.
class progress_bar {
 public:
  progress_bar() = default;
  progress_bar(const progress_bar&) = delete;
  progress_bar& operator=(const progress_bar&) = delete;

  ~progress_bar() {
    erase();
    if (terminal_ >= 0) close(terminal_);
  }

  /// Work that is done in one step shows nothing.
  void show(std::string_view activity, std::uint64_t done, std::uint64_t total) {
    if (done >= total) return erase();
    constexpr std::size_t width = 25;
    const auto percent =
        static_cast<std::size_t>(100 * static_cast<double>(done) / static_cast<double>(total));
    std::string line = detail::concat(activity, " ");
    for (std::size_t i = 0; i < width; ++i) line += i < percent * width / 100 ? "█" : "░";
    draw(detail::concat(line, " ", percent, "%"));
  }

  void erase() { draw(""); }

 private:
  void draw(const std::string& line) {
    if (terminal_ < 0 || line == shown_) return;
    const std::string text = detail::concat("\r", line, "\x1b[K");
    if (write(terminal_, text.data(), static_cast<unsigned>(text.size())) > 0) shown_ = line;
  }

  /// A descriptor of its own, as `quiet_stderr` may take standard error away.
  int terminal_ = isatty(files::standard_error) != 0 ? dup(files::standard_error) : -1;
  std::string shown_;
};

}  // namespace histocl::cli
