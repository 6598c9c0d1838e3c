#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <files/array.hpp>

namespace histocl::cli {

/// What --roi selects.
struct picture_part {
  std::size_t picture_width, picture_height;
  std::size_t x, y, width, height;

  std::size_t items() const { return width * height; }
};

/// Such as "640 x 480".
std::string size_of_picture(const files::array& values);

/// Refuses a `roi` that is no part of `picture`, which was read from `path`.
picture_part part_of(const files::array& picture, const std::string& path,
                     const std::vector<std::size_t>& roi);

/// A copy of the part, from an array of any shape that has `columns` values for each pixel.
files::array cut_out(files::array whole, std::size_t columns, const picture_part& part);

}  // namespace histocl::cli
