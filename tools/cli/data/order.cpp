#include <cli/data/order.hpp>

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <utility>

#include <files/read.hpp>
#include <histocl/error.hpp>

namespace histocl::cli {
namespace {

template <class T>
bool may_follow(T earlier, T later) {
  if constexpr (std::is_same_v<T, half>) {
    return may_follow(number(earlier).to_double(), number(later).to_double());
  } else if constexpr (std::is_floating_point_v<T>) {
    return earlier <= later || std::isnan(later);
  } else {
    return earlier <= later;
  }
}

/// Checks a block at a time, so that a large file does not stay in memory.
class order_checker {
 public:
  order_checker(const sample_file& file, std::vector<std::size_t> columns,
                const files::progress& on_progress)
      : file_(file), columns_(std::move(columns)), on_progress_(on_progress) {}

  void check(std::size_t first, std::size_t end) {
    start_ = first;
    while (first + 1 < end) {
      const std::size_t last = std::min(first + block_, end - 1);
      visit_type(file_.values.type, [&]<class T>(T) { check_pairs<T>(first, last); });
      first = last;
      if (last - released_ < block_) continue;
      file_.values.bytes.release();
      released_ = last;
      on_progress_(last, file_.items());
    }
  }

 private:
  bool is_missing(std::size_t item) const {
    return file_.is_present && file_.is_present->bytes[item] == 0;
  }

  template <class T>
  void check_pairs(std::size_t first, std::size_t last) const {
    for (std::size_t item = first + 1; item <= last; ++item) {
      if (is_missing(item)) continue;
      std::size_t before = item - 1;
      while (before > start_ && is_missing(before)) --before;
      if (is_missing(before)) continue;
      for (const std::size_t column : columns_) {
        const T earlier = file_.values.at<T>(before * file_.columns + column);
        const T later = file_.values.at<T>(item * file_.columns + column);
        if (!may_follow(earlier, later)) refuse(before, item, column, earlier, later);
      }
    }
  }

  [[noreturn]] void refuse(std::size_t before, std::size_t item, std::size_t column,
                           const number& earlier, const number& later) const {
    const std::string channel = file_.columns > 1 ? " in channel " + file_.column_name(column) : "";
    throw argument_error(detail::concat(files::name_of(file_.path), " is not sorted", channel,
                                        ": item ", item, " (", later, ") follows item ", before,
                                        " (", earlier, "); leave --sorted out"));
  }

  const sample_file& file_;
  std::vector<std::size_t> columns_;
  const files::progress& on_progress_;
  std::size_t block_ =
      detail::divide_up(files::most_bytes_held, file_.columns* size_of(file_.values.type));
  std::size_t start_ = 0, released_ = 0;
};

}  // namespace

void require_ascending(const inputs& data, const options& given,
                       const files::progress& on_progress) {
  order_checker checker(data.files.front(), data.coordinates.front().columns, on_progress);
  for (std::size_t end = 1; end < data.offsets.size(); ++end) {
    checker.check(data.offsets[end - 1], data.offsets[end]);
  }
  const std::size_t row_length = data.items / given.rows.value_or(1);
  for (std::size_t first = 0; data.offsets.empty() && first < data.items; first += row_length) {
    checker.check(first, first + row_length);
  }
}

}  // namespace histocl::cli
