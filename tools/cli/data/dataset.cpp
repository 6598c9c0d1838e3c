#include <cli/data/dataset.hpp>

#include <cli/lists.hpp>

namespace histocl::cli {
namespace {

/// A file's values where the library will read them.
struct placed_file {
  placed_file(const sample_file& file, const runtime* device)
      : file(&file), values(place(file.values, device)) {}

  /// The columns with these numbers or, if one channel is wanted, its own.
  columns pick(const std::vector<std::size_t>& numbers, std::optional<std::size_t> channel,
               const std::optional<picture_part>& part = {}) const {
    const std::size_t count = file->columns;
    if (part) {
      return image(
                 values,
                 {.width = part->picture_width, .height = part->picture_height, .channels = count})
          .region({part->x, part->y, part->width, part->height})
          .select(numbers);
    }
    if (!channel && (numbers.size() > 1 || count > 1))
      return interleaved(values, count).select(numbers);
    // A strided view, so that one program serves every channel.
    const std::size_t number = numbers[numbers.size() == 1 ? 0 : channel.value_or(0)];
    return values.empty() ? values : values.slice(number, values.size() / count, count);
  }

  const sample_file* file;
  view values;
};

/// Places each file once, however many datasets read it.
class dataset_maker {
 public:
  dataset_maker(const inputs& data, const options& given, const runtime* device)
      : data_(data), given_(given) {
    for (const sample_file& file : data.files) samples_.emplace_back(file, device);
    for (const sample_file& file : data.weights) weights_.emplace_back(file, device);
    for (const sample_file& file : data.masks) masks_.emplace_back(file, device);
    if (data.offsets.empty()) return;
    offsets_ = device != nullptr ? upload(*device, data.offsets) : host_view(data.offsets);
  }

  /// Of one channel, or of all.
  dataset make(std::optional<std::size_t> channel = {}) const {
    const auto columns_at = [&](std::size_t dimension) {
      const coordinate& each = data_.coordinates[dimension];
      return samples_[each.file].pick(each.columns, channel, data_.region);
    };
    dataset made = channels(columns_at(0));
    if (!given_.where.empty()) made = made.where(given_.where);
    for (std::size_t dimension = 1; dimension < data_.coordinates.size(); ++dimension)
      made = made.against(columns_at(dimension));
    for (const placed_file& mask : masks_)
      made = made.masked(mask.pick(mask.file->chosen, channel));
    if (!weights_.empty()) made = with_weights(made);
    if (offsets_) made = made.segmented(*offsets_);
    if (given_.rows) made = made.in_rows(*given_.rows);
    return given_.sorted ? made.sorted() : made;
  }

 private:
  dataset with_weights(const dataset& samples) const {
    std::vector<columns> weights;
    weights.reserve(weights_.size());
    for (const placed_file& each : weights_) weights.push_back(each.pick(each.file->chosen, {}));
    weight_options weighting{given_.statistics, given_.accumulation};
    weighting.statistics.push_back(statistic::sum);
    if ((given_.accumulation == accumulation::fixed_point) == given_.steps.empty())
      throw argument_error("--accumulation fixed_point and --step need each other");
    for (const std::string& word : given_.steps)
      weighting.steps.push_back({number_from("--step", word).to_double()});
    return detail::weighted_by_channel(samples, weights, weighting);
  }

  const inputs& data_;
  const options& given_;
  std::vector<placed_file> samples_, weights_, masks_;
  std::optional<view> offsets_;
};

}  // namespace

view place(const files::array& values, const runtime* device) {
  if (device != nullptr) return upload(*device, values.type, values.size(), values.bytes.data());
  return host_view(values.type, values.size(), values.size() == 0 ? nullptr : values.bytes.data());
}

dataset make_dataset(const inputs& data, const options& given) {
  return dataset_maker(data, given, nullptr).make();
}

std::vector<dataset> make_channels(const inputs& data, const options& given,
                                   const runtime* device) {
  const dataset_maker maker(data, given, device);
  if (data.channels() == 1) return {maker.make()};
  std::vector<dataset> each;
  while (each.size() < data.channels()) each.push_back(maker.make(each.size()));
  return each;
}

}  // namespace histocl::cli
