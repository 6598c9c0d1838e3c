// Each seed draws a type, an axis, a kind of input and a policy for one operation, and then runs
// HISTOCL_CASES cases of any bounds, size and offset through that plan. HISTOCL_SEEDS=FIRST-LAST
// runs other seeds. Every output lies between guards.

#include <functional>

#include "random_cases.hpp"

namespace {

using case_check = std::function<void(const random_case&)>;

/// Runs the plan in the caller's scratch, between guards too.
template <class Plan, class Check>
case_check with_guarded_scratch(const on_device& test, Plan plan, Check check) {
  const auto kept = std::make_shared<Plan>(std::move(plan));
  const guarded scratch(test, hc::scalar_type::uint8, kept->scratch_bytes());
  kept->set_scratch(scratch.view());
  return [=](const random_case& drawn) {
    check(*kept, drawn);
    scratch.check_guards();
  };
}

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
  return with_guarded_scratch(
      test,
      hc::plan_grouping(test.runtime, example.data, shape.axis_of(example),
                        {.max_items = shape.max_items(),
                         .max_bins = shape.max_bins(),
                         .max_segments = random_shape::max_segments,
                         .item_type = type,
                         .policy = policy,
                         .scratch = hc::scratch_owner::caller}),
      [&, type](hc::grouping_plan& plan, const random_case& drawn) {
        const reference::grouping expected = drawn.group();
        const guarded offsets(test, type, expected.offsets.size());
        const guarded items(test, type, drawn.data.size());
        plan.rebind(shape.axis_of(drawn));
        plan.enqueue(test.queue, drawn.data, {offsets.view(), items.view()});
        offsets.check(expected.offsets);
        items.check(expected.items);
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

constexpr std::array makers = {histogram_check, grouping_check, histogram_check, grouping_check,
                               histogram_check, digitize_check, count_check,     scan_check};

}  // namespace

TEST_CASE_METHOD(on_device, "random cases match the reference", "[differential]") {
  const auto [first, last] = seeds_to_run(16);
  const char* const wanted = std::getenv("HISTOCL_CASES");
  const int cases = wanted != nullptr ? std::stoi(wanted) : 12;
  for (unsigned seed = first; seed <= last; ++seed) {
    const std::size_t operation = seed % makers.size();
    random_shape shape(*this, seed, operation < 5);
    const random_case example = shape.draw_case();
    hc::policy policy;
    case_check check;
    for (int refusals = 0; !check; ++refusals) {
      try {
        check = makers.at(operation)(*this, shape, example, policy = shape.draw_policy());
      } catch (const hc::unsupported_error&) {
        if (refusals == 40) throw;
      }
    }
    for (int number = 0; number < cases; ++number) {
      const random_case drawn = shape.draw_case();
      CAPTURE(seed, number, to_string(policy), to_string(shape.type()), drawn.bins.bins,
              drawn.bins.lo, drawn.bins.hi, drawn.data.size(), drawn.offsets.size());
      check(drawn);
    }
  }
  std::cout << "cases: " << (last + 1 - first) * cases << '\n';
}
