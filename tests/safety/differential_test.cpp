// Histograms, groupings and what they are made of, on random cases.

#include "differential.hpp"
#include "support/expected.hpp"

namespace {

case_check histogram_check(const on_device& test, random_shape& shape, const random_case& example,
                           const hc::policy& policy) {
  const hc::scalar_type type = shape.one_of({hc::scalar_type::uint32, hc::scalar_type::uint64});
  return with_guarded_scratch(
      test,
      hc::plan_histogram(test.runtime, example.data, shape.axis_of(example),
                         {shape.max_items(), shape.max_bins(), random_shape::max_segments, type,
                          policy, hc::scratch_owner::caller}),
      [&, type](hc::histogram_plan& plan, const random_case& drawn) {
        counts expected = drawn.group().counts;
        const guarded output(test, type, expected.size());
        plan.rebind(shape.axis_of(drawn));
        plan.enqueue(test.queue, drawn.data, {output.view()});
        if (shape.chance(4)) {
          plan.accumulate(test.queue, drawn.data, {output.view()});
          for (std::uint64_t& each : expected) each *= 2;
        }
        output.check(expected);
      });
}

case_check grouping_check(const on_device& test, random_shape& shape, const random_case& example,
                          const hc::policy& policy) {
  const hc::scalar_type type = shape.one_of({hc::scalar_type::uint32, hc::scalar_type::uint64});
  const hc::order order = shape.one_of({hc::order::stable, hc::order::any});
  return with_guarded_scratch(test,
                              hc::plan_grouping(test.runtime, example.data, shape.axis_of(example),
                                                {.max_items = shape.max_items(),
                                                 .max_bins = shape.max_bins(),
                                                 .max_segments = random_shape::max_segments,
                                                 .item_type = type,
                                                 .policy = policy,
                                                 .scratch = hc::scratch_owner::caller,
                                                 .order = order}),
                              [&, type, order](hc::grouping_plan& plan, const random_case& drawn) {
                                plan.rebind(shape.axis_of(drawn));
                                check_groups(test, plan, drawn.data, drawn.group(), order, type);
                              });
}

case_check digitize_check(const on_device& test, random_shape& shape, const random_case& example,
                          const hc::policy& policy) {
  return with_guarded_scratch(test,
                              hc::plan_digitize(test.runtime, example.data, shape.axis_of(example),
                                                {shape.max_items(), shape.max_bins(), policy}),
                              [&](hc::digitize_plan& plan, const random_case& drawn) {
                                const guarded bins(test, hc::scalar_type::int32, drawn.data.size());
                                const std::vector<std::int64_t> expected = drawn.slots();
                                plan.rebind(shape.axis_of(drawn));
                                plan.enqueue(test.queue, drawn.data, {bins.view()});
                                bins.check({expected.begin(), expected.end()});
                              });
}

case_check count_check(const on_device& test, random_shape& shape, const random_case& example,
                       const hc::policy& policy) {
  return with_guarded_scratch(
      test,
      hc::plan_count_if(test.runtime, example.data, hc::equals(0, shape.type()),
                        {shape.max_items(), policy}),
      [&](hc::count_if_plan& plan, const random_case& drawn) {
        const std::vector<real>& values = drawn.samples.values;
        const real value =
            values.empty() || std::isnan(values.back()) ? drawn.bins.lo : values.back();
        const guarded count(test, hc::scalar_type::uint64, 1);
        plan.rebind(hc::equals(to_number(value), shape.type()));
        plan.enqueue(test.queue, drawn.data, {count.view()});
        count.check({static_cast<std::uint64_t>(std::ranges::count(values, value))});
      });
}

case_check scan_check(const on_device& test, random_shape& shape, const random_case& example,
                      const hc::policy& policy) {
  if (!hc::is_integer(shape.type())) return histogram_check(test, shape, example, policy);
  const bool is_exclusive = shape.chance(2);
  const bool is_wide = hc::size_of(shape.type()) == 8 || shape.chance(2);
  const hc::scalar_type type = is_wide ? hc::scalar_type::uint64 : hc::scalar_type::uint32;
  return with_guarded_scratch(
      test,
      hc::plan_scan(test.runtime, example.input, is_exclusive ? hc::exclusive(7) : hc::inclusive(),
                    {shape.max_items(), type, policy, hc::scratch_owner::caller}),
      [=, &test](hc::scan_plan& plan, const random_case& drawn) {
        counts sums = {is_exclusive ? 7U : 0U};
        for (const real x : drawn.samples.values) {
          const auto magnitude = static_cast<std::uint64_t>(std::fabs(x));
          sums.push_back((sums.back() + (x < 0 ? 0 - magnitude : magnitude)) &
                         (is_wide ? ~0ULL : ~0U));
        }
        sums.erase(is_exclusive ? sums.end() - 1 : sums.begin());
        const guarded output(test, type, drawn.input.size());
        plan.enqueue(test.queue, drawn.input, {output.view()});
        output.check(sums);
      });
}

/// Each sum must be the true one rounded once, which is what Python's math.fsum gives.
case_check exact_sums_check(const on_device& test, random_shape& shape, const random_case& example,
                            const hc::policy& policy, hc::scalar_type type) {
  const hc::weight_options options{{hc::statistic::sum, hc::statistics.at(shape.below(4))},
                                   hc::accumulation::exact};
  const auto weighted = [=, &test](const random_case& drawn, const sample_set& weights) {
    return drawn.data.weighted(weights.upload(test.runtime), options);
  };
  const auto draw_weights = [&shape, type](const random_case& drawn) {
    return exact::random_floats(shape.random, type, drawn.data.size(),
                                shape.one_of({1, 20, 70, 3000}), shape.one_of({10, 1000, 1000000}));
  };
  return with_guarded_scratch(
      test,
      hc::plan_histogram(test.runtime, weighted(example, draw_weights(example)),
                         shape.axis_of(example),
                         {.max_items = shape.max_items(),
                          .max_bins = shape.max_bins(),
                          .max_segments = random_shape::max_segments,
                          .policy = policy,
                          .scratch = hc::scratch_owner::caller}),
      [=, &test, &shape](hc::histogram_plan& plan, const random_case& drawn) {
        const sample_set weights = draw_weights(drawn);
        const reference::grouping expected = drawn.group();
        const std::size_t cells = expected.counts.size(), times = shape.one_of({1, 1, 2});
        hc::histogram_output output{hc::allocate(test.runtime, hc::scalar_type::uint32, cells)};
        output.weights.resize(1);
        for (const hc::statistic kind :
             {hc::statistic::mean, options.statistics[0], options.statistics[1]})
          output.weights[0][kind] = hc::allocate(test.runtime, hc::scalar_type::float64, cells);
        const guarded unrounded(test, hc::scalar_type::uint32,
                                cells * hc::unrounded_words(type, options));
        if (times > 1) output.unrounded = {unrounded.view()};
        plan.rebind(shape.axis_of(drawn));
        plan.enqueue(test.queue, weighted(drawn, weights), output);
        if (times > 1) plan.accumulate(test.queue, weighted(drawn, weights), output);

        std::vector<std::vector<std::uint64_t>> bins(cells);
        const std::vector<std::int64_t> slots = drawn.slots();
        for (std::size_t i = 0; i < slots.size(); ++i) {
          if (slots[i] != reference::dropped)
            bins[slots[i]].resize(bins[slots[i]].size() + times, i);
        }
        for (const hc::statistic kind : options.statistics) {
          CAPTURE(to_string(type), to_string(kind));
          CHECK(first_wrong(hc::detail::download_numbers(output.weights[0][kind], test.queue), kind,
                            weights, bins, options) == "none");
        }
        unrounded.check_guards();
      });
}

constexpr std::array makers = {histogram_check, grouping_check, histogram_check, grouping_check,
                               histogram_check, digitize_check, count_check,     scan_check};

}  // namespace

TEST_CASE_METHOD(on_device, "random cases match the reference", "[differential]") {
  run_seeds(
      *this, 16, [](unsigned seed) { return seed % makers.size() < 5; },
      [&](std::size_t seed, random_shape& shape, const random_case& example, hc::policy& policy) {
        const std::size_t operation = seed % makers.size();
        // Of the 16 seeds that run by default, the four groupings take a path each.
        policy.set("fill.path", hc::detail::fill_paths.at((seed / 8 * 2 + operation / 2) % 4));
        return makers.at(operation)(*this, shape, example, policy);
      });
}

TEST_CASE_METHOD(on_device, "random exact sums are rounded once", "[differential][exact]") {
  using enum hc::scalar_type;
  run_seeds(
      *this, 3, [](unsigned) { return true; },
      [&](unsigned seed, random_shape& shape, const random_case& example,
          const hc::policy& policy) {
        return exact_sums_check(*this, shape, example, policy,
                                std::array{float16, float32, float64}.at(seed % 3));
      });
}
