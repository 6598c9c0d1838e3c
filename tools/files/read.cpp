#include <files/read.hpp>

#include <filesystem>

#include <boost/algorithm/string/case_conv.hpp>

#include <files/formats.hpp>
#include <files/input_file.hpp>
#include <files/signatures.hpp>
#include <histocl/error.hpp>

namespace histocl::files {
namespace {

[[noreturn]] void refuse_format(const signature& format) {
  throw argument_error(detail::concat("it is ", format.name, "; ", format.advice));
}

contents decode_raw(input_file& file, scalar_type type, const std::string& extension) {
  if (is_npy(file.head()) || is_png(file.head()) || extension == ".jpg" || extension == ".jpeg" ||
      extension == ".txt" || extension == ".csv") {
    throw argument_error("--dtype is for raw binary; leave it out for npy, images and text");
  }
  const signature* const format = signature_of(file.head());
  // A few bytes may well be samples.
  if (format != nullptr && (format->start.size() >= 6 || format->has(extension)))
    refuse_format(*format);
  contents read{{type, file.whole()}};
  if (read.values.bytes.size() % size_of(type) != 0) {
    throw argument_error(detail::concat("its ", read.values.bytes.size(),
                                        " bytes are not a whole number of ", type, " samples"));
  }
  if (format != nullptr && format->start.size() > 2)
    read.doubt = detail::concat("all its bytes are read as samples, but it may be ", format->name);
  return read;
}

array decode_image(input_file& file) {
#ifdef HISTOCL_READS_IMAGES
  constexpr std::size_t most_bytes = (std::size_t{1} << 31) - 1;
  const storage bytes = file.whole(most_bytes);
  if (bytes.size() > most_bytes)
    throw argument_error(detail::concat("an image file may have ", most_bytes, " bytes"));
  return is_png(bytes.text()) ? decode_png(bytes.text()) : decode_jpeg(bytes.text());
#else
  throw unsupported_error(detail::concat("this build reads no ",
                                         is_png(file.head()) ? "PNG" : "JPEG",
                                         "; install libpng and libjpeg, and build it again"));
#endif
}

array read_npy(input_file& file, const progress& on_progress) {
  return decode_npy(file.whole(promised_npy_bytes(file.head())), on_progress);
}

/// For a file that is none of the binary formats that are read.
block_source as_text(input_file& file, const std::string& extension) {
  // The header of a column may start as any of them does.
  const bool is_binary = file.head().find('\0') != std::string_view::npos;
  const signature* const format = signature_of(file.head());
  if (format != nullptr && (is_binary || format->has(extension))) refuse_format(*format);
  if (extension == ".npy" || extension == ".png" || extension == ".jpg" || extension == ".jpeg") {
    throw argument_error("it does not start as a " + extension + " file does");
  }
  return [&file] { return file.next_block(); };
}

contents read_text(input_file& file, const std::string& extension, text_rules rules) try {
  rules.may_be_from_pandas = extension == ".csv";
  contents read = decode_text(as_text(file, extension), rules);
  if (!read.doubt.empty()) read.doubt += "; give --header or --no-header";
  return read;
} catch (const first_line_error& fault) {
  throw argument_error(detail::concat(fault.what(), "; if it is a header, give --header"));
}

template <class Decode>
auto naming(const std::string& path, const progress& on_progress, Decode decode_file) {
  try {
    input_file file(path, on_progress);
    auto read = decode_file(file);
    if (!read.doubt.empty()) read.doubt = detail::concat(name_of(path), ": ", read.doubt);
    return read;
  } catch (const argument_error& fault) {
    throw argument_error(detail::concat(name_of(path), ": ", fault.what()));
  }
}

}  // namespace

contents read_samples(const std::string& path, std::optional<scalar_type> raw_type,
                      const text_rules& rules, const progress& on_progress) {
  const std::string extension = extension_of(path);
  return naming(path, on_progress, [&](input_file& file) -> contents {
    if (raw_type) return decode_raw(file, *raw_type, extension);
    if (is_npy(file.head())) return {read_npy(file, on_progress)};
    if (is_png(file.head()) || is_jpeg(file.head())) return {decode_image(file)};
    return read_text(file, extension, rules);
  });
}

number_list read_numbers(const std::string& path, std::size_t most) {
  return naming(path, {}, [&](input_file& file) {
    if (!is_npy(file.head())) return decode_numbers(as_text(file, extension_of(path)), most);
    const array values = read_npy(file, {});
    if (values.size() > most) {
      throw argument_error(
          detail::concat("it has ", values.size(), " numbers, but the limit is ", most));
    }
    number_list list{std::vector<number>(values.size())};
    for (std::size_t i = 0; i < values.size(); ++i) list.values[i] = values[i];
    return list;
  });
}

std::string name_of(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string extension_of(const std::string& path) {
  return boost::to_lower_copy(std::filesystem::path(path).extension().string());
}

}  // namespace histocl::files
