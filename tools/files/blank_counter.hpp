#pragma once

#include <cstddef>

#include <boost/container_hash/hash.hpp>

#include <files/text.hpp>

namespace histocl::files {

/// Holds blank lines back until it is known whether a row follows them.
class blank_counter {
 public:
  explicit blank_counter(const text_rules& rules) : are_missing_(rules.blanks_are_missing) {}

  void add(std::size_t line) {
    if (blanks_.trailing++ == 0) first_held_ = line;
  }

  void forget() { blanks_.trailing = 0; }

  /// Before a row that has `rows` above it. `take_missing` gets each line that is a row too.
  template <class Take>
  void settle(std::size_t rows, Take take_missing) {
    for (; blanks_.trailing > 0; --blanks_.trailing, ++first_held_) {
      if (are_missing_) {
        take_missing(first_held_);
      } else {
        if (blanks_.inner++ == 0) blanks_.first_line = first_held_;
        boost::hash_combine(blanks_.hash_of_rows, rows);
      }
    }
  }

  template <class Take>
  skipped_blanks finish(Take take_missing) {
    if (are_missing_) settle(0, take_missing);
    return blanks_;
  }

 private:
  bool are_missing_;
  skipped_blanks blanks_;
  std::size_t first_held_ = 0;
};

}  // namespace histocl::files
