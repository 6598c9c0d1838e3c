// Every sample type under every outside rule, on axes chosen to be awkward, with the samples on
// and beside each edge.

#include "support/hard_samples.hpp"

namespace {

std::vector<reference::axis> even_axes() {
  constexpr real largest = std::numeric_limits<double>::max();
  return {{256, 0, 1},
          {1000, 0, 1},
          {48, -2.4, 2.4},
          {7, 0, 12},
          {300, -100, 20},
          {3, -0.5, 2.5},
          {1, 0.25, 0.75},
          {100, -3.1e38, 3.15e38},
          {5, -largest, largest},
          {6, -1e-44, 1e-44},
          {9, 0, 1e-320},
          {999, 1e7, 1e7 + 3},
          {11, -0x1p63L, 0x1p63L},
          {3, 0, 0x1p64L},
          {4, 0x1p63L + 1, 0x1p63L + 9},
          {5, 1e30, 2e30},
          {5, -2e30, -1e30},
          {13, -0x1p31L, 0x1p31L - 1},
          {77, 0.5, 0x1p62L},
          {10, 0x1p60L + 100, 0x1p60L + 200}};
}

std::vector<reference::axis> listed_axes() {
  std::vector<real> geometric;
  std::vector<real> squares;
  std::vector<real> widest;
  std::vector<real> shifted;
  for (int i = 0; i <= 200; ++i) {
    geometric.push_back(std::pow(1.7, i - 120));
    squares.push_back(i * i / 7.0 - 100);
    widest.push_back(std::ldexp(1.3, 10 * i - 1070));
    shifted.push_back(std::pow(1.2, i) - 1000);
  }
  return {listed(geometric),
          listed(squares),
          listed(widest),
          listed(shifted),
          listed({-infinity, infinity}),
          listed({-infinity, -1e300, -0.0L, 0.0L, 1e-46, 1, 1, 1, 3.5, 1e300, infinity}),
          listed({5, 5}),
          listed({1e30, 2e30}),
          listed({-2e30, -1e30}),
          listed({-3e38, -2e38, 0, 2e38, 3e38}),
          listed({-0x1p63L + 1, 0x1p60L, 0x1p60L + 1, 0x1p60L + 2, 0x1p64L - 1})};
}

std::vector<reference::axis> unit_axes() {
  return {{256, 0, 256},
          {5, -3, 2},
          {1, 7, 8},
          {300, -200, 100},
          {4, 0x1p31L - 2, 0x1p31L + 2},
          {3, -0x1p31L - 3, -0x1p31L},
          {6, 0x1p64L - 6, 0x1p64L},
          {6, 0x1p63L - 3, 0x1p63L + 3}};
}

hc::axis to_integer_axis(const reference::axis& bins) {
  return hc::integer(to_number(bins.lo), to_number(bins.hi), bins.options);
}

/// A grouping shows each sample's bin. One plan serves all the axes.
void check_exact(const on_device& test, hc::scalar_type type, hc::outside rule,
                 const std::vector<reference::axis>& axes, hc::axis (*make)(const reference::axis&),
                 const hc::policy& policy = {}) {
  std::optional<hc::grouping_plan> plan;
  for (reference::axis bins : axes) {
    for (const bool closed : {false, true}) {
      if (closed && rule == hc::outside::wrap) continue;
      bins.options = {closed, rule};
      CAPTURE(to_string(type), to_string(rule), closed, bins.bins, bins.lo, bins.hi);
      const sample_set samples = hard_samples(type, bins);
      const hc::view on_device = samples.upload(test.runtime);
      if (!plan) {
        plan = hc::plan_grouping(test.runtime, on_device, make(bins),
                                 {.max_items = 65536, .max_bins = 1000, .policy = policy});
      }
      plan->rebind(make(bins));
      check_groups(test, *plan, on_device, samples.group(bins));
    }
  }
}

constexpr std::array bounded_rules = {hc::outside::drop, hc::outside::flow, hc::outside::clamp};

/// The rules that don't wrap share their code across types, so each type takes one in turn.
hc::outside rule_for(hc::scalar_type type, std::size_t turn) {
  return bounded_rules.at((static_cast<std::size_t>(type) + turn) % bounded_rules.size());
}

}  // namespace

TEST_CASE_METHOD(on_device, "regular axes are exact for every type", "[exactness]") {
  for (const hc::scalar_type type : hc::scalar_types) {
    check_exact(*this, type, rule_for(type, 0), even_axes(), to_axis);
    check_exact(*this, type, hc::outside::wrap, even_axes(), to_axis);
  }
}

TEST_CASE_METHOD(on_device, "variable axes are exact for every type", "[exactness]") {
  for (const hc::scalar_type type : hc::scalar_types) {
    check_exact(*this, type, rule_for(type, 1), listed_axes(), to_axis);
  }
}

TEST_CASE_METHOD(on_device, "integer axes are exact for every type", "[exactness]") {
  for (const hc::scalar_type type : hc::scalar_types) {
    check_exact(*this, type, rule_for(type, 2), unit_axes(), to_integer_axis);
    if (hc::is_integer(type))
      check_exact(*this, type, hc::outside::wrap, unit_axes(), to_integer_axis);
  }
}

TEST_CASE_METHOD(on_device, "doubles are exact without fp64", "[exactness]") {
  check_exact(*this, hc::scalar_type::float64, hc::outside::flow, even_axes(), to_axis, "fp64=off");
  check_exact(*this, hc::scalar_type::float64, hc::outside::wrap, even_axes(), to_axis, "fp64=off");
  check_exact(*this, hc::scalar_type::float64, hc::outside::clamp, listed_axes(), to_axis,
              "fp64=off");
}

TEST_CASE_METHOD(on_device, "a computed sample is binned as it is rounded", "[exactness]") {
  std::vector<float> tenths;
  for (int whole = 599; whole < 1202; ++whole) {
    const auto exact = static_cast<float>(whole);
    for (const float toward : {0.F, exact, 2000.F}) tenths.push_back(std::nextafter(exact, toward));
  }
  const hc::view values = upload(tenths);
  const reference::axis bins{600, 60, 120};
  for (const auto& [code, added] : {std::pair{"p[i] * 0.1f", 0.F}, {"p[i] * 0.1f + 0.3f", 0.3F}}) {
    CAPTURE(code);
    sample_set samples{hc::scalar_type::float32};
    for (const float p : tenths) {
      const volatile float product = p * 0.1F;
      samples.add(product + added);
    }
    const hc::input computed(hc::expression(code).bind("p", values), samples.type, tenths.size());
    CHECK_SAME(hc::histogram(runtime, computed, to_axis(bins), queue).counts,
               samples.group(bins).counts);
    CHECK_SAME(hc::group(runtime, computed, to_axis(bins), queue).items, samples.group(bins).items);
  }
}

TEST_CASE_METHOD(on_device, "bins finer than float's guess are exact", "[exactness]") {
  // The reference is too slow for every edge, so it checks the two around each sample's bin.
  const reference::axis bins{(1 << 24) - 3, -0.3, 1.1};
  std::vector<float> samples = unit_floats(3001);
  std::erase_if(samples, [](float x) { return std::isnan(x); });
  const hc::grouping_result result = hc::group(runtime, upload(samples), to_axis(bins), queue);
  REQUIRE(result.items.size() == samples.size());
  std::size_t wrong = 0;
  for (std::size_t place = 0; place < result.items.size(); ++place) {
    const auto bin = std::ranges::upper_bound(result.offsets, place) - result.offsets.begin() - 1;
    const real x = samples[result.items[place]];
    wrong += bins.edge(bin, false) <= x && x < bins.edge(bin + 1, false) ? 0 : 1;
  }
  CHECK(wrong == 0);
}
