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
array decode_image(std::string_view file) {
  if (file.size() > std::numeric_limits<int>::max()) throw argument_error("the image is over 2 GB");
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
  if (!pixels)
    throw argument_error(detail::concat("the image can't be read: ", stbi_failure_reason()));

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
