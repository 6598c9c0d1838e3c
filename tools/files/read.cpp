#include <files/read.hpp>

#include <filesystem>

#include <boost/algorithm/string/case_conv.hpp>

#include <files/formats.hpp>
#include <histocl/error.hpp>

namespace histocl::files {
namespace {

array decode_raw(const storage& file, scalar_type type, const std::string& extension) {
  // Three bytes of JPEG's signature may well be samples.
  if (is_npy(file.text()) || is_png(file.text()) || extension == ".jpg" || extension == ".jpeg" ||
      extension == ".txt" || extension == ".csv") {
    throw argument_error("--dtype is for raw binary; leave it out for npy, images and text");
  }
  if (file.size() % size_of(type) != 0) {
    throw argument_error(
        detail::concat("its ", file.size(), " bytes are not a whole number of ", type, " samples"));
  }
  return {type, file};
}

array decode(const storage& file, const std::string& extension, const progress& on_progress) {
  if (is_npy(file.text())) return decode_npy(file, on_progress);
  if (is_png(file.text()) || is_jpeg(file.text())) return decode_image(file.text());
  if (file.text().starts_with("PK\3\4")) {
    throw argument_error("it is a zip archive, such as npz or xlsx; save one array as npy or text");
  }
  if (extension == ".npy" || extension == ".png" || extension == ".jpg" || extension == ".jpeg") {
    throw argument_error("it does not start as a " + extension + " file does");
  }
  return decode_text(file, on_progress);
}

template <class Decode>
auto naming(const std::string& path, Decode decode_file) {
  try {
    return decode_file(storage::read(path));
  } catch (const argument_error& fault) {
    throw argument_error(detail::concat(name_of(path), ": ", fault.what()));
  }
}

}  // namespace

array read_samples(const std::string& path, std::optional<scalar_type> raw_type,
                   const progress& on_progress) {
  return naming(path, [&](const storage& file) {
    return raw_type ? decode_raw(file, *raw_type, extension_of(path))
                    : decode(file, extension_of(path), on_progress);
  });
}

std::vector<number> read_numbers(const std::string& path, std::size_t most) {
  const auto check_count = [most](std::size_t count) {
    if (count > most)
      throw argument_error(detail::concat("it has ", count, " numbers, but the limit is ", most));
  };
  return naming(path, [&](const storage& file) {
    if (!is_npy(file.text())) {
      check_count(count_numbers(file));
      return decode_numbers(file);
    }
    const array values = decode_npy(file);
    check_count(values.size());
    std::vector<number> numbers(values.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = values[i];
    return numbers;
  });
}

std::string name_of(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string extension_of(const std::string& path) {
  return boost::to_lower_copy(std::filesystem::path(path).extension().string());
}

}  // namespace histocl::files
