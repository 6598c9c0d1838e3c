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
  const std::size_t period = samples.period(),
                    side = is_joint ? joint_side(input.bins) : input.bins;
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

std::vector<fingerprint> true_grouping(const sample_set& samples, const trial& input) {
  const std::vector<std::uint32_t> bins = bins_of(samples, input);
  std::vector<std::uint32_t> starts(input.bins + 2);
  for (const std::uint32_t bin : bins) ++starts[bin + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> next = starts;
  std::vector<std::uint32_t> lists(bins.size());
  for (std::uint32_t i = 0; i < bins.size(); ++i) lists[next[bins[i]]++] = i;

  fingerprint offsets;
  fingerprint items;
  offsets.append(0);
  for (std::size_t bin = 0; bin < input.bins; ++bin) {
    for (std::size_t first = 0; first < input.items; first += bins.size()) {
      for (std::size_t k = starts[bin]; k < starts[bin + 1] && first + lists[k] < input.items; ++k)
        items.append(first + lists[k]);
    }
    offsets.append(items.size);
  }
  return {offsets, items};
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
  if (kind == operation::grouping) return true_grouping(samples, input);
  return kind == operation::scan ? true_scan(samples, input) : true_count(samples, input);
}

}  // namespace histocl::tune
