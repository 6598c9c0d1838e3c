#include <algorithm>

#include <cli/axes/choice.hpp>
#include <cli/commands/commands.hpp>
#include <cli/data/dataset.hpp>
#include <files/formats.hpp>

namespace histocl::cli {
namespace {

/// As many as fill a chunk, together with their results.
std::size_t items_per_slice(const inputs& data, std::size_t chunk_bytes) {
  constexpr std::size_t default_chunk_bytes = std::size_t{64} << 20;
  const auto row_bytes = [](const sample_file& file) {
    return file.columns * size_of(file.values.type);
  };
  std::size_t item_bytes = data.channels() * sizeof(std::int32_t);
  for (const sample_file& file : data.masks) item_bytes += row_bytes(file);
  for (const sample_file& file : data.files) item_bytes += row_bytes(file);
  return detail::divide_up(chunk_bytes == 0 ? default_chunk_bytes : chunk_bytes, item_bytes);
}

}  // namespace

void run_digitize(job& work) {
  const options& given = work.given();
  const inputs& data = work.data();
  const std::vector<axis> axes = axis_chooser(work).axes_for(purpose::data);
  const auto write = [&](std::string_view bytes) {
    for (const std::string& path : given.outputs) work.outputs().write(path, bytes);
  };

  std::vector<std::size_t> shape = {data.items};
  if (data.channels() > 1) shape.push_back(data.channels());
  write(files::encode_npy_header(scalar_type::int32, shape));

  const files::progress on_progress = work.progress("finding bins");
  const std::size_t slice = items_per_slice(data, given.chunk_bytes);
  for (std::size_t first = 0; first < data.items; first += slice) {
    const std::size_t items = std::min(slice, data.items - first);
    write(files::bytes_of(work.timed("digitize", [&] {
      return digitize(work.owner(), make_dataset(data, given, {&work.owner(), first, items}), axes,
                      work.queue(), work.call());
    })));
    on_progress(first + items, data.items);
  }
  work.finish("");
}

}  // namespace histocl::cli
