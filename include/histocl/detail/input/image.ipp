#pragma once

#include <histocl/detail/input/source.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace histocl {

namespace detail {

/// `bytes` in elements of `type`, or `least` for 0.
inline std::size_t image_step(std::string_view name, std::size_t bytes, std::size_t least,
                              scalar_type type) {
  if (bytes == 0) return least;
  if (bytes % size_of(type) != 0 || bytes / size_of(type) < least) {
    throw argument_error(concat("image: ", name, " (", bytes, ") must be a multiple of ",
                                size_of(type), " and hold ", least, " of ", type, ", which take ",
                                saturated_product(least, size_of(type)), " bytes"));
  }
  return bytes / size_of(type);
}

/// How to get the stored values back from an image object.
struct texel_format {
  cl_channel_type channel_type;
  scalar_type type;
  std::string_view read, restore = {};
};

inline constexpr std::array<texel_format, 10> texel_formats = {{
    {CL_UNSIGNED_INT8, scalar_type::uint8, "read_imageui"},
    {CL_UNSIGNED_INT16, scalar_type::uint16, "read_imageui"},
    {CL_UNSIGNED_INT32, scalar_type::uint32, "read_imageui"},
    {CL_SIGNED_INT8, scalar_type::int8, "read_imagei"},
    {CL_SIGNED_INT16, scalar_type::int16, "read_imagei"},
    {CL_SIGNED_INT32, scalar_type::int32, "read_imagei"},
    {CL_UNORM_INT8, scalar_type::uint8, "read_imagef", " * 255.f + 0.5f"},
    {CL_UNORM_INT16, scalar_type::uint16, "read_imagef", " * 65535.f + 0.5f"},
    {CL_HALF_FLOAT, scalar_type::float16, "read_imagef"},
    {CL_FLOAT, scalar_type::float32, "read_imagef"},
}};

inline std::size_t channels_in(cl_channel_order order) {
  if (order == CL_R || order == CL_INTENSITY || order == CL_LUMINANCE) return 1;
  if (order == CL_RG) return 2;
  if (order == CL_RGBA || order == CL_BGRA || order == CL_ARGB) return 4;
  throw argument_error(concat("image: the channel order (", order, ") must be CL_R, CL_INTENSITY, ",
                              "CL_LUMINANCE, CL_RG, CL_RGBA, CL_BGRA or CL_ARGB"));
}

template <class Value>
Value image_info(cl_mem image, cl_image_info key) {
  return query<Value>("clGetImageInfo", clGetImageInfo, image, key);
}

/// One that was made from a buffer can overlap views of that buffer.
inline region whole_image(cl_mem image) {
  cl_mem parent = image;
  // An image may be made from another.
  while (parent != nullptr &&
         memory_info<cl_mem_object_type>(parent, CL_MEM_TYPE) != CL_MEM_OBJECT_BUFFER) {
    parent = memory_info<cl_mem>(parent, CL_MEM_ASSOCIATED_MEMOBJECT);
  }
  region memory = whole_buffer(parent);
  memory.bytes = (std::min)(memory.bytes, image_info<std::size_t>(image, CL_IMAGE_ROW_PITCH) *
                                              image_info<std::size_t>(image, CL_IMAGE_HEIGHT));
  memory.buffer = retained(image);
  memory.context = memory_info<cl_context>(image, CL_MEM_CONTEXT);
  memory.flags = memory_info<cl_mem_flags>(image, CL_MEM_FLAGS);
  return memory;
}

}  // namespace detail

HISTOCL_INLINE columns image(const view& values, const image_layout& layout) {
  using detail::saturated_product;
  detail::require_packed(values, "image: the view");
  detail::require_column_count("image: channels", layout.channels);
  const std::size_t item_step = layout.is_planar ? 1 : layout.channels;
  const std::size_t row = saturated_product(layout.width, item_step);
  const std::size_t row_step =
      detail::image_step("row_bytes", layout.row_bytes, row, values.type());
  const std::size_t plane_step = detail::image_step(
      "plane_bytes", layout.plane_bytes, saturated_product(layout.height, row_step), values.type());

  // The last row and the last plane need no padding.
  std::size_t needed = 0;
  if (layout.width > 0 && layout.height > 0) {
    needed = detail::saturated_sum(saturated_product(layout.height - 1, row_step), row);
    if (layout.is_planar)
      needed = detail::saturated_sum(needed, saturated_product(layout.channels - 1, plane_step));
  }
  const detail::picture size{layout.width, layout.height};
  if (needed > values.size()) {
    throw argument_error(detail::concat("image: ", size, " pixels of ", layout.channels,
                                        " channels need ", needed, " elements, but the view has ",
                                        values.size()));
  }
  const detail::storage place{
      values.slice(0, needed),
      layout.is_planar ? detail::arrangement::planes : detail::arrangement::records, item_step,
      layout.is_planar ? plane_step : 1, row_step - row};
  return detail::columns_of(detail::stored_source(place, layout.channels),
                            layout.width * layout.height, size);
}

HISTOCL_INLINE columns image(memory_handle object) {
  using detail::memory_info;
  if (object == nullptr ||
      memory_info<cl_mem_object_type>(object, CL_MEM_TYPE) != CL_MEM_OBJECT_IMAGE2D) {
    throw argument_error("image: the memory object must be a 2-D image; give a buffer as a view");
  }
  const auto format = detail::image_info<cl_image_format>(object, CL_IMAGE_FORMAT);
  const std::span<const detail::texel_format> formats = detail::texel_formats;
  const auto texel = std::ranges::find(formats, format.image_channel_data_type,
                                       &detail::texel_format::channel_type);
  if (texel == formats.end()) {
    throw argument_error(
        detail::concat("image: the channel type (", format.image_channel_data_type,
                       ") must be an integer or a float, CL_UNORM_INT8 or CL_UNORM_INT16"));
  }
  const detail::picture size{detail::image_info<std::size_t>(object, CL_IMAGE_WIDTH),
                             detail::image_info<std::size_t>(object, CL_IMAGE_HEIGHT)};
  const detail::region memory = detail::whole_image(object);
  const detail::fragment element{
      detail::concat("HISTOCL_COMPONENT(", texel->read,
                     "(image, (int2)(x + (uint)i - (uint)histocl_row * width, y + histocl_row)), ",
                     "histocl_column)", texel->restore),
      {{"image", "image2d_t", memory},
       detail::value_argument("x", 0U),
       detail::value_argument("y", 0U),
       detail::value_argument("width", static_cast<std::uint32_t>(size.width))}};
  return detail::columns_of(
      {texel->type, detail::channels_in(format.image_channel_order), element, {}, true},
      size.width * size.height, size);
}

}  // namespace histocl
