#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>

#include <files/formats.hpp>
#include <files/repack.hpp>
#include <histocl/error.hpp>

namespace histocl::files {
namespace {

struct npy_header {
  scalar_type type = scalar_type::uint8;
  foreign_layout layout;
  std::vector<std::size_t> shape;
  std::size_t bytes = 0;
};

constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';

[[noreturn]] void refuse_npy(std::string_view part) {
  throw argument_error(detail::concat("the npy header has no valid ", part));
}

/// What follows `'key':` in the header's dictionary.
std::string_view npy_field(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  const std::size_t value = header.find_first_not_of(": ", colon);
  if (value == std::string_view::npos) refuse_npy(key);
  return header.substr(value);
}

std::string npy_code(scalar_type type) {
  return detail::concat(!is_integer(type) ? "f" : is_signed(type) ? "i" : "u", size_of(type));
}

void parse_npy_type(std::string_view field, npy_header& header) {
  if (field.starts_with('[')) throw argument_error("it holds records; save one field as an array");
  const std::string_view descr = field.substr(1, field.find(field.front(), 1) - 1);
  if (descr.size() < 2 || std::string_view("<>|=").find(descr.front()) == std::string_view::npos) {
    refuse_npy("descr");
  }
  header.layout.is_swapped = descr.front() == (native_order == '<' ? '>' : '<');
  header.layout.is_bool = descr.substr(1) == "b1";
  const std::span<const scalar_type> types = scalar_types;
  if (const auto type = std::ranges::find(types, descr.substr(1), npy_code); type != types.end()) {
    header.type = *type;
  } else if (!header.layout.is_bool) {
    throw argument_error(detail::concat("its dtype is '", descr.substr(0, 20),
                                        "'; samples must be bool, integers or float16 to float64"));
  }
}

std::vector<std::size_t> parse_npy_shape(std::string_view field) {
  const std::size_t end = field.find(')');
  if (!field.starts_with('(') || end == std::string_view::npos) refuse_npy("shape");
  // NumPy's own limit. Reordering takes time for each dimension of each value.
  constexpr std::size_t most_dimensions = 64;
  std::vector<std::size_t> shape;
  // Python 2 wrote an L after each number.
  for (std::size_t at = 1; (at = field.find_first_not_of(" ,L", at)) < end;) {
    if (shape.size() == most_dimensions)
      throw argument_error(detail::concat("it has more than ", most_dimensions, " dimensions"));
    const auto [next, fault] = std::from_chars(&field[at], &field[end], shape.emplace_back());
    if (fault != std::errc()) refuse_npy("shape");
    at = static_cast<std::size_t>(next - field.data());
  }
  return shape;
}

npy_header parse_npy_header(std::string_view file) {
  const auto byte = [&](std::size_t at) -> std::size_t {
    if (at >= file.size()) throw argument_error("the file ends inside its npy header");
    return static_cast<unsigned char>(file[at]);
  };
  const std::size_t version = byte(6);
  if (version < 1 || version > 3) {
    throw argument_error(detail::concat("npy version ", version, " is not known"));
  }
  const std::size_t start = version == 1 ? 10 : 12;
  std::size_t length = 0;
  for (std::size_t at = start - 1; at >= 8; --at) length = length << 8 | byte(at);
  byte(start + length - 1);

  const std::string_view text = file.substr(start, length);
  npy_header header;
  parse_npy_type(npy_field(text, "descr"), header);
  header.shape = parse_npy_shape(npy_field(text, "shape"));
  const std::string_view order = npy_field(text, "fortran_order");
  header.layout.is_fortran = order.starts_with("True");
  if (!header.layout.is_fortran && !order.starts_with("False")) refuse_npy("fortran_order");
  header.bytes = start + length;
  return header;
}

std::uint64_t data_bytes(const npy_header& header) {
  std::uint64_t bytes = size_of(header.type);
  for (const std::size_t extent : header.shape) bytes = detail::saturated_product(bytes, extent);
  return bytes;
}

void check_npy_size(const npy_header& header, std::size_t bytes) {
  const std::uint64_t expected = data_bytes(header);
  if (expected != bytes) {
    throw argument_error(
        detail::concat("its header promises ", expected, " bytes of data, but there are ",
                       bytes < expected ? detail::concat(bytes, "; is the file truncated?")
                                        : "more; does it hold several arrays?"));
  }
}

}  // namespace

array decode_npy(const storage& file, const progress& on_progress) {
  const npy_header header = parse_npy_header(file.text());
  const storage values = file.without_prefix(header.bytes);
  check_npy_size(header, values.size());
  return to_native({header.type, values, header.shape}, header.layout, on_progress);
}

std::size_t promised_npy_bytes(std::string_view head) {
  const npy_header header = parse_npy_header(head);
  return detail::saturated_sum(header.bytes, data_bytes(header));
}

std::string encode_npy_header(scalar_type type, const std::vector<std::size_t>& shape) {
  std::string header = detail::concat("{'descr': '", std::string(1, native_order), npy_code(type),
                                      "', 'fortran_order': False, 'shape': (");
  for (const std::size_t extent : shape) header += detail::concat(extent, ",");
  header += "), }";
  constexpr std::size_t prefix = 10;
  header.resize(detail::round_up(prefix + header.size() + 1, 64) - prefix, ' ');
  header.back() = '\n';
  const std::string version_and_length = {1, 0, static_cast<char>(header.size() & 255),
                                          static_cast<char>(header.size() >> 8)};
  return detail::concat(npy_magic, version_and_length, header);
}

}  // namespace histocl::files
