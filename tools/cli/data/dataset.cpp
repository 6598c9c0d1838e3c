#include <cli/data/dataset.hpp>

namespace histocl::cli {
namespace {

/// A file's values where the library will read them.
struct placed_file {
  placed_file(const sample_file& file, const placement& where)
      : file(&file), values(place(file.values, where, file.columns)) {}

  /// A strided view, so that one program serves every channel.
  view column(std::size_t number) const {
    return values.empty() ? values
                          : values.slice(number, values.size() / file->columns, file->columns);
  }

  view of_channel(std::size_t channel) const { return column(file->column_of(channel)); }

  const sample_file* file;
  view values;
};

/// Places each file once, however many datasets read it.
class dataset_maker {
 public:
  dataset_maker(const inputs& data, const options& given, const placement& where)
      : data_(data), given_(given) {
    for (const sample_file& file : data.files) samples_.emplace_back(file, where);
    for (const sample_file& file : data.weights) weights_.emplace_back(file, where);
    if (data.mask) mask_.emplace(*data.mask, where);
    if (data.offsets.empty()) return;
    offsets_ =
        where.device != nullptr ? upload(*where.device, data.offsets) : host_view(data.offsets);
  }

  /// Pass 0 has every channel unless each has its own.
  dataset make(std::size_t pass) const {
    dataset made = channels(columns_at(0, pass));
    for (std::size_t dimension = 1; dimension < data_.coordinates.size(); ++dimension) {
      made = made.against(columns_at(dimension, pass));
    }
    if (mask_) made = made.masked(mask_->of_channel(pass));
    if (!given_.where.empty()) made = with_condition(made, pass);
    if (!weights_.empty()) made = with_weights(made, pass);
    if (offsets_) made = made.segmented(*offsets_);
    if (given_.rows) made = made.in_rows(*given_.rows);
    return given_.sorted ? made.sorted() : made;
  }

 private:
  columns columns_at(std::size_t dimension, std::size_t pass) const {
    const std::vector<std::size_t>& numbers = data_.coordinates[dimension].columns;
    const placed_file& placed = samples_[data_.coordinates[dimension].file];
    if (data_.is_by_channel) return placed.column(numbers[numbers.size() == 1 ? 0 : pass]);
    return all_columns(placed).select(numbers);
  }

  columns all_columns(const placed_file& placed) const {
    const std::size_t count = placed.file->columns;
    if (!data_.region)
      return count == 1 ? columns(placed.values) : interleaved(placed.values, count);
    const picture_part& part = *data_.region;
    return image(placed.values,
                 {.width = part.picture_width, .height = part.picture_height, .channels = count})
        .region({part.x, part.y, part.width, part.height});
  }

  dataset with_condition(const dataset& samples, std::size_t pass) const {
    // Naming the column would stream it a second time.
    if (samples.channels() * samples.dimensions() == 1) return samples.where(given_.where);
    return samples.where(columns_at(0, pass).select({0}), given_.where);
  }

  dataset with_weights(const dataset& samples, std::size_t pass) const {
    std::vector<input> weights;
    weights.reserve(weights_.size());
    for (const placed_file& each : weights_) weights.emplace_back(each.of_channel(pass));
    weight_options weighting{given_.statistics, given_.accumulation};
    weighting.statistics.push_back(statistic::sum);
    return samples.weighted(weights, weighting);
  }

  const inputs& data_;
  const options& given_;
  std::vector<placed_file> samples_, weights_;
  std::optional<placed_file> mask_;
  std::optional<view> offsets_;
};

}  // namespace

view place(const files::array& values, const placement& where, std::size_t columns) {
  const std::size_t size = where.items ? *where.items * columns : values.size();
  const char* const first = values.bytes.data() + where.first_item * columns * size_of(values.type);
  if (where.device != nullptr) return upload(*where.device, values.type, size, first);
  return host_view(values.type, size, size == 0 ? nullptr : first);
}

std::vector<dataset> make_passes(const inputs& data, const options& given, const placement& where) {
  const dataset_maker maker(data, given, where);
  std::vector<dataset> passes = {maker.make(0)};
  while (data.is_by_channel && passes.size() < data.channels())
    passes.push_back(maker.make(passes.size()));
  return passes;
}

}  // namespace histocl::cli
