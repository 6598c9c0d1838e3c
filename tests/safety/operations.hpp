#pragma once

// One call of each operation, with what it must give, for tests that vary the world around them.

#include <functional>

#include "support/binning.hpp"

struct operation {
  std::string name;
  counts expected;
  std::function<counts(const hc::runtime&, cl_command_queue, const hc::view& samples,
                       const hc::call_options&)>
      run;
};

/// Whole numbers from 0 to 4999, so that floats add them exactly.
inline const std::vector<float>& operand() {
  static const std::vector<float> values = [] {
    const std::vector<int> whole = random_integers<int>(3000, 5000);
    return std::vector<float>(whole.begin(), whole.end());
  }();
  return values;
}

template <class Values>
counts as_counts(const Values& values) {
  counts result;
  for (const hc::number each : values)
    result.push_back(static_cast<std::uint64_t>(each.to_double()));
  return result;
}

inline std::vector<operation> every_operation() {
  using hc::call_options, hc::runtime, hc::view;
  const reference::axis coarse{7, -0.1, 5000.7};
  const reference::axis fine{5000, 0, 5000};
  const sample_set samples = sample_set::of(operand());
  const reference::grouping groups = samples.group(coarse);
  const std::vector<std::int64_t> slots = reference::slots(samples.values, coarse, false);
  counts sums(7);
  for (std::size_t i = 0; i < slots.size(); ++i)
    sums[slots[i]] += static_cast<std::uint64_t>(operand()[i]);
  counts running = as_counts(operand());
  std::partial_sum(running.begin(), running.end(), running.begin());
  counts ascending = as_counts(operand());
  std::ranges::sort(ascending);
  counts distinct = ascending;
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());

  return {
      {"histogram", groups.counts,
       [=](const runtime& owner, auto queue, const view& x, const call_options& options) {
         return hc::histogram(owner, x, to_axis(coarse), queue, options).counts;
       }},
      {"weights", sums,
       [=](const runtime& owner, auto queue, const view& x, const call_options& options) {
         return as_counts(
             hc::histogram(owner, hc::dataset(x).weighted(x), to_axis(coarse), queue, options)
                 .weights[0][hc::statistic::sum]);
       }},
      {"stream", groups.counts,
       [=](const runtime& owner, auto queue, const view&, call_options options) {
         const std::vector<float> freed_on_return(operand().begin(), operand().end());
         options.chunk_bytes = 5000;
         return hc::histogram(owner, hc::host_view(freed_on_return), to_axis(coarse), queue,
                              options)
             .counts;
       }},
      {"group", samples.group(fine).items,
       [=](const runtime& owner, auto queue, const view& x, const call_options& options) {
         return hc::group(owner, x, to_axis(fine), queue, options).items;
       }},
      {"digitize", as_counts(slots),
       [=](const runtime& owner, auto queue, const view& x, const call_options& options) {
         return as_counts(hc::digitize(owner, x, to_axis(coarse), queue, options));
       }},
      {"count_if",
       {static_cast<std::uint64_t>(
           std::ranges::count_if(operand(), [](float x) { return x > 1234.5F; }))},
       [](const runtime& owner, auto queue, const view& x, const call_options& options) {
         return counts{hc::count_if(owner, x, compute::_1 > 1234.5F, queue, options)};
       }},
      {"find_range",
       as_counts(std::array{std::ranges::min(operand()), std::ranges::max(operand())}),
       [](const runtime& owner, auto queue, const view& x, const call_options& options) {
         const hc::bounds found = hc::find_range(owner, x, queue, options).front().value();
         return as_counts(std::array{found.minimum, found.maximum});
       }},
      {"scan", running,
       [](const runtime& owner, auto queue, const view& x, const call_options& options) {
         const view output = hc::allocate(owner, x.type(), x.size());
         hc::scan(owner, x, output, hc::inclusive(), queue, options);
         return as_counts(hc::download<float>(output, queue));
       }},
      {"boxes", groups.items,
       [=](const runtime& owner, auto queue, const view& x, const call_options& options) {
         return hc::group(owner, hc::boxes(x, x), to_axis(coarse), queue, options).items;
       }},
      {"sort", ascending,
       [](const runtime& owner, auto queue, const view& x, const call_options& options) {
         const view output = hc::allocate(owner, x.type(), x.size());
         hc::sort(owner, hc::dataset(x).carrying(x), output, hc::direction::ascending, queue,
                  options);
         return as_counts(hc::download<float>(output, queue));
       }},
      {"quantiles",
       {ascending[1234]},
       [](const runtime& owner, auto queue, const view& x, const call_options& options) {
         return as_counts(hc::find_quantiles(owner, x, hc::at_ranks({1234}), queue, options).lower);
       }},
      {"sparse", distinct,
       [](const runtime& owner, auto queue, const view& x, const call_options& options) {
         return as_counts(hc::sparse_histogram(owner, x, {}, queue, options).keys);
       }},
      {"reduce", sums,
       [=](const runtime& owner, auto queue, const view& x, const call_options& options) {
         const view output = hc::allocate(owner, x.type(), 7);
         hc::reduce(owner, x, {hc::upload(owner, groups.offsets), hc::upload(owner, groups.items)},
                    output, hc::sums(), queue, options);
         return as_counts(hc::download<float>(output, queue));
       }}};
}

inline void check_every_operation(const hc::runtime& runtime, cl_command_queue queue) {
  const hc::view samples = hc::upload(runtime, operand());
  for (const operation& each : every_operation()) {
    CAPTURE(each.name);
    CHECK_SAME(each.run(runtime, queue, samples, {}), each.expected);
  }
}

/// In order, on a device that has no other kind.
inline compute::command_queue out_of_order_queue(const on_device& test) {
  return {test.context, test.device,
          test.device.get_info<cl_command_queue_properties>(CL_DEVICE_QUEUE_PROPERTIES) &
              CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE};
}
