#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <utility>

#include <files/cells.hpp>
#include <files/text.hpp>

namespace histocl::files {

/// Collects values of one size, in a temporary file if they are many.
template <class T>
class value_spool {
 public:
  void add(const T& value) {
    block_.append(reinterpret_cast<const char*>(&value), sizeof value);
    if (block_.size() >= std::size_t{1} << 19) all_.append(std::exchange(block_, {}));
  }

  storage finish() {
    all_.append(std::exchange(block_, {}));
    return std::exchange(all_, {}).finish();
  }

  /// Gives `take` each value, and leaves the spool empty for it to fill again.
  template <class Take>
  void drain(Take take) {
    const storage bytes = finish();
    std::vector<T> values;
    for (std::size_t at = 0; at < bytes.size(); at += values.size() * sizeof(T)) {
      values.resize(std::min<std::size_t>((bytes.size() - at) / sizeof(T), 65536));
      bytes.copy(at, {reinterpret_cast<char*>(values.data()), values.size() * sizeof(T)});
      std::ranges::for_each(values, take);
    }
  }

 private:
  spool all_;
  std::string block_;
};

/// Keeps numbers in the first of int64, uint64 and float64 that holds them all.
class column_builder {
 public:
  /// Nothing is a missing value.
  void add(const std::optional<number>& cell, std::size_t line) {
    is_present_.add(cell.has_value());
    lacks_any_ = lacks_any_ || !cell;
    const number value = cell.value_or(0);
    const bool is_integer = is_written_as_integer(value);
    if (is_integer && rounded_.empty() && value != value.to_double()) {
      rounded_ = detail::concat("line ", line, ": ", value,
                                " would be rounded, as other lines make the samples float64");
    }
    if (type_ != scalar_type::float64) widen_for(value, is_integer);
    if (type_ == scalar_type::float64 && !rounded_.empty()) throw argument_error(rounded_);
    words_.add(type_ == scalar_type::float64
                   ? std::bit_cast<std::uint64_t>(value.to_double())
                   : value.visit([](auto held) { return static_cast<std::uint64_t>(held); }));
  }

  contents finish(const skipped_blanks& blanks, const std::string& doubt) {
    const storage bytes = words_.finish();
    contents read{.values = {bytes.size() == 0 ? scalar_type::float64 : type_, bytes},
                  .blanks = blanks,
                  .doubt = doubt};
    if (lacks_any_) read.is_present = {scalar_type::uint8, is_present_.finish()};
    return read;
  }

 private:
  void widen_for(const number& value, bool is_integer) {
    const bool was_signed = type_ == scalar_type::int64;
    has_negative_ = has_negative_ || value < 0;
    if (value > std::numeric_limits<std::int64_t>::max()) type_ = scalar_type::uint64;
    const bool exceeds_both = has_negative_ && type_ == scalar_type::uint64;
    if (is_integer && !exceeds_both) return;
    type_ = scalar_type::float64;
    words_.drain([&](std::uint64_t word) {
      words_.add(std::bit_cast<std::uint64_t>(
          was_signed ? static_cast<double>(static_cast<std::int64_t>(word))
                     : static_cast<double>(word)));
    });
  }

  scalar_type type_ = scalar_type::int64;
  bool has_negative_ = false, lacks_any_ = false;
  /// The refusal, should the type become float64.
  std::string rounded_;
  value_spool<std::uint64_t> words_;
  value_spool<bool> is_present_;
};

}  // namespace histocl::files
