#pragma once

// Formats that are not read, or not as raw binary or text, by their first bytes: a message can then
// name one.

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace histocl::files {

struct signature {
  std::string_view start, name;
  /// Each with a space after it.
  std::string_view extensions;
  std::string_view advice = "save the samples as npy or text";

  bool has(const std::string& extension) const {
    return !extension.empty() && extensions.find(extension + " ") != std::string_view::npos;
  }
};

inline const signature* signature_of(std::string_view head) {
  using std::string_view_literals::operator""sv;
  constexpr std::string_view as_png = "save it as PNG or npy", unpack = "unpack it first",
                             not_raw = "it is not raw binary";
  static constexpr auto known = std::to_array<signature>({
      {"\xff\xd8\xff", "a JPEG image", ".jpg .jpeg "},
      {"II*\0"sv, "a TIFF image", ".tif .tiff .dng ", not_raw},
      {"MM\0*"sv, "a TIFF image", ".tif .tiff .dng ", not_raw},
      {"II+\0\x08\0"sv, "a TIFF image", ".tif .tiff ", not_raw},
      {"MM\0+\0\x08"sv, "a TIFF image", ".tif .tiff ", not_raw},
      {"GIF8", "a GIF image", ".gif ", as_png},
      {"BM", "a BMP image", ".bmp ", as_png},
      {"v/1\x01", "an OpenEXR image", ".exr ", as_png},
      {"SIMPLE  =", "a FITS file", ".fits "},
      {"RIFF", "a WAV, WebP or AVI file", ".wav .webp .avi "},
      {"\x1f\x8b\x08", "compressed with gzip", ".gz .tgz ", unpack},
      {"BZh", "compressed with bzip2", ".bz2 ", unpack},
      {"\xfd"
       "7zXZ\0"sv,
       "compressed with xz", ".xz ", unpack},
      {"\x28\xb5\x2f\xfd", "compressed with Zstandard", ".zst ", unpack},
      {"PK\3\4", "a zip archive, such as npz or xlsx", ".zip .npz .xlsx .ods .pt "},
      {"\xd0\xcf\x11\xe0\xa1\xb1", "an Office file, such as xls", ".xls "},
      {"PAR1", "a Parquet file", ".parquet .pq "},
      {"ARROW1", "an Arrow file", ".arrow .feather "},
      {"\x89HDF\r\n", "an HDF5 file", ".h5 .hdf5 .nc "},
      {"CDF", "a NetCDF file", ".nc "},
      {"MATLAB ", "a MATLAB file", ".mat "},
      {"root\0"sv, "a ROOT file", ".root "},
      {"SQLite format", "an SQLite database", ".db "},
      {"\xff\xfe", "UTF-16 text", ".txt .csv .tsv ", not_raw},
      {"\xfe\xff", "UTF-16 text", ".txt .csv .tsv ", not_raw},
  });
  const auto found = std::ranges::find_if(
      known, [&](const signature& each) { return head.starts_with(each.start); });
  return found == known.end() ? nullptr : &*found;
}

}  // namespace histocl::files
