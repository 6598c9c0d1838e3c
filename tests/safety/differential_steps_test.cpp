// Boxes, sorts, quantiles, sparse keys, categories and tiles, on random cases.

#include "differential.hpp"
#include "support/boxes.hpp"
#include "support/ordering.hpp"

namespace {

sample_set shuffled(const sample_set& samples, std::size_t size, lottery& draw) {
  std::vector<std::size_t> picks(size);
  // Neighbours are often alike, which makes small boxes.
  for (std::size_t i = 0; i < size; ++i)
    picks[i] = (i + (draw.chance(9) ? draw.below(size) : draw.below(3))) %
               std::max<std::size_t>(samples.values.size(), 1);
  if (samples.values.empty())
    return {samples.type, {}, std::vector<std::byte>(size * hc::size_of(samples.type))};
  return random_shape::picked(samples, picks);
}

hc::view upload_all(const on_device& test, const sample_set& samples) {
  return hc::upload(test.runtime, samples.type, samples.bytes.size() / hc::size_of(samples.type),
                    samples.bytes.data());
}

struct random_boxes {
  std::vector<reference::box_column> columns;
  std::vector<hc::axis> axes;
  std::optional<hc::dataset> data;

  random_boxes(const on_device& test, random_shape& shape, const random_case& drawn,
               std::size_t dimensions, hc::box_ends ends) {
    const std::size_t size = drawn.input.size();
    std::vector<hc::input> lows, highs;
    while (columns.size() < dimensions) {
      columns.push_back({drawn.bins,
                         columns.empty() ? drawn.samples : shuffled(drawn.samples, size, shape),
                         shuffled(drawn.samples, size, shape)});
      axes.push_back(shape.axis_of(drawn));
      lows.push_back(lows.empty() ? drawn.input : upload_all(test, columns.back().lows));
      highs.emplace_back(upload_all(test, columns.back().highs));
    }
    data = hc::boxes(lows, highs, ends);
    if (shape.has_segments()) data = data->segmented(test.upload(drawn.offsets));
  }
};

case_check boxes_check(const on_device& test, random_shape& shape, const random_case& example,
                       const hc::policy& policy) {
  const std::size_t dimensions = shape.max_bins() == 5 ? 1 + shape.below(3) : 1;
  const hc::box_ends ends = shape.one_of({hc::box_ends::closed, hc::box_ends::half_open});
  const random_boxes planned(test, shape, example, dimensions, ends);
  const std::size_t max_bins = dimensions == 1 ? shape.max_bins() : std::size_t{7} * 7 * 7,
                    room = 8 * shape.max_items();
  const auto counting = std::make_shared<hc::histogram_plan>(
      test.runtime, *planned.data, planned.axes,
      hc::histogram_options{shape.max_items(), max_bins, random_shape::max_segments,
                            hc::scalar_type::uint64, policy});
  return with_guarded_scratch(
      test,
      hc::plan_grouping(test.runtime, *planned.data, planned.axes,
                        {.max_items = shape.max_items(),
                         .max_bins = max_bins,
                         .max_segments = random_shape::max_segments,
                         .policy = policy,
                         .scratch = hc::scratch_owner::caller,
                         .max_entries = room}),
      [=, &test, &shape](hc::grouping_plan& plan, const random_case& drawn) {
        const random_boxes given(test, shape, drawn, dimensions, ends);
        const reference::grouping expected =
            reference::group_boxes(given.columns, ends, drawn.offsets);
        const guarded sums(test, hc::scalar_type::uint64, expected.counts.size());
        counting->rebind(given.axes);
        counting->enqueue(test.queue, *given.data, {sums.view()});
        sums.check(expected.counts);

        const guarded offsets(test, hc::scalar_type::uint32, expected.offsets.size());
        const guarded items(test, hc::scalar_type::uint32, room),
            needed(test, hc::scalar_type::uint64, 1);
        plan.rebind(given.axes);
        plan.enqueue(test.queue, *given.data,
                     {.offsets = offsets.view(), .items = items.view(), .needed = needed.view()});
        needed.check({expected.items.size()});
        if (expected.items.size() > room) return items.check_guards();
        offsets.check(expected.offsets);
        items.check(expected.items);
      });
}

/// Runs of kept and of masked items, of any length.
std::vector<std::uint8_t> random_mask(std::size_t size, lottery& draw) {
  std::vector<std::uint8_t> mask;
  for (std::uint8_t value = draw.chance(2) ? 7 : 0; mask.size() < size; value ^= 7)
    mask.insert(mask.end(), 1 + draw.below(draw.chance(200) ? size : 3), value);
  mask.resize(size);
  return mask;
}

case_check sort_check(const on_device& test, random_shape& shape, const random_case& example,
                      const hc::policy& policy) {
  const hc::direction way = shape.one_of({hc::direction::ascending, hc::direction::descending});
  const bool has_mask = shape.chance(2);
  const auto masked = [=, &test, &shape](const hc::dataset& data) {
    const auto mask = random_mask(has_mask ? data.size() : 0, shape);
    return std::pair(has_mask ? data.masked(test.upload(mask)) : data, mask);
  };
  return with_guarded_scratch(
      test,
      hc::plan_sort(
          test.runtime, masked(example.data).first,
          {shape.max_items(), random_shape::max_segments, way, policy, hc::scratch_owner::caller}),
      [=, &test](hc::sort_plan& plan, const random_case& drawn) {
        const auto [data, mask] = masked(drawn.data);
        check_sort(test, plan, data, drawn.samples.values, drawn.offsets, way, mask);
      });
}

/// The values are a function of the item's number, and the operator does not commute.
case_check segment_scan_check(const on_device& test, random_shape& shape,
                              const random_case& example, const hc::policy& policy) {
  const bool is_exclusive = shape.chance(2);
  const hc::scalar_type type =
      shape.one_of({hc::scalar_type::uint16, hc::scalar_type::uint32, hc::scalar_type::uint64});
  const bool has_mask = shape.chance(2);
  const auto values_of = [=, &test](const random_case& drawn,
                                    const std::vector<std::uint8_t>& mask) {
    const hc::dataset values(hc::expression("i % 7 == 0 ? i % 999 : 0"), type, mask.size());
    return (has_mask ? values.masked(test.upload(mask)) : values)
        .segmented(test.upload(drawn.offsets));
  };
  const char* const last_set = "b != 0 ? b : a";
  return with_guarded_scratch(
      test,
      hc::plan_scan(
          test.runtime, values_of(example, random_mask(example.samples.values.size(), shape)),
          is_exclusive ? hc::exclusive(5, last_set) : hc::inclusive(last_set),
          {shape.max_items(), type, policy, hc::scratch_owner::caller, random_shape::max_segments}),
      [=, &test, &shape](hc::scan_plan& plan, const random_case& drawn) {
        const auto mask = random_mask(drawn.samples.values.size(), shape);
        const guarded output(test, type, mask.size());
        counts expected(drawn.offsets.front(), output.untouched());
        for (std::size_t s = 0; s + 1 < drawn.offsets.size(); ++s) {
          std::uint64_t before = is_exclusive ? 5 : 0;
          for (std::size_t i = drawn.offsets[s]; i < drawn.offsets[s + 1]; ++i) {
            const bool is_kept = !has_mask || mask[i] != 0;
            const std::uint64_t through = is_kept && i % 7 == 0 && i % 999 != 0 ? i % 999 : before;
            expected.push_back(!is_kept ? output.untouched() : is_exclusive ? before : through);
            before = through;
          }
        }
        plan.enqueue(test.queue, values_of(drawn, mask), {output.view()});
        output.check(expected);
      });
}

case_check quantile_check(const on_device& test, random_shape& shape, const random_case& example,
                          hc::policy policy) {
  // Wide digits make far too many counters for a simulator.
  if (shape.max_items() < 1000)
    policy.set("quantile.digit_bits", 3 + static_cast<long long>(shape.below(3)));
  const auto number = shape.one_of<std::size_t>({1, 2, shape.max_items() < 1000 ? 3U : 9U});
  return with_guarded_scratch(
      test,
      hc::plan_quantiles(
          test.runtime, example.data, hc::at_shares(std::vector<double>(number)),
          {shape.max_items(), random_shape::max_segments, {}, policy, hc::scratch_owner::caller}),
      [=, &test, &shape](hc::quantile_plan& plan, const random_case& drawn) {
        std::vector<double> shares(number);
        const auto parts = shape.one_of<std::size_t>({2, 10, 100, 999983});
        for (double& each : shares)
          each = static_cast<double>(shape.below(parts + 1)) / static_cast<double>(parts);
        const std::size_t segments = drawn.offsets.size() - 1;
        const guarded lower(test, shape.type(), segments * number),
            upper(test, shape.type(), segments * number);
        const guarded sizes(test, hc::scalar_type::uint64, segments);
        plan.rebind(hc::at_shares(shares));
        plan.enqueue(test.queue, drawn.data, {lower.view(), upper.view(), sizes.view()});
        check_quantiles({hc::detail::download_numbers(lower.view(), test.queue),
                         hc::detail::download_numbers(upper.view(), test.queue),
                         test.integers(sizes.view()),
                         {}},
                        drawn.samples, drawn.offsets, shares);
        for (const guarded& each : {lower, upper, sizes}) each.check_guards();
      });
}

case_check sparse_check(const on_device& test, random_shape& shape, const random_case& example,
                        hc::policy policy) {
  policy.set("sparse.buckets", shape.one_of({"1", "2", "64", "2048"}));
  const bool has_axis = shape.chance(2);
  const std::size_t room = shape.max_items() / shape.one_of({1, 6});
  const auto axes_of = [=, &shape](const random_case& drawn) {
    return std::vector(has_axis ? 1 : 0, shape.axis_of(drawn));
  };
  return with_guarded_scratch(
      test,
      hc::plan_sparse(test.runtime, example.data, axes_of(example),
                      {shape.max_items(), random_shape::max_segments, room, true, policy,
                       hc::scratch_owner::caller}),
      [=, &test, &shape](hc::sparse_plan& plan, const random_case& drawn) {
        std::vector<std::optional<real>> given(drawn.samples.values.begin(),
                                               drawn.samples.values.end());
        const auto slots =
            reference::slots(drawn.samples.values, drawn.bins, hc::is_integer(shape.type()));
        for (std::size_t i = 0; has_axis && i < given.size(); ++i)
          given[i] = slots[i] == reference::dropped ? std::nullopt : std::optional<real>(slots[i]);
        const distinct_keys expected(given, drawn.offsets);
        using enum hc::scalar_type;
        const guarded keys(test, has_axis ? uint64 : shape.type(), room), sizes(test, uint32, room),
            status(test, uint32, 1);
        const guarded offsets(test, uint32, drawn.offsets.size()),
            bins(test, int32, drawn.data.size());
        plan.rebind(axes_of(drawn));
        plan.enqueue(test.queue, drawn.data,
                     {keys.view(), sizes.view(), offsets.view(), status.view(), bins.view()});
        for (const guarded& each : {keys, sizes, offsets, bins}) each.check_guards();
        status.check({expected.keys.size() > room ? hc::status::container_full : 0});
        if (expected.keys.size() > room) return;
        offsets.check(expected.offsets);
        sizes.check(expected.sizes);
        bins.check({expected.places.begin(), expected.places.end()});
        CHECK_SAME(spelled(hc::detail::download_numbers(keys.view().slice(0, expected.keys.size()),
                                                        test.queue)),
                   spelled(expected.keys));
      });
}

case_check category_check(const on_device& test, random_shape& shape, const random_case& example,
                          const hc::policy& policy) {
  const hc::axis_options options{.outside = shape.one_of({hc::outside::drop, hc::outside::flow})};
  return with_guarded_scratch(
      test,
      hc::plan_histogram(test.runtime, example.data, hc::category({0}, options),
                         {shape.max_items(), 71, random_shape::max_segments,
                          hc::scalar_type::uint32, policy, hc::scratch_owner::caller}),
      [=, &test, &shape](hc::histogram_plan& plan, random_case drawn) {
        std::vector<real> values = {0};
        for (std::size_t tries = shape.up_to(70); tries > 0 && !drawn.samples.values.empty();
             --tries) {
          const real value =
              std::floor(drawn.samples.values[shape.below(drawn.samples.values.size())]) +
              (shape.chance(5) ? 1 : 0);
          if (std::fabs(value) < 0x1p63L && std::ranges::count(values, value) == 0)
            values.push_back(value);
        }
        std::vector<hc::number> numbers(values.size());
        std::ranges::transform(values, numbers.begin(), to_number);
        const hc::axis bins = hc::category(numbers, options);
        for (real& x : drawn.samples.values)
          x = static_cast<real>(std::ranges::find(values, x) - values.begin());
        drawn.bins = {static_cast<std::int64_t>(bins.extent()), 0,
                      static_cast<real>(bins.extent())};
        const counts expected = drawn.group().counts;
        const guarded output(test, hc::scalar_type::uint32, expected.size());
        plan.rebind(bins);
        plan.enqueue(test.queue, drawn.data, {output.view()});
        output.check(expected);
      });
}

case_check tiles_check(const on_device& test, random_shape& shape, const random_case& example,
                       const hc::policy& policy) {
  const hc::dataset pixel = hc::image(hc::allocate(test.runtime, shape.type(), 1), {1, 1});
  return with_guarded_scratch(
      test,
      hc::plan_histogram(test.runtime, pixel.in_tiles(1, 1), shape.axis_of(example),
                         {4 * shape.max_items(), shape.max_bins(), 49, hc::scalar_type::uint32,
                          policy, hc::scratch_owner::caller}),
      [&](hc::histogram_plan& plan, const random_case& drawn) {
        const std::size_t size = drawn.samples.values.size();
        if (size == 0) return;
        const std::size_t pitch = 1 + shape.up_to(size - 1), height = size / pitch,
                          width = pitch - shape.below(2) * shape.up_to(pitch - 1);
        const std::size_t across = (width + 6) / 7 + shape.up_to(width),
                          down = (height + 6) / 7 + shape.up_to(height);
        const std::size_t columns = (width + across - 1) / across, extent = drawn.bins.extent();
        const auto slots =
            reference::slots(drawn.samples.values, drawn.bins, hc::is_integer(shape.type()));
        counts expected(columns * ((height + down - 1) / down) * extent);
        for (std::size_t y = 0; y < height; ++y) {
          for (std::size_t x = 0; x < width; ++x) {
            if (slots[y * pitch + x] != reference::dropped)
              ++expected[(y / down * columns + x / across) * extent + slots[y * pitch + x]];
          }
        }
        const hc::dataset pixels = hc::image(drawn.samples.upload(test.runtime),
                                             {width, height, 1, pitch * hc::size_of(shape.type())});
        const guarded output(test, hc::scalar_type::uint32, expected.size());
        CAPTURE(width, height, across, down);
        plan.rebind(shape.axis_of(drawn));
        plan.enqueue(test.queue, pixels.in_tiles(across, down), {output.view()});
        output.check(expected);
      });
}

}  // namespace

TEST_CASE_METHOD(on_device, "random cases of the further steps match the reference",
                 "[differential][steps]") {
  using maker = std::function<case_check(const on_device&, random_shape&, const random_case&,
                                         const hc::policy&)>;
  const std::vector<maker> makers = {boxes_check,    sort_check,   segment_scan_check,
                                     quantile_check, sparse_check, category_check,
                                     tiles_check};
  run_seeds(
      *this, 14, [](unsigned) { return true; },
      [&](std::size_t seed, random_shape& shape, const random_case& example, hc::policy& policy) {
        // Of the seeds that run by default, each step has both shapes of kernel.
        for (const char* stage : {"count_if", "scan", "reduce", "sort"})
          policy.set(hc::detail::concat(stage, ".strategy"),
                     seed / makers.size() % 2 == 1 ? "work_group" : "per_core");
        return makers[seed % makers.size()](*this, shape, example, policy);
      },
      // A box may be in every bin, and the reference lists them all.
      [&](unsigned seed) { return seed % makers.size() == 0; });
}
