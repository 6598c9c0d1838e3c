#include <cli/data/region.hpp>

#include <files/read.hpp>
#include <files/repack.hpp>
#include <histocl/error.hpp>

namespace histocl::cli {

std::string size_of_picture(const files::array& values) {
  return detail::concat(values.shape[1], " x ", values.shape[0]);
}

picture_part part_of(const files::array& picture, const std::string& path,
                     const std::vector<std::size_t>& roi) {
  const std::vector<std::size_t>& shape = picture.shape;
  if (shape.size() != 2 && shape.size() != 3) {
    throw argument_error(files::name_of(path) +
                         ": --roi needs an image, or an npy of shape (H, W) or (H, W, C)");
  }
  if (roi[0] + roi[2] > shape[1] || roi[1] + roi[3] > shape[0]) {
    throw argument_error(detail::concat("--roi ", roi[0], " ", roi[1], " ", roi[2], " ", roi[3],
                                        " reaches outside the ", size_of_picture(picture),
                                        " pixels of ", files::name_of(path)));
  }
  return {shape[1], shape[0], roi[0], roi[1], roi[2], roi[3]};
}

files::array cut_out(files::array whole, std::size_t columns, const picture_part& part) {
  whole.shape = {part.picture_height, part.picture_width, columns};
  files::array copy = files::crop(whole, {part.y, part.x, 0}, {part.height, part.width, columns});
  copy.is_image = whole.is_image;
  return copy;
}

}  // namespace histocl::cli
