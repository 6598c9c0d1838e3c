#pragma once

// Each decoder takes a whole file and throws argument_error, without the file's name.

#include <optional>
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

/// What precedes the values in an npy file.
std::string encode_npy_header(scalar_type type, const std::vector<std::size_t>& shape);

/// PNG or JPEG.
array decode_image(std::string_view file);

/// One number per line, each exactly as written or, if it has a fraction, the nearest double.
std::vector<number> decode_numbers(const storage& file);

/// The size of that result, found without holding it.
std::size_t count_numbers(const storage& file);

/// The same numbers, as integers if all of them are and as doubles otherwise.
array decode_text(const storage& file, const progress& on_progress = {});

/// Nothing unless all of `text` is one number that a 64-bit integer or a double can hold.
std::optional<number> parse_number(std::string_view text);

}  // namespace histocl::files
