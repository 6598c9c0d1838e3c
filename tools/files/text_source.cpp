#include <files/text_source.hpp>

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <boost/endian/conversion.hpp>
#include <boost/nowide/utf/convert.hpp>

#include <files/formats.hpp>
#include <histocl/error.hpp>

namespace histocl::files {
namespace {

text_source with_head(block_source blocks) {
  const std::string_view head = blocks();
  return {head, [rest = std::move(blocks), first = std::optional(head)]() mutable {
            return first ? *std::exchange(first, std::nullopt) : rest();
          }};
}

/// A character that is split between two blocks is replaced. It is no part of a number or a header.
block_source decode_utf16(block_source blocks, bool is_big_endian) {
  return [blocks = std::move(blocks), is_big_endian, text = std::make_shared<std::string>()] {
    const std::string_view bytes = blocks();
    if (bytes.size() % 2 != 0)
      throw argument_error("its UTF-16 ends inside a character; is the file truncated?");
    std::u16string units(bytes.size() / 2, u'\0');
    const auto* const pairs = reinterpret_cast<const unsigned char*>(bytes.data());
    const auto load = is_big_endian ? boost::endian::load_big_u16 : boost::endian::load_little_u16;
    for (std::size_t at = 0; at < units.size(); ++at) units[at] = load(pairs + 2 * at);
    *text = boost::nowide::utf::convert_string<char>(units.data(), units.data() + units.size());
    return std::string_view(*text);
  };
}

}  // namespace

text_source open_text(input_file& file) {
  text_source text{file.head(), [&file] { return file.next_block(); }};
  if (is_gzip(text.head)) text = with_head(decode_gzip(text.blocks));
  if (text.head.starts_with("\xff\xfe") || text.head.starts_with("\xfe\xff"))
    text = with_head(decode_utf16(text.blocks, text.head.starts_with('\xfe')));
  return text;
}

}  // namespace histocl::files
