#include <tune/reference.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

namespace histocl::tune {
namespace {

/// How often sample `index` of the period comes up among `items`.
std::size_t repeats_of(std::size_t index, std::size_t period, std::size_t items) {
  return items / period + (index < items % period ? 1 : 0);
}

/// For one period. A dropped sample gets `input.bins`.
std::vector<std::uint32_t> bins_of(const sample_set& samples, const trial& input) {
  const std::vector<number> edges = samples.axis_of(input.bins).edges(samples.type);
  std::vector<double> rounded(edges.size());
  std::ranges::transform(edges, rounded.begin(), &number::to_double);
  const auto last = static_cast<double>(input.bins - 1);
  const double scale = static_cast<double>(input.bins) / (rounded.back() - rounded.front());

  const auto bin_of = [&](auto sample) -> std::size_t {
    // Rounding keeps order, so only a tie needs an exact comparison.
    const auto x = static_cast<double>(detail::widest(sample));
    const double position = (x - rounded.front()) * scale;
    const auto guess = static_cast<std::size_t>(position > 0 ? std::min(position, last) : 0);
    if (x >= rounded[guess] && x < rounded[guess + 1] &&
        (x > rounded[guess] || number(sample) >= edges[guess])) {
      return guess;
    }
    const number exact = sample;
    if (!(exact >= edges.front() && exact <= edges.back())) return input.bins;
    return std::upper_bound(edges.begin(), edges.end() - 1, exact) - edges.begin() - 1;
  };
  std::vector<std::uint32_t> bins(std::min(samples.period(), input.items));
  visit_type(samples.type, [&]<class T>(T) {
    for (std::size_t i = 0; i < bins.size(); ++i)
      bins[i] = static_cast<std::uint32_t>(bin_of(samples.at<T>(i)));
  });
  return bins;
}

std::vector<fingerprint> true_histogram(const sample_set& samples, const trial& input) {
  const std::vector<std::uint32_t> bins = bins_of(samples, input);
  std::vector<std::uint64_t> counts(input.bins + 1);
  for (std::size_t i = 0; i < bins.size(); ++i)
    counts[bins[i]] += repeats_of(i, bins.size(), input.items);
  fingerprint result;
  for (std::size_t bin = 0; bin < input.bins; ++bin) result.append(counts[bin]);
  return {result};
}

/// Generated floats have so few digits that doubles add them exactly, in any order.
std::vector<fingerprint> true_two_columns(operation kind, const sample_set& samples,
                                          const trial& input) {
  const bool is_joint = kind == operation::joint;
  const std::size_t period = samples.period(), side = side_of(kind, input.bins);
  const std::vector<std::uint32_t> bins =
      bins_of(samples, {input.samples, side, period, input.role});
  std::vector<std::uint64_t> counts(is_joint ? side * side : side);
  std::vector<double> sums(is_joint ? 0 : side);
  for (std::size_t i = 0; i < std::min(period, input.items); ++i) {
    const std::size_t second = (i + second_column(input.items)) % period;
    const std::size_t repeats = repeats_of(i, period, input.items);
    counts.at(is_joint ? bins[i] * side + bins[second] : bins[i]) += repeats;
    if (is_joint) continue;
    const double weight = samples.type == scalar_type::float64 ? samples.at<double>(second)
                                                               : samples.at<float>(second);
    sums[bins[i]] += static_cast<double>(repeats) * weight;
  }
  std::vector<fingerprint> results(is_joint ? 1 : 2);
  for (const std::uint64_t count : counts) results.front().append(count);
  for (const double sum : sums) results.back().append(std::bit_cast<std::uint64_t>(sum));
  return results;
}

/// Each item's bin among those of all axes and segments, for as many items as it takes to repeat.
struct binned_items {
  std::vector<std::uint32_t> bins;
  std::size_t bin_count;
};

binned_items binned_for(operation kind, const sample_set& samples, const trial& input) {
  if (kind != operation::segmented && kind != operation::cell)
    return {bins_of(samples, input), input.bins};
  const std::size_t period = samples.period(), side = side_of(kind, input.bins);
  const std::vector<std::uint32_t> own =
      bins_of(samples, {input.samples, side, period, input.role});
  const std::size_t length = segment_length(side);
  const bool is_cell = kind == operation::cell;
  binned_items all{std::vector<std::uint32_t>(input.items),
                   side * (is_cell ? side * side : detail::divide_up(input.items, length))};
  for (std::size_t i = 0; i < input.items; ++i) {
    const auto at = [&](std::size_t k) { return own[(i * dimensions_of(kind) + k) % period]; };
    all.bins[i] = static_cast<std::uint32_t>(is_cell ? (at(0) * side + at(1)) * side + at(2)
                                                     : i / length * side + at(0));
  }
  return all;
}

std::vector<fingerprint> true_grouping(operation kind, const sample_set& samples,
                                       const trial& input) {
  const binned_items binned = binned_for(kind, samples, input);
  const std::vector<std::uint32_t>& bins = binned.bins;
  std::vector<std::uint32_t> starts(binned.bin_count + 2);
  for (const std::uint32_t bin : bins) ++starts[bin + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> next = starts;
  std::vector<std::uint32_t> lists(bins.size());
  for (std::uint32_t i = 0; i < bins.size(); ++i) lists[next[bins[i]]++] = i;

  const std::size_t width = record_width(kind);
  std::vector<fingerprint> results(width > 0 ? 3 : 2);
  fingerprint &offsets = results[0], &items = results[1];
  const auto list = [&](std::size_t item) {
    items.append(item);
    for (std::size_t k = 0; k < width; ++k)
      results[2].append(samples.bits_at((item * width + k) % samples.period()));
  };
  offsets.append(0);
  for (std::size_t bin = 0; bin < binned.bin_count; ++bin) {
    for (std::size_t first = 0; first < input.items; first += bins.size()) {
      for (std::size_t k = starts[bin]; k < starts[bin + 1] && first + lists[k] < input.items; ++k)
        list(first + lists[k]);
    }
    offsets.append(items.size);
  }
  return results;
}

std::vector<fingerprint> true_scan(const sample_set& samples, const trial& input) {
  fingerprint sums;
  visit_type(bits_type(samples.type), [&]<class T>(T) {
    if constexpr (std::is_unsigned_v<T>) {
      std::common_type_t<T, std::uint32_t> sum = 0;
      for (std::size_t first = 0; first < input.items; first += samples.period()) {
        const std::size_t size = std::min(samples.period(), input.items - first);
        for (std::size_t i = 0; i < size; ++i) {
          sums.append(sum);
          sum += samples.at<T>(i);
        }
      }
    }
  });
  return {sums};
}

std::vector<fingerprint> true_count(const sample_set& samples, const trial& input) {
  const std::size_t period = std::min(samples.period(), input.items);
  const float threshold = samples.threshold();
  std::uint64_t count = 0;
  visit_type(samples.type, [&]<class T>(T) {
    // As OpenCL C compares a sample with a float.
    using compared = std::conditional_t<std::is_same_v<T, double>, double, float>;
    for (std::size_t i = 0; i < period; ++i) {
      if (static_cast<compared>(detail::widest(samples.at<T>(i))) > threshold)
        count += repeats_of(i, period, input.items);
    }
  });
  fingerprint result;
  result.append(count);
  return {result};
}

}  // namespace

std::vector<fingerprint> reference_of(operation kind, const sample_set& samples,
                                      const trial& input) {
  if (has_two_columns(kind)) return true_two_columns(kind, samples, input);
  if (kind == operation::histogram) return true_histogram(samples, input);
  if (is_grouping(kind)) return true_grouping(kind, samples, input);
  return kind == operation::scan ? true_scan(samples, input) : true_count(samples, input);
}

}  // namespace histocl::tune
