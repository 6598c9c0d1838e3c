#include <files/read.hpp>

#include <filesystem>

#include <boost/algorithm/string/case_conv.hpp>

#include <files/formats.hpp>
#include <files/input_file.hpp>
#include <files/parse_whole.hpp>
#include <files/repack.hpp>
#include <files/signatures.hpp>
#include <files/table.hpp>
#include <files/text_source.hpp>
#include <histocl/error.hpp>

namespace histocl::files {
namespace {

[[noreturn]] void refuse_format(const signature& format) {
  throw argument_error(detail::concat("it is ", format.name, "; ", format.advice));
}

contents decode_raw(input_file& file, scalar_type type, const std::string& extension) {
  if (is_npy(file.head()) || is_png(file.head()) || extension == ".jpg" || extension == ".jpeg" ||
      extension == ".txt" || extension == ".csv") {
    throw argument_error("--dtype is for raw binary; leave it out for npy, images and text");
  }
  const signature* const format = signature_of(file.head());
  // A few bytes may well be samples.
  if (format != nullptr && (format->start.size() >= 6 || format->has(extension)))
    refuse_format(*format);
  contents read{{type, file.whole()}};
  if (read.values.bytes.size() % size_of(type) != 0) {
    throw argument_error(detail::concat("its ", read.values.bytes.size(),
                                        " bytes are not a whole number of ", type, " samples"));
  }
  if (format != nullptr && format->start.size() > 2)
    read.doubt = detail::concat("all its bytes are read as samples, but it may be ", format->name);
  return read;
}

contents decode_image(input_file& file) {
  constexpr std::size_t most_bytes = (std::size_t{1} << 31) - 1;
  const storage bytes = file.whole(most_bytes);
  if (bytes.size() > most_bytes)
    throw argument_error(detail::concat("an image file may have ", most_bytes, " bytes"));
  if (is_tiff(bytes.text())) return decode_tiff(bytes.text());
  return {is_png(bytes.text()) ? decode_png(bytes.text()) : decode_jpeg(bytes.text())};
}

array read_npy(input_file& file, const progress& on_progress) {
  return decode_npy(file.whole(promised_npy_bytes(file.head())), on_progress);
}

/// The columns of an array of one or two dimensions have indices, and no names.
std::vector<contents> pick_columns(const array& values, const std::vector<std::string>& choices) {
  if (choices.empty()) return {{values}};
  const bool is_table = values.shape.size() == 2;
  if (!is_table && values.shape.size() != 1)
    throw argument_error("--column needs an npy of one or two dimensions; give --channels");
  std::vector<contents> columns;
  for (const std::string& choice : choices) {
    contents& read = columns.emplace_back();
    const std::size_t count = is_table && values.size() > 0 ? values.shape[1] : 1;
    const std::size_t index = parse_whole<std::size_t>(choice).value_or(count);
    if (index >= count)
      throw argument_error(
          detail::concat("it has no column '", choice, "' among 0 to ", count - 1));
    read.values = count > 1 ? crop(values, {0, index}, {values.shape[0], 1}) : values;
    read.values.shape = {read.values.size()};
  }
  return columns;
}

/// For a file that is none of the binary formats that are read.
text_source as_text(input_file& file, const std::string& extension) {
  const bool is_packed = is_gzip(file.head());
  text_source text = open_text(file);
  // The header of a column may start as any of them does.
  const bool is_binary = text.head.find('\0') != std::string_view::npos;
  if (is_packed && is_binary)
    throw argument_error("it is compressed with gzip, and is not text; unpack it first");
  const signature* const format = signature_of(text.head);
  if (format != nullptr && (is_binary || format->has(extension))) refuse_format(*format);
  if (extension == ".npy" || extension == ".png" || extension == ".jpg" || extension == ".jpeg" ||
      extension == ".npz") {
    throw argument_error("it does not start as a " + extension + " file does");
  }
  return text;
}

contents read_one_column(const block_source& blocks, const text_rules& rules) try {
  contents read = decode_text(blocks, rules);
  if (!read.doubt.empty()) read.doubt += "; give --header or --no-header";
  return read;
} catch (const first_line_error& fault) {
  throw argument_error(detail::concat(
      fault.what(), "; if it is a header, give --header, and for a table give --column"));
}

std::vector<contents> read_text(input_file& file, const std::string& extension,
                                const std::vector<std::string>& choices, text_rules rules) {
  rules.may_be_from_pandas = extension == ".csv";
  const text_source text = as_text(file, extension);
  const bool is_table = !choices.empty() || rules.has_footer == true || rules.decimal_mark == ',' ||
                        !starts_as_one_column(text.head);
  if (is_table) return decode_table(text.head, text.blocks, choices, rules);
  return {read_one_column(text.blocks, rules)};
}

void name_doubt(std::string& doubt, const std::string& path) {
  if (!doubt.empty()) doubt = detail::concat(name_of(path), ": ", doubt);
}

template <class Decode>
auto naming(const std::string& path, const progress& on_progress, Decode decode_file) {
  try {
    input_file file(path, on_progress);
    return decode_file(file);
  } catch (const argument_error& fault) {
    throw argument_error(detail::concat(name_of(path), ": ", fault.what()));
  }
}

std::vector<contents> read_any(const std::string& path, std::optional<scalar_type> raw_type,
                               const std::vector<std::string>& choices, const text_rules& rules,
                               const progress& on_progress) {
  const std::string extension = extension_of(path);
  std::vector<contents> read =
      naming(path, on_progress, [&](input_file& file) -> std::vector<contents> {
        const std::string_view head = file.head();
        if (raw_type) return {decode_raw(file, *raw_type, extension)};
        if (is_npy(head)) return pick_columns(read_npy(file, on_progress), choices);
        if (is_zip(head)) return decode_npz(file.whole(), choices, on_progress);
        if (!is_png(head) && !is_jpeg(head) && !is_tiff(head))
          return read_text(file, extension, choices, rules);
        if (!choices.empty()) throw argument_error("an image has no columns; give --channels");
        return {decode_image(file)};
      });
  for (contents& each : read) name_doubt(each.doubt, path);
  return read;
}

}  // namespace

contents read_samples(const std::string& path, std::optional<scalar_type> raw_type,
                      const text_rules& rules, const progress& on_progress) {
  return read_any(path, raw_type, {}, rules, on_progress).front();
}

std::vector<contents> read_columns(const std::string& path, const std::vector<std::string>& choices,
                                   const text_rules& rules, const progress& on_progress) {
  return read_any(path, {}, choices, rules, on_progress);
}

number_list read_numbers(const std::string& path, std::size_t most) {
  return naming(path, {}, [&](input_file& file) {
    if (!is_npy(file.head())) {
      number_list list = decode_numbers(as_text(file, extension_of(path)).blocks, most);
      name_doubt(list.doubt, path);
      return list;
    }
    const array values = read_npy(file, {});
    if (values.size() > most) {
      throw argument_error(
          detail::concat("it has ", values.size(), " numbers, but the limit is ", most));
    }
    number_list list{std::vector<number>(values.size())};
    for (std::size_t i = 0; i < values.size(); ++i) list.values[i] = values[i];
    return list;
  });
}

std::string name_of(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string extension_of(const std::string& path) {
  return boost::to_lower_copy(std::filesystem::path(path).extension().string());
}

}  // namespace histocl::files
