#include "support/binning.hpp"

TEST_CASE("axes refuse what they can't use, and say why", "[axis]") {
  using refusal = hc::argument_error;
  const double nan = std::nan("");
  CHECK_REFUSED(refusal, "regular axis: lo (5) must be below hi (5)", hc::regular(3, 5, 5));
  CHECK_REFUSED(refusal, "must be finite", hc::regular(3, 0, HUGE_VAL));
  CHECK_REFUSED(refusal, "must be finite", hc::regular(3, nan, 1));
  CHECK_REFUSED(refusal, "bins (0) must be from 1", hc::regular(0, 0, 1));
  CHECK_REFUSED(refusal, "bins (-1) must be from 1", hc::regular(-1, 0, 1));
  CHECK_REFUSED(refusal, "can't be closed", hc::regular(3, 0, 1, {true, hc::outside::wrap}));
  CHECK_REFUSED(refusal, "must be whole numbers", hc::integer(0.5, 3));
  CHECK_REFUSED(refusal, "at most 268435456 apart", hc::integer(0, 1e12));
  CHECK_REFUSED(refusal, "at least 2 edges", hc::variable({1}));
  CHECK_REFUSED(refusal, "edge 2 (1) must not be below edge 1 (2)", hc::variable({0, 2, 1}));
  CHECK_REFUSED(refusal, "edge 1 is NaN", hc::variable(std::vector{0.0, nan}));
  CHECK_REFUSED(refusal, "edge 1 is inf", hc::variable({0, HUGE_VAL, HUGE_VAL}));
  CHECK_REFUSED(refusal, "can wrap", hc::variable({0, 1}, {.outside = hc::outside::wrap}));
  CHECK_REFUSED(refusal, "lo (0) must be above 0", hc::logarithmic(3, 0, 1));
  CHECK_REFUSED(refusal, "significant_bits (7) must be from 8 to 64", hc::top_bits(156, 7));
  CHECK_REFUSED(refusal, "no edges", hc::top_bits(4, 8, {.closed = true}));
}

TEST_CASE_METHOD(on_device, "top_bits takes the leading significant bits", "[axis]") {
  const auto check = [&]<class T>(T, hc::outside rule) {
    const std::vector<T> samples = random_integers<T>(2000);
    const hc::view keys = upload(samples);
    auto plan = hc::plan_grouping(runtime, keys, hc::top_bits(200, {}, {.outside = rule}));
    constexpr unsigned width = 8 * sizeof(T);
    for (const auto& [bins, bits, significant] :
         {std::array{200U, 8U, width}, {5U, 3U, 7U}, {1U, 0U, width}, {128U, 7U, 7U}}) {
      CAPTURE(width, bins, significant);
      std::vector<std::int64_t> slots(samples.size());
      for (std::size_t i = 0; i < samples.size(); ++i) {
        const std::uint64_t whole = static_cast<std::make_unsigned_t<T>>(samples[i]);
        const auto bin =
            bits == 0 ? 0 : static_cast<std::int64_t>(whole << (64 - significant) >> (64 - bits));
        slots[i] = reference::slot_of_bin(bin, bins, rule);
      }
      plan.rebind(hc::top_bits(bins, significant, {.outside = rule}));
      check_groups(*this, plan, keys, reference::group(slots, plan.axis().extent()));
    }
  };
  check(std::int8_t{}, hc::outside::flow);
  check(std::int16_t{}, hc::outside::drop);
  check(std::uint32_t{}, hc::outside::clamp);
  check(std::int64_t{}, hc::outside::drop);

  const hc::view bytes = upload<std::int8_t>({-128, -1, 0, 64});
  CHECK(hc::histogram(runtime, bytes, hc::top_bits(4), queue).counts == counts{1, 1, 1, 1});
  CHECK_REFUSED(hc::argument_error, "needs 9 bits, but int8 has 8",
                hc::histogram(runtime, bytes, hc::top_bits(4, 9), queue));
  CHECK_REFUSED(hc::argument_error, "takes integers, not float32",
                hc::histogram(runtime, upload<float>({1}), hc::top_bits(4), queue));
}

TEST_CASE_METHOD(on_device, "a custom axis takes any function and any type of result", "[axis]") {
  using compute::_1;
  const hc::axis_options flow = {.outside = hc::outside::flow};
  const auto histogram = [&](const hc::view& samples, const hc::axis& bins) {
    return hc::histogram(runtime, samples, bins, queue).counts;
  };
  const hc::view wide = upload<std::int64_t>({-7, 0, 4, 5, 29, 30, std::int64_t{5} << 32});
  CHECK(histogram(wide, hc::custom(3, _1 / 10, flow)) == counts{0, 4, 0, 1, 2});
  CHECK(histogram(wide, hc::custom(6, "x", flow)) == counts{1, 1, 0, 0, 0, 1, 1, 3});
  CHECK(histogram(wide, hc::custom(2, "(ulong)x", {.outside = hc::outside::clamp})) ==
        counts{1, 6});

  const hc::view floats = upload<float>({-0.5F, 0.5F, 1.99F, 2, 1e30F, std::nanf("")});
  CHECK(histogram(floats, hc::custom(2, "x", flow)) == counts{1, 1, 1, 3});
  CHECK(histogram(floats, hc::custom(2, "x", {.outside = hc::outside::clamp})) == counts{2, 3});

  BOOST_COMPUTE_FUNCTION(int, axis_slot, (float x), { return x > 1 ? 1 : -1; });
  CHECK(histogram(floats, hc::custom(2, axis_slot)) == counts{0, 3});

  const hc::view lookup = upload<std::int32_t>({1, -1, 0, 1});
  CHECK(histogram(upload<std::uint8_t>({0, 1, 2, 3, 3}),
                  hc::custom(2, hc::expression("lookup[x]").bind("lookup", lookup))) ==
        counts{1, 3});
}

TEST_CASE_METHOD(on_device, "a category holds the samples that equal it", "[axis]") {
  const hc::axis listed =
      hc::category({211, -11, 0, (1ULL << 53) + 1}, {.outside = hc::outside::flow});
  const hc::view samples = upload<double>({-11, -0.0, 0, 0x1p53, 211.5, std::nan(""), 211});
  CHECK(hc::digitize(runtime, samples, listed, queue, {"fp64=off"}) ==
        std::vector{1, 2, 2, 4, 4, 4, 0});
  const hc::histogram_result bytes =
      hc::histogram(runtime, upload<std::uint8_t>({211, 245, 0, 211}), listed, queue);
  CHECK(bytes.counts == counts{2, 0, 1, 0, 1});
  CHECK_REFUSED(hc::argument_error, "not categories", hc::quantiles(bytes, {0.5}));
  CHECK_REFUSED(hc::argument_error, "2 is listed twice", hc::category({2, 1, 2.0}));
  CHECK_REFUSED(hc::argument_error, "must be an integer, not 0.5", hc::category({0.5}));
  CHECK_REFUSED(hc::argument_error, "can't clamp",
                hc::category({1}, {.outside = hc::outside::clamp}));
}
