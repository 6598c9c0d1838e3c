#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <utility>

#include <files/formats.hpp>
#include <histocl/error.hpp>

#ifdef HISTOCL_HAS_STB
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_FAILURE_USERMSG
#include <stb_image.h>
#endif

namespace histocl::files {

#ifdef HISTOCL_HAS_STB
namespace {

/// What a header claims; zeros if it can't be read.
struct image_claim {
  std::uint64_t width = 0, height = 0, pixel_bytes = 0;
  /// The best that the format can compress.
  std::uint64_t pixels_per_file_byte = 0;
};

/// stb_image tells nothing of a PNG that it finds too large.
image_claim png_claim(std::string_view file) {
  if (file.size() < 26 || file.substr(12, 4) != "IHDR") return {};
  const auto big_endian = [&](std::size_t at, std::size_t bytes) {
    std::uint64_t value = 0;
    for (const unsigned char byte : file.substr(at, bytes)) value = value << 8 | byte;
    return value;
  };
  const std::uint64_t colour_type = big_endian(25, 1);
  const bool has_colour = (colour_type & 2) != 0;
  const bool may_have_alpha = colour_type > 2;
  const std::uint64_t channels = (has_colour ? 3 : 1) + (may_have_alpha ? 1 : 0);
  constexpr std::uint64_t best_deflate_ratio = 1032;
  return {big_endian(16, 4), big_endian(20, 4), channels * (big_endian(24, 1) == 16 ? 2 : 1),
          8 * best_deflate_ratio};
}

image_claim jpeg_claim(std::string_view file) {
  int width = 0;
  int height = 0;
  int channels = 0;
  stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                        static_cast<int>(file.size()), &width, &height, &channels);
  const auto wide = [](int value) { return static_cast<std::uint64_t>(value); };
  // A bit for each block of 8 x 8, where subsampling may leave out half of the blocks.
  return {wide(width), wide(height), wide(channels), 1024};
}

/// stb_image would allocate what a header claims, and make up the pixels that a JPEG lacks.
void check_image_size(std::string_view file) {
  constexpr std::uint64_t longest_side = STBI_MAX_DIMENSIONS;
  constexpr std::uint64_t most_decoded_bytes = std::uint64_t{1} << 30;
  constexpr std::size_t most_file_bytes = std::numeric_limits<int>::max();
  if (file.size() > most_file_bytes)
    throw argument_error(detail::concat("an image file may have ", most_file_bytes, " bytes"));

  const image_claim claim = is_png(file) ? png_claim(file) : jpeg_claim(file);
  const std::uint64_t pixels = claim.width * claim.height;
  const auto refuse = [&](const auto&... cause) {
    throw argument_error(detail::concat("the image can't be read: it has ", claim.width, " x ",
                                        claim.height, " pixels, but ", cause...));
  };
  if (std::max(claim.width, claim.height) > longest_side) refuse("a side may have ", longest_side);
  if (pixels * claim.pixel_bytes > most_decoded_bytes)
    refuse("may decode to ", most_decoded_bytes, " bytes at most; save it as npy");
  if (pixels > claim.pixels_per_file_byte * file.size())
    refuse("only ", file.size(), " bytes; is the file truncated?");
}

}  // namespace

array decode_image(std::string_view file) {
  check_image_size(file);
  const auto* const data = reinterpret_cast<const stbi_uc*>(file.data());
  const auto length = static_cast<int>(file.size());
  const bool is_deep = stbi_is_16_bit_from_memory(data, length) != 0;
  int width = 0;
  int height = 0;
  int channels = 0;
  const std::unique_ptr<void, void (*)(void*)> pixels(
      is_deep ? static_cast<void*>(
                    stbi_load_16_from_memory(data, length, &width, &height, &channels, 0))
              : stbi_load_from_memory(data, length, &width, &height, &channels, 0),
      stbi_image_free);
  if (!pixels) {
    // Some failures set no reason.
    const char* const reason = stbi_failure_reason();
    throw argument_error(
        detail::concat("the image can't be read: ", reason != nullptr ? reason : "it is damaged"));
  }

  const scalar_type type = is_deep ? scalar_type::uint16 : scalar_type::uint8;
  std::string bytes(static_cast<const char*>(pixels.get()),
                    size_of(type) * channels * width * height);
  const auto extent = [](int value) { return static_cast<std::size_t>(value); };
  return {type, storage(std::move(bytes)), {extent(height), extent(width), extent(channels)}, true};
}
#else
array decode_image(std::string_view /*file*/) {
  throw unsupported_error("this build reads no images; install stb_image (libstb-dev) and rebuild");
}
#endif

}  // namespace histocl::files
