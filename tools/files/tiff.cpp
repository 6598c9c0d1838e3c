#include <tiffio.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <memory>
#include <utility>

#include <files/formats.hpp>
#include <files/image.hpp>

namespace histocl::files {
namespace {

class tiff_reader {
 public:
  explicit tiff_reader(std::string_view file) : file_(file) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
        TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_warning, this);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), most_block_bytes);
    tiff_.reset(TIFFClientOpenExt(
        "TIFF", "r", this, take_bytes, [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; },
        seek, [](thandle_t) { return 0; },
        [](thandle_t self) -> toff_t { return of(self).file_.size(); }, nullptr, nullptr,
        options.get()));
    if (!tiff_) refuse_image("it starts as a TIFF image, but: ", fault_);
  }

  contents read() {
    require_one_page();
    const auto colours = field<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
    if (colours == PHOTOMETRIC_YCBCR &&
        field<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG) {
      TIFFSetField(tiff_.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    } else if (colours > PHOTOMETRIC_PALETTE) {
      refuse_image("its colours are neither grey nor RGB; convert it, or save it as npy");
    }
    const image_claim claim{field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                            field<std::uint32_t>(TIFFTAG_IMAGELENGTH),
                            field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL), sample_type()};
    constexpr std::uint64_t best_zstandard_ratio = 1 << 15;
    claim.check(file_.size(), best_zstandard_ratio);
    contents image{claim.with(read_pixels(claim))};
    if (colours == PHOTOMETRIC_PALETTE)
      image.doubt = "its pixels are read as they are stored, without its palette";
    return image;
  }

 private:
  static constexpr tmsize_t most_block_bytes = 1 << 30;

  template <class T>
  T field(std::uint32_t tag) const {
    T value = 0;
    TIFFGetFieldDefaulted(tiff_.get(), tag, &value);
    return value;
  }

  bool is_preview() const {
    return (field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0;
  }

  /// Smaller copies of the picture may follow it.
  void require_one_page() {
    if (is_preview())
      refuse_image("it starts with a preview, as a camera's raw file does; save it as npy");
    while (TIFFLastDirectory(tiff_.get()) == 0) {
      if (TIFFReadDirectory(tiff_.get()) == 0) refuse_image("a later page is damaged: ", fault_);
      if (!is_preview()) refuse_image("it has several pages; save one of them, or all as npy");
    }
    if (TIFFSetDirectory(tiff_.get(), 0) == 0) refuse_image(fault_);
  }

  scalar_type sample_type() const {
    const std::size_t bits = field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const auto format = field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    for (const scalar_type type : scalar_types) {
      const int its_format = !is_integer(type) ? SAMPLEFORMAT_IEEEFP
                             : is_signed(type) ? SAMPLEFORMAT_INT
                                               : SAMPLEFORMAT_UINT;
      if (8 * size_of(type) == bits && its_format == format) return type;
    }
    refuse_image("its samples have ", bits,
                 " bits, and must be integers or floats of 8, 16, 32 or 64");
  }

  /// A strip is a tile that is as wide as the picture. Either holds all channels, or one.
  std::string read_pixels(const image_claim& claim) {
    TIFF* const tiff = tiff_.get();
    const bool is_tiled = TIFFIsTiled(tiff) != 0;
    const std::size_t width = is_tiled ? field<std::uint32_t>(TIFFTAG_TILEWIDTH) : claim.width;
    const std::size_t height =
        is_tiled ? field<std::uint32_t>(TIFFTAG_TILELENGTH)
                 : std::min<std::size_t>(field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), claim.height);
    const std::size_t planes =
        field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? claim.channels : 1;
    const std::size_t pixel_bytes = claim.channels * size_of(claim.type),
                      part_bytes = pixel_bytes / planes;
    if (width * height == 0 || width * height > most_block_bytes / part_bytes)
      refuse_image("its tiles have ", width, " x ", height, " pixels");

    std::string pixels(claim.height * claim.row_bytes(), '\0');
    std::string block(width * height * part_bytes, '\0');
    std::uint32_t index = 0;
    fault_.clear();
    for (std::size_t plane = 0; plane < planes; ++plane) {
      for (std::size_t top = 0; top < claim.height; top += height) {
        const std::size_t rows = std::min<std::size_t>(height, claim.height - top);
        for (std::size_t left = 0; left < claim.width; left += width) {
          const auto decode = is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
          const tmsize_t size =
              decode(tiff, index++, block.data(), static_cast<tmsize_t>(block.size()));
          if (!fault_.empty() || std::cmp_less(size, rows * width * part_bytes))
            refuse_image("its pixels are damaged or cut short: ", fault_);
          const std::size_t columns = std::min<std::size_t>(width, claim.width - left);
          const std::size_t run = planes == 1 ? columns : 1;
          for (std::size_t y = 0; y < rows; ++y) {
            for (std::size_t x = 0; x < columns; x += run) {
              std::memcpy(&pixels[(top + y) * claim.row_bytes() + (left + x) * pixel_bytes +
                                  plane * part_bytes],
                          &block[(y * width + x) * part_bytes], run * part_bytes);
            }
          }
        }
      }
    }
    return pixels;
  }

  static tiff_reader& of(void* self) { return *static_cast<tiff_reader*>(self); }

  static tmsize_t take_bytes(thandle_t self, void* target, tmsize_t size) {
    tiff_reader& reader = of(self);
    if (reader.position_ >= reader.file_.size()) return 0;
    const std::size_t taken = reader.file_.copy(static_cast<char*>(target), size, reader.position_);
    reader.position_ += taken;
    return static_cast<tmsize_t>(taken);
  }

  static toff_t seek(thandle_t self, toff_t offset, int origin) {
    tiff_reader& reader = of(self);
    const toff_t start = origin == SEEK_SET   ? 0
                         : origin == SEEK_CUR ? reader.position_
                                              : reader.file_.size();
    return reader.position_ = start + offset;
  }

  static int on_error(TIFF*, void* self, const char*, const char* format, va_list values) {
    std::array<char, 200> cause{};
    std::vsnprintf(cause.data(), cause.size(), format, values);
    of(self).fault_ = cause.data();
    return 1;
  }

  /// Most are about tags. After one of its own, libjpeg would make up the pixels that it lacks.
  static int on_warning(TIFF* tiff, void* self, const char* part, const char* format,
                        va_list values) {
    return part != nullptr && std::string_view(part) == "JPEGLib"
               ? on_error(tiff, self, part, format, values)
               : 1;
  }

  std::string_view file_;
  toff_t position_ = 0;
  std::string fault_;
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

}  // namespace

contents decode_tiff(std::string_view file) { return tiff_reader(file).read(); }

}  // namespace histocl::files
