#include <cli/axes/choice.hpp>
#include <cli/commands/commands.hpp>
#include <cli/data/dataset.hpp>
#include <files/formats.hpp>

namespace histocl::cli {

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

  bool is_written = false;
  work.timed("digitize", [&] {
    detail::digitize_chunks(work.owner(), make_dataset(data, given), axes, work.queue(),
                            work.call("finding bins"), [&](const view& bins) {
                              const auto found = download<std::int32_t>(bins, work.queue());
                              if (!is_written) write(files::bytes_of(found));
                            });
    return is_written = true;
  });
  work.finish("");
}

}  // namespace histocl::cli
