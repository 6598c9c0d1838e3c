#include <png.h>

#include <array>
#include <bit>
#include <cstring>
#include <new>

#include <files/formats.hpp>
#include <files/image.hpp>

namespace histocl::files {
namespace {

/// libpng tells nothing of a PNG that it finds too large.
void check_png_claim(std::string_view file) {
  if (file.size() < 26 || file.substr(12, 4) != "IHDR") return;
  const auto big_endian = [&](std::size_t at, std::size_t bytes) {
    std::uint64_t value = 0;
    for (const unsigned char byte : file.substr(at, bytes)) value = value << 8 | byte;
    return value;
  };
  const std::uint64_t colour_type = big_endian(25, 1);
  const std::uint64_t channels = ((colour_type & PNG_COLOR_MASK_COLOR) != 0 ? 3 : 1) +
                                 ((colour_type & PNG_COLOR_MASK_ALPHA) != 0 ? 1 : 0);
  const scalar_type type = big_endian(24, 1) == 16 ? scalar_type::uint16 : scalar_type::uint8;
  constexpr std::uint64_t best_deflate_ratio = 1032;
  image_claim{big_endian(16, 4), big_endian(20, 4), channels, type}.check(file.size(),
                                                                          8 * best_deflate_ratio);
}

class png_reader {
 public:
  explicit png_reader(std::string_view file) : unread_(file), file_bytes_(file.size()) {
    if (info_ == nullptr) throw std::bad_alloc();
  }

  png_reader(const png_reader&) = delete;
  png_reader& operator=(const png_reader&) = delete;
  ~png_reader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  array read() {
    faults_.attempt([&] { read_header(); });
    image_claim claim{
        png_get_image_width(png_, info_), png_get_image_height(png_, info_),
        png_get_channels(png_, info_),
        png_get_bit_depth(png_, info_) == 16 ? scalar_type::uint16 : scalar_type::uint8};
    if (has_palette()) claim.channels = png_get_valid(png_, info_, PNG_INFO_tRNS) != 0 ? 4 : 3;
    claim.check(file_bytes_, claim.width * claim.height);

    std::string pixels(claim.height * claim.row_bytes(), '\0');
    auto* const first = reinterpret_cast<png_bytep>(pixels.data());
    faults_.attempt([&] {
      for (std::size_t row = 0; row < passes_ * claim.height; ++row)
        png_read_row(png_, first + row % claim.height * claim.row_bytes(), nullptr);
      png_read_end(png_, nullptr);
    });
    for (std::size_t row = 0; has_palette() && row < claim.height; ++row)
      look_up_colours(first + row * claim.row_bytes(), claim);
    return claim.with(std::move(pixels));
  }

 private:
  bool has_palette() const { return png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE; }

  void read_header() {
    png_set_read_fn(png_, this, take_bytes);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Text and colour profiles change no sample, and may inflate to any size.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    has_palette() ? png_set_packing(png_) : png_set_expand(png_);
    if (std::endian::native == std::endian::little) png_set_swap(png_);
    passes_ = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
  }

  /// In place, from the last index back. libpng would make black of an index that it lacks.
  void look_up_colours(png_bytep row, const image_claim& claim) const {
    png_colorp palette = nullptr;
    png_bytep alphas = nullptr;
    int colours = 0;
    int alpha_count = 0;
    png_get_PLTE(png_, info_, &palette, &colours);
    png_get_tRNS(png_, info_, &alphas, &alpha_count, nullptr);
    for (std::size_t x = claim.width; x-- > 0;) {
      const int index = row[x];
      if (index >= colours) refuse_image("a pixel has index ", index, " in a palette of ", colours);
      const png_color& colour = palette[index];
      const std::array pixel = {colour.red, colour.green, colour.blue,
                                index < alpha_count ? alphas[index] : png_byte{255}};
      std::memcpy(row + x * claim.channels, pixel.data(), claim.channels);
    }
  }

  static void take_bytes(png_structp png, png_bytep target, std::size_t size) {
    std::string_view& unread = static_cast<png_reader*>(png_get_io_ptr(png))->unread_;
    if (size > unread.size()) png_error(png, "the file is truncated");
    unread.remove_prefix(unread.copy(reinterpret_cast<char*>(target), size));
  }

  static void on_error(png_structp png, png_const_charp cause) {
    static_cast<fault_catcher*>(png_get_error_ptr(png))->fail(cause);
  }

  /// It only warns of a wrong checksum or surplus data after the last row, and of damaged alphas.
  static void on_warning(png_structp png, png_const_charp cause) {
    const std::string_view text = cause;
    if (text.starts_with("IDAT") || text == "tRNS: CRC error") on_error(png, cause);
  }

  std::string_view unread_;
  std::size_t file_bytes_, passes_ = 1;
  fault_catcher faults_;
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, &faults_, on_error, on_warning);
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

array decode_png(std::string_view file) {
  check_png_claim(file);
  return png_reader(file).read();
}

}  // namespace histocl::files
