#define ZLIB_CONST
#include <zlib.h>

#include <memory>
#include <new>
#include <utility>

#include <files/formats.hpp>
#include <histocl/error.hpp>

namespace histocl::files {
namespace {

class gzip_reader {
 public:
  explicit gzip_reader(block_source packed) : packed_(std::move(packed)) {
    constexpr int gzip_wrapper = 16;
    if (inflateInit2(&stream_, MAX_WBITS + gzip_wrapper) != Z_OK) throw std::bad_alloc();
  }

  gzip_reader(const gzip_reader&) = delete;
  gzip_reader& operator=(const gzip_reader&) = delete;
  ~gzip_reader() { inflateEnd(&stream_); }

  std::string_view next_block() {
    stream_.next_out = reinterpret_cast<Bytef*>(block_.data());
    stream_.avail_out = static_cast<uInt>(block_.size());
    while (stream_.avail_out > 0) {
      if (stream_.avail_in == 0) {
        const std::string_view more = packed_();
        stream_.next_in = reinterpret_cast<const Bytef*>(more.data());
        stream_.avail_in = static_cast<uInt>(more.size());
      }
      if (status_ == Z_STREAM_END) {
        if (stream_.avail_in == 0) break;
        // Files that were joined, and those of bgzip, have several members.
        inflateReset(&stream_);
      }
      status_ = inflate(&stream_, Z_NO_FLUSH);
      if (status_ != Z_OK && status_ != Z_STREAM_END) {
        throw argument_error(
            detail::concat("its gzip data can't be read: ",
                           stream_.msg != nullptr ? stream_.msg : "the file is truncated"));
      }
    }
    return {block_.data(), block_.size() - stream_.avail_out};
  }

 private:
  block_source packed_;
  z_stream stream_{};
  int status_ = Z_OK;
  std::string block_ = std::string(std::size_t{1} << 20, '\0');
};

}  // namespace

block_source decode_gzip(const block_source& packed) {
  return [reader = std::make_shared<gzip_reader>(packed)] { return reader->next_block(); };
}

}  // namespace histocl::files
