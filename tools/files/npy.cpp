#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>
#include <limits>
#include <utility>

#include <files/formats.hpp>
#include <histocl/error.hpp>

namespace histocl::files {
namespace {

struct npy_header {
  scalar_type type = scalar_type::uint8;
  bool is_bool = false, is_swapped = false, is_fortran = false;
  std::vector<std::size_t> shape;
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
  header.is_swapped = descr.front() == (native_order == '<' ? '>' : '<');
  header.is_bool = descr.substr(1) == "b1";
  const auto* const type = std::ranges::find(scalar_types, descr.substr(1), npy_code);
  if (type != scalar_types.end()) {
    header.type = *type;
  } else if (!header.is_bool) {
    throw argument_error(detail::concat("its dtype is '", descr.substr(0, 20),
                                        "'; samples must be bool, integers or float16 to float64"));
  }
}

std::vector<std::size_t> parse_npy_shape(std::string_view field) {
  const std::size_t end = field.find(')');
  if (!field.starts_with('(') || end == std::string_view::npos) refuse_npy("shape");
  std::vector<std::size_t> shape;
  // Python 2 wrote an L after each number.
  for (std::size_t at = 1; (at = field.find_first_not_of(" ,L", at)) < end;) {
    const auto [next, fault] = std::from_chars(&field[at], &field[end], shape.emplace_back());
    if (fault != std::errc()) refuse_npy("shape");
    at = static_cast<std::size_t>(next - field.data());
  }
  return shape;
}

/// Parses the header and removes it from `file`.
npy_header take_npy_header(std::string& file) {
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

  const std::string_view text = std::string_view(file).substr(start, length);
  npy_header header;
  parse_npy_type(npy_field(text, "descr"), header);
  header.shape = parse_npy_shape(npy_field(text, "shape"));
  const std::string_view order = npy_field(text, "fortran_order");
  header.is_fortran = order.starts_with("True");
  if (!header.is_fortran && !order.starts_with("False")) refuse_npy("fortran_order");
  file.erase(0, start + length);
  return header;
}

void check_npy_size(const npy_header& header, std::size_t bytes) {
  constexpr std::size_t largest = std::numeric_limits<std::size_t>::max();
  std::size_t expected = size_of(header.type);
  for (const std::size_t extent : header.shape) {
    expected = extent != 0 && expected > largest / extent ? largest : expected * extent;
  }
  if (expected != bytes) {
    throw argument_error(detail::concat(
        "its header promises ", expected, " bytes of data, but there are ", bytes,
        bytes < expected ? "; is the file truncated?" : "; does it hold several arrays?"));
  }
}

std::string to_c_order(const std::string& columns, const npy_header& header) {
  const std::size_t element = size_of(header.type);
  std::vector<std::size_t> strides = {element};
  for (const std::size_t extent : header.shape) strides.push_back(strides.back() * extent);

  std::string rows(columns.size(), '\0');
  std::vector<std::size_t> index(header.shape.size());
  for (std::size_t to = 0, from = 0; to < rows.size(); to += element) {
    columns.copy(&rows[to], element, from);
    for (std::size_t axis = index.size(); axis-- > 0;) {
      from += strides[axis];
      if (++index[axis] < header.shape[axis]) break;
      from -= strides[axis + 1];
      index[axis] = 0;
    }
  }
  return rows;
}

}  // namespace

array decode_npy(std::string file) {
  const npy_header header = take_npy_header(file);
  check_npy_size(header, file.size());
  const std::size_t element = size_of(header.type);
  for (std::size_t at = 0; header.is_swapped && at < file.size(); at += element) {
    std::reverse(&file[at], &file[at + element]);
  }
  if (header.is_bool) {
    for (char& flag : file) flag = flag != 0 ? 1 : 0;
  }
  if (header.is_fortran) file = to_c_order(file, header);
  return {header.type, std::move(file)};
}

std::string encode_npy(const array& values) {
  std::string header =
      detail::concat("{'descr': '", std::string(1, native_order), npy_code(values.type),
                     "', 'fortran_order': False, 'shape': (", values.size(), ",), }");
  constexpr std::size_t prefix = 10;
  header.resize(detail::round_up(prefix + header.size() + 1, 64) - prefix, ' ');
  header.back() = '\n';
  const std::string version_and_length = {1, 0, static_cast<char>(header.size() & 255),
                                          static_cast<char>(header.size() >> 8)};
  return detail::concat(npy_magic, version_and_length, header, values.bytes);
}

}  // namespace histocl::files
