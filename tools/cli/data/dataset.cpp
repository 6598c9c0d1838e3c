#include <cli/data/dataset.hpp>

#include <vector>

namespace histocl::cli {
namespace {

/// Every column of each INPUT.
std::vector<columns> place_samples(const inputs& data, const options& given,
                                   const placement& where) {
  const std::vector<std::size_t>& shape = data.files.front().values.shape;
  const std::vector<std::size_t>& roi = given.roi;
  std::vector<columns> placed;
  for (const sample_file& file : data.files) {
    const view values = place(file.values, where, file.columns);
    if (!roi.empty()) {
      const image_layout layout = {.width = shape[1], .height = shape[0], .channels = file.columns};
      placed.push_back(image(values, layout).region({roi[0], roi[1], roi[2], roi[3]}));
    } else {
      placed.push_back(file.columns == 1 ? columns(values) : interleaved(values, file.columns));
    }
  }
  return placed;
}

dataset with_weights(const dataset& samples, const inputs& data, const options& given,
                     const placement& where) {
  std::vector<input> weights;
  weights.reserve(data.weights.size());
  for (const files::array& column : data.weights) weights.emplace_back(place(column, where));
  weight_options weighting{given.statistics, given.accumulation};
  weighting.statistics.push_back(statistic::sum);
  return samples.weighted(weights, weighting);
}

}  // namespace

view place(const files::array& values, const placement& where, std::size_t columns) {
  const std::size_t size = where.items ? *where.items * columns : values.size();
  const char* const first = values.bytes.data() + where.first_item * columns * size_of(values.type);
  if (where.device != nullptr) return upload(*where.device, values.type, size, first);
  return host_view(values.type, size, size == 0 ? nullptr : first);
}

dataset make_dataset(const inputs& data, const options& given, const placement& where) {
  const std::vector<columns> placed = place_samples(data, given, where);
  const auto columns_at = [&](std::size_t dimension) {
    return placed[data.coordinates[dimension].file].select(data.coordinates[dimension].columns);
  };
  dataset samples = channels(columns_at(0));
  for (std::size_t dimension = 1; dimension < data.coordinates.size(); ++dimension) {
    samples = samples.against(columns_at(dimension));
  }

  if (data.mask) samples = samples.masked(place(*data.mask, where));
  if (!given.where.empty()) {
    const std::vector<std::size_t>& chosen = data.files.front().chosen;
    if (chosen.size() > 1 && !given.joint) {
      throw argument_error(detail::concat("--where tests one sample of each item, but there are ",
                                          chosen.size(),
                                          " channels; choose one with --channels, or give --mask"));
    }
    samples = samples.where(placed.front().select({chosen.front()}), given.where);
  }
  if (!data.weights.empty()) samples = with_weights(samples, data, given, where);
  if (!data.offsets.empty()) {
    samples = samples.segmented(where.device != nullptr ? upload(*where.device, data.offsets)
                                                        : host_view(data.offsets));
  }
  if (given.rows) samples = samples.in_rows(*given.rows);
  return given.sorted ? samples.sorted() : samples;
}

}  // namespace histocl::cli
