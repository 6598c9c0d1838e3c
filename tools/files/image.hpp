#pragma once

// What the decoders of images share.

#include <algorithm>
#include <csetjmp>
#include <cstdint>
#include <string>

#include <files/array.hpp>
#include <histocl/error.hpp>

namespace histocl::files {

template <class... Cause>
[[noreturn]] void refuse_image(const Cause&... cause) {
  throw argument_error(detail::concat("the image can't be read: ", cause...));
}

/// What a header says. It is checked before any memory is set aside for the pixels.
struct image_claim {
  std::uint64_t width, height, channels;
  scalar_type type = scalar_type::uint8;

  std::size_t row_bytes() const { return width * channels * size_of(type); }

  /// `pixels_per_byte` is the best that the format can compress.
  void check(std::size_t file_bytes, std::uint64_t pixels_per_byte) const {
    constexpr std::uint64_t longest_side = 1 << 24, most_decoded_bytes = 1 << 30;
    const auto refuse = [&](const auto&... cause) {
      refuse_image("it has ", width, " x ", height, " pixels, but ", cause...);
    };
    if (std::max(width, height) > longest_side) refuse("a side may have ", longest_side);
    if (detail::saturated_product(height, row_bytes()) > most_decoded_bytes)
      refuse("may decode to ", most_decoded_bytes, " bytes at most; save it as npy");
    if (width * height > pixels_per_byte * file_bytes)
      refuse("only ", file_bytes, " bytes; is the file truncated?");
  }

  array with(std::string pixels) const {
    return {type, storage(std::move(pixels)), {height, width, channels}, true};
  }
};

/// libpng and libjpeg report a fault through a function that must not return, and an exception
/// can't pass through C.
class fault_catcher {
 public:
  /// `steps` must hold nothing that has a destructor.
  template <class Steps>
  void attempt(const Steps& steps) {
    if (setjmp(place_) != 0) refuse_image(cause_);
    steps();
  }

  [[noreturn]] void fail(const char* cause) {
    cause_ = cause;
    std::longjmp(place_, 1);
  }

 private:
  std::jmp_buf place_{};
  std::string cause_;
};

}  // namespace histocl::files
