#include <zip.h>

#include <memory>

#include <files/column_choice.hpp>
#include <files/formats.hpp>
#include <histocl/error.hpp>

namespace histocl::files {
namespace {

[[noreturn]] void refuse_zip(std::string_view cause) {
  throw argument_error(detail::concat("the zip archive can't be read: ", cause));
}

using zip_archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

zip_archive open_zip(std::string_view file) {
  zip_error_t fault;
  zip_error_init(&fault);
  const std::unique_ptr<zip_error_t, decltype(&zip_error_fini)> cleanup(&fault, zip_error_fini);
  zip_source_t* const source = zip_source_buffer_create(file.data(), file.size(), 0, &fault);
  zip_t* const archive =
      source == nullptr ? nullptr : zip_open_from_source(source, ZIP_RDONLY, &fault);
  if (archive != nullptr) return {archive, zip_discard};
  zip_source_free(source);
  refuse_zip(zip_error_code_zip(&fault) == ZIP_ER_NOZIP ? "it has no index; is the file truncated?"
                                                        : zip_error_strerror(&fault));
}

std::vector<std::string> array_names(zip_t* archive) {
  std::vector<std::string> names;
  for (zip_int64_t index = 0; index < zip_get_num_entries(archive, 0); ++index) {
    const char* const entry = zip_get_name(archive, index, 0);
    const std::string_view name = entry != nullptr ? entry : "";
    if (!name.ends_with(".npy"))
      throw argument_error(
          "it is a zip archive, such as xlsx, and no npz; save the samples as CSV or npy");
    names.emplace_back(name.substr(0, name.rfind('.')));
  }
  return names;
}

/// It stops soon after what the npy header promises, however much would inflate.
storage extract(zip_t* archive, std::size_t index, const storage& file,
                const progress& on_progress) {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> entry(zip_fopen_index(archive, index, 0),
                                                                 zip_fclose);
  if (!entry) refuse_zip(zip_strerror(archive));
  spool bytes;
  std::string block(std::size_t{1} << 20, '\0');
  for (std::size_t done = 0, promised = 0; done <= promised;) {
    const zip_int64_t size = zip_fread(entry.get(), block.data(), block.size());
    if (size < 0) refuse_zip(zip_file_strerror(entry.get()));
    if (size == 0) break;
    const std::string_view part(block.data(), size);
    if (done == 0) promised = promised_npy_bytes(part);
    bytes.append(part);
    done += part.size();
    file.release();
    if (on_progress && done > most_bytes_held) on_progress(done, promised);
  }
  return std::move(bytes).finish();
}

}  // namespace

std::vector<contents> decode_npz(const storage& file, const std::vector<std::string>& choices,
                                 const progress& on_progress) {
  const zip_archive archive = open_zip(file.text());
  const std::vector<std::string> names = array_names(archive.get());
  if (choices.empty() && names.size() > 1)
    throw argument_error("it has several arrays; pick with --column among " + list_columns(names));
  std::vector<contents> arrays;
  for (const std::string& choice : choices.empty() ? std::vector<std::string>{"0"} : choices) {
    contents& read = arrays.emplace_back();
    const std::size_t index = find_column(choice, names, read.doubt);
    read.name = names[index];
    try {
      read.values = decode_npy(extract(archive.get(), index, file, on_progress), on_progress);
    } catch (const argument_error& fault) {
      throw argument_error(detail::concat("array '", read.name, "': ", fault.what()));
    }
  }
  return arrays;
}

}  // namespace histocl::files
