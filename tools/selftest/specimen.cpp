#include <selftest/specimen.hpp>

#include <cmath>
#include <utility>

#include <common/distributions.hpp>

namespace histocl::selftest {
namespace {

constexpr std::size_t row_count = 7;

std::size_t whole_sample(const specimen& in, std::size_t item) {
  return static_cast<std::size_t>(in.samples[item]);
}

dataset plain_samples(const specimen& in) { return in.device_samples; }

}  // namespace

specimen::specimen(runtime given_owner, cl_command_queue given_queue, std::size_t items)
    : owner(std::move(given_owner)), queue(given_queue) {
  for (std::size_t item = 0; item < items / row_count * row_count; ++item) {
    const std::uint64_t bits = tools::mixed(item);
    const bool is_hot = bits >> 63 != 0;
    samples.push_back(static_cast<float>(is_hot ? 123'000 : bits % (1 << 20)));
    weights.push_back(static_cast<float>(bits >> 20 & 0xffff) - 20'000);
    bytes.push_back(static_cast<std::uint8_t>(is_hot ? 7 : bits >> 40));
  }
  device_samples = upload(owner, samples);
  device_weights = upload(owner, weights);
  device_bytes = upload(owner, bytes);
}

binning evenly(std::size_t bins) {
  return {bins,
          [=](const specimen& in, std::size_t item) {
            return whole_sample(in, item) / (last_edge / bins);
          },
          plain_samples,
          {regular(bins, 0, last_edge)}};
}

binning by_squares() {
  std::vector<double> edges(1001);
  for (std::size_t k = 0; k < edges.size(); ++k) edges[k] = static_cast<double>(k * k);
  return {1000,
          [](const specimen& in, std::size_t item) {
            return static_cast<std::size_t>(std::sqrt(whole_sample(in, item)));
          },
          plain_samples,
          {variable(edges)}};
}

binning by_byte() {
  return {256,
          [](const specimen& in, std::size_t item) { return in.bytes[item]; },
          [](const specimen& in) { return dataset(in.device_bytes); },
          {integer(0, 256)}};
}

binning by_sample_and_byte() {
  return {100 * std::size_t{256},
          [](const specimen& in, std::size_t item) {
            return whole_sample(in, item) / 10'000 * 256 + in.bytes[item];
          },
          [](const specimen& in) {
            return points({in.device_samples, in.device_bytes});
          },
          {regular(100, 0, last_edge), integer(0, 256)}};
}

binning by_masked_rows() {
  const auto bin_of = [](const specimen& in, std::size_t item) {
    const std::size_t bin = whole_sample(in, item) / 10'000;
    const std::size_t row =
        in.bytes[item] != 0 && bin < 100 ? item / (in.samples.size() / row_count) : row_count;
    return 100 * row + bin;
  };
  return {100 * row_count,
          bin_of,
          [](const specimen& in) {
            return plain_samples(in).masked(in.device_bytes).in_rows(row_count);
          },
          {regular(100, 0, last_edge)}};
}

binning from_host(binning rule) {
  rule.data = [](const specimen& in) { return dataset(host_view(in.samples)); };
  return rule;
}

numbers true_sums(const specimen& in, const binning& rule) {
  return fold_bins(in, rule, [&](double sum, std::size_t item) { return sum + in.weights[item]; });
}

grouping_result true_groups(const specimen& in, const binning& rule) {
  grouping_result lists;
  lists.offsets = {0};
  for (const double count : fold_bins(in, rule, [](double sum, std::size_t) { return sum + 1; }))
    lists.offsets.push_back(lists.offsets.back() + static_cast<std::uint64_t>(count));
  lists.items.resize(lists.offsets.back());
  std::vector<std::uint64_t> next = lists.offsets;
  for (std::size_t item = 0; item < in.samples.size(); ++item) {
    const std::size_t bin = rule.bin_of(in, item);
    if (bin < rule.bins) lists.items[next[bin]++] = item;
  }
  return lists;
}

}  // namespace histocl::selftest
