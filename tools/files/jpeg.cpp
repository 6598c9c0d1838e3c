#include <array>
#include <cstdio>
#include <span>

#include <jpeglib.h>
// After jpeglib.h, whose options say which messages there are.
#include <jerror.h>

#include <files/formats.hpp>
#include <files/image.hpp>

namespace histocl::files {
namespace {

class jpeg_reader {
 public:
  jpeg_reader() {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = on_error;
    errors_.emit_message = on_message;
  }

  jpeg_reader(const jpeg_reader&) = delete;
  jpeg_reader& operator=(const jpeg_reader&) = delete;
  ~jpeg_reader() { jpeg_destroy_decompress(&jpeg_); }

  array read(std::string_view file) {
    faults_.attempt([&] {
      jpeg_create_decompress(&jpeg_);
      jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(file.data()), file.size());
      jpeg_read_header(&jpeg_, TRUE);
    });
    if (jpeg_.arith_code != 0) refuse_image("its arithmetic coding would hide missing data");
    const bool has_inks = jpeg_.out_color_space == JCS_CMYK;
    const image_claim claim{jpeg_.image_width, jpeg_.image_height,
                            has_inks ? 3U : static_cast<unsigned>(jpeg_.num_components)};
    // A bit for each block of 8 x 8, where subsampling may leave out half of the blocks.
    claim.check(file.size(), 1024);

    is_past_header_ = true;
    faults_.attempt([&] { jpeg_start_decompress(&jpeg_); });
    if (!has_every_scan()) refuse_image("some of its scans are missing; is the file truncated?");
    std::string pixels;
    pixels.reserve(claim.height * claim.row_bytes());
    std::vector<JSAMPLE> row(claim.width * jpeg_.output_components);
    for (JSAMPROW first = row.data(); jpeg_.output_scanline < claim.height;) {
      faults_.attempt([&] { jpeg_read_scanlines(&jpeg_, &first, 1); });
      if (has_inks) to_rgb(row);
      pixels.append(reinterpret_cast<const char*>(first), claim.row_bytes());
    }
    faults_.attempt([&] { jpeg_finish_decompress(&jpeg_); });
    return claim.with(std::move(pixels));
  }

 private:
  /// libjpeg takes an end marker between two scans for the end.
  bool has_every_scan() const {
    const auto is_exact = [](int missing_bits) { return missing_bits == 0; };
    for (int k = 0; k < jpeg_.num_components; ++k) {
      if (jpeg_.comp_info[k].quant_table == nullptr) return false;
      if (jpeg_.coef_bits != nullptr && !std::ranges::all_of(jpeg_.coef_bits[k], is_exact))
        return false;
    }
    return true;
  }

  /// In place. Files hold what each ink leaves of the light.
  static void to_rgb(std::span<JSAMPLE> row) {
    for (std::size_t x = 0; x < row.size() / 4; ++x) {
      const int black = row[4 * x + 3];
      for (std::size_t k = 0; k < 3; ++k)
        row[3 * x + k] = static_cast<JSAMPLE>((row[4 * x + k] * black + 127) / 255);
    }
  }

  static void on_error(j_common_ptr jpeg) {
    std::array<char, JMSG_LENGTH_MAX> cause{};
    jpeg->err->format_message(jpeg, cause.data());
    static_cast<jpeg_reader*>(jpeg->client_data)->faults_.fail(cause.data());
  }

  /// After a warning libjpeg would make up the pixels that it lacks. Those about the header, and
  /// about a field that sequential files don't use, are harmless.
  static void on_message(j_common_ptr jpeg, int level) {
    const bool is_past_header = static_cast<jpeg_reader*>(jpeg->client_data)->is_past_header_;
    if (level < 0 && is_past_header && jpeg->err->msg_code != JWRN_NOT_SEQUENTIAL) on_error(jpeg);
  }

  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  fault_catcher faults_;
  bool is_past_header_ = false;
};

}  // namespace

array decode_jpeg(std::string_view file) { return jpeg_reader().read(file); }

}  // namespace histocl::files
