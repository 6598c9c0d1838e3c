#include <files/read.hpp>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <utility>

#include <boost/algorithm/string/case_conv.hpp>

#include <files/formats.hpp>
#include <histocl/error.hpp>

namespace histocl::files {
namespace {

std::string contents_of(const std::string& path) {
  std::ifstream file;
  if (path != "-") {
    file.open(path, std::ios::binary);
    if (!file) throw argument_error(std::strerror(errno));
    if (std::filesystem::is_directory(path)) throw argument_error("it is a folder");
  }
  // Unlike a stream's own reads, this lets a failed read throw.
  std::streambuf& source = *(path == "-" ? std::cin.rdbuf() : file.rdbuf());
  std::string contents;
  std::string block(std::size_t{1} << 20, '\0');
  while (const std::streamsize got = source.sgetn(block.data(), std::ssize(block))) {
    contents.append(block, 0, static_cast<std::size_t>(got));
  }
  return contents;
}

bool is_png(std::string_view file) { return file.starts_with("\x89PNG\r\n"); }

bool is_image(std::string_view file) { return is_png(file) || file.starts_with("\xff\xd8\xff"); }

array decode_raw(std::string file, scalar_type type, const std::string& extension) {
  // Three bytes of JPEG's signature may well be samples.
  if (file.starts_with(npy_magic) || is_png(file) || extension == ".jpg" || extension == ".jpeg" ||
      extension == ".txt" || extension == ".csv") {
    throw argument_error("--dtype is for raw binary; leave it out for npy, images and text");
  }
  if (file.size() % size_of(type) != 0) {
    throw argument_error(
        detail::concat("its ", file.size(), " bytes are not a whole number of ", type, " samples"));
  }
  return {type, std::move(file)};
}

array decode(std::string file, const std::string& extension) {
  if (file.starts_with(npy_magic)) return decode_npy(std::move(file));
  if (is_image(file)) return decode_image(file);
  if (file.starts_with("PK\3\4")) {
    throw argument_error("it is a zip archive, such as npz or xlsx; save one array as npy or text");
  }
  if (extension == ".npy" || extension == ".png" || extension == ".jpg" || extension == ".jpeg") {
    throw argument_error("it does not start as a " + extension + " file does");
  }
  return decode_text(file);
}

template <class Decode>
auto naming(const std::string& path, Decode decode_file) {
  try {
    return decode_file(contents_of(path));
  } catch (const argument_error& fault) {
    throw argument_error(detail::concat(path == "-" ? "standard input" : path, ": ", fault.what()));
  }
}

}  // namespace

array read_samples(const std::string& path, std::optional<scalar_type> raw_type) {
  return naming(path, [&](std::string file) {
    return raw_type ? decode_raw(std::move(file), *raw_type, extension_of(path))
                    : decode(std::move(file), extension_of(path));
  });
}

std::vector<number> read_numbers(const std::string& path) {
  return naming(path, [](std::string file) {
    if (!file.starts_with(npy_magic)) return decode_numbers(file);
    const array values = decode_npy(std::move(file));
    std::vector<number> numbers(values.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = values[i];
    return numbers;
  });
}

std::string extension_of(const std::string& path) {
  return boost::to_lower_copy(std::filesystem::path(path).extension().string());
}

}  // namespace histocl::files
