#pragma once

// Each decoder takes a whole file and throws argument_error, without the file's name.

#include <string>
#include <string_view>
#include <vector>

#include <files/array.hpp>
#include <files/text.hpp>

namespace histocl::files {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

inline bool is_npy(std::string_view file) { return file.starts_with(npy_magic); }
inline bool is_png(std::string_view file) { return file.starts_with("\x89PNG\r\n"); }
inline bool is_jpeg(std::string_view file) { return file.starts_with("\xff\xd8\xff"); }
inline bool is_gzip(std::string_view file) { return file.starts_with("\x1f\x8b\x08"); }
inline bool is_zip(std::string_view file) { return file.starts_with("PK\3\4"); }

/// In either byte order, and BigTIFF too.
inline bool is_tiff(std::string_view file) {
  using std::string_view_literals::operator""sv;
  const std::string_view start = file.substr(0, 4);
  return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

array decode_npy(const storage& file, const progress& on_progress = {});

/// The size of the npy file that starts so, according to its header.
std::size_t promised_npy_bytes(std::string_view head);

/// What precedes the values in an npy file.
std::string encode_npy_header(scalar_type type, const std::vector<std::size_t>& shape);

array decode_png(std::string_view file);
array decode_jpeg(std::string_view file);
contents decode_tiff(std::string_view file);

/// The arrays with these names or indices or, with no `choices`, the only one.
std::vector<contents> decode_npz(const storage& file, const std::vector<std::string>& choices,
                                 const progress& on_progress = {});

/// It takes the file a block at a time, and gives full blocks until the last.
block_source decode_gzip(const block_source& packed);

}  // namespace histocl::files
