// What stands for each decoder whose library this build lacks.

#include <files/formats.hpp>
#include <histocl/error.hpp>

namespace histocl::files {

[[noreturn]] inline void refuse_absent(std::string_view format, std::string_view libraries) {
  throw unsupported_error(detail::concat("this build reads no ", format, "; install ", libraries,
                                         ", and build it again"));
}

#ifndef HISTOCL_READS_IMAGES
array decode_png(std::string_view) { refuse_absent("PNG", "libpng and libjpeg"); }
array decode_jpeg(std::string_view) { refuse_absent("JPEG", "libpng and libjpeg"); }
#endif

#ifndef HISTOCL_READS_TIFF
contents decode_tiff(std::string_view) { refuse_absent("TIFF", "libtiff 4.5 or later"); }
#endif

#ifndef HISTOCL_READS_GZIP
block_source decode_gzip(const block_source&) { refuse_absent("gzip", "zlib"); }
#endif

#ifndef HISTOCL_READS_NPZ
std::vector<contents> decode_npz(const storage&, const std::vector<std::string>&, const progress&) {
  refuse_absent("npz or other zip archive", "libzip and zlib");
}
#endif

}  // namespace histocl::files
