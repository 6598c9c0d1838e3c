#pragma once

// Each decoder takes a whole file and throws argument_error, without the file's name.

#include <string>
#include <string_view>
#include <vector>

#include <files/array.hpp>

namespace histocl::files {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

inline bool is_npy(std::string_view file) { return file.starts_with(npy_magic); }
inline bool is_png(std::string_view file) { return file.starts_with("\x89PNG\r\n"); }
inline bool is_jpeg(std::string_view file) { return file.starts_with("\xff\xd8\xff"); }

array decode_npy(const storage& file, const progress& on_progress = {});

/// The size of the npy file that starts so, according to its header.
std::size_t promised_npy_bytes(std::string_view head);

/// What precedes the values in an npy file.
std::string encode_npy_header(scalar_type type, const std::vector<std::size_t>& shape);

array decode_png(std::string_view file);
array decode_jpeg(std::string_view file);

}  // namespace histocl::files
