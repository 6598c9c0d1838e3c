#include "support/expected.hpp"

namespace {

template <int... Values>
using ints = std::integer_sequence<int, Values...>;

constexpr auto thirds =
    hc::generate_sequence<4>([](std::size_t k) { return static_cast<int>(3 * k); });
static_assert(std::is_same_v<decltype(thirds), const ints<0, 3, 6, 9>>);
static_assert(std::is_same_v<decltype(hc::sorted_counts(ints<0, 2, 3, 5, 7>{}, thirds)),
                             std::index_sequence<2, 2, 1>>);
static_assert(std::is_same_v<decltype(hc::sorted_counts(ints<0, 7, 8>{}, thirds)),
                             std::index_sequence<1, 0, 2>>);
static_assert(std::is_same_v<decltype(hc::sorted_offsets(ints<>{}, thirds)),
                             std::index_sequence<0, 0, 0, 0>>);
static_assert(std::is_same_v<decltype(hc::as_sequence<std::array{4, -1}>()), ints<4, -1>>);
static_assert(hc::sorted_counts(std::array{0, 2, 3, 5, 7}, hc::as_array(thirds)) ==
              std::array<std::size_t, 3>{2, 2, 1});
static_assert(hc::sorted_offsets(std::array{-5.0, 0.5, 9.0}, hc::as_array(thirds)) ==
              std::array<std::size_t, 4>{1, 2, 2, 2});
static_assert(hc::sorted_counts(std::array{1U, 2U}, std::array{-1, 2}) ==
              std::array<std::size_t, 1>{1});

}  // namespace

TEST_CASE("edges that decrease are refused on the host", "[sorted]") {
  CHECK_REFUSED(hc::argument_error, "must not decrease",
                hc::sorted_counts(std::array{1}, std::array{2, 1}));
}

TEST_CASE_METHOD(on_device, "a search gives the counts and offsets under each rule", "[sorted]") {
  const hc::view samples = upload<float>({-HUGE_VALF, -1, 0, 7, 8, 9, 12, std::nanf("")});
  const auto search = [&](hc::axis_options options) {
    const auto result = hc::histogram(runtime, hc::dataset(samples).sorted(),
                                      hc::variable({0, 3, 6, 9}, options), queue);
    return std::pair(result.counts, result.offsets);
  };
  CHECK(search({}) == std::pair(counts{1, 0, 2}, counts{2, 3, 3, 5}));
  CHECK(search({.closed = true}) == std::pair(counts{1, 0, 3}, counts{2, 3, 3, 6}));
  CHECK(search({.outside = hc::outside::clamp}) == std::pair(counts{3, 0, 4}, counts{0, 3, 3, 7}));
  CHECK(search({.outside = hc::outside::flow}) ==
        std::pair(counts{2, 1, 0, 2, 3}, counts{0, 2, 3, 3, 5, 8}));
}

TEST_CASE_METHOD(on_device, "a search matches a count, in segments and streamed too", "[sorted]") {
  std::vector<std::int64_t> samples = random_integers<std::int64_t>(30000, 5000);
  const counts offsets = {0, 0, 10, 29000, 30000};
  for (std::size_t k = 1; k < offsets.size(); ++k)
    std::sort(samples.begin() + offsets[k - 1], samples.begin() + offsets[k]);
  const table_of_values expected{{sample_set::of(samples)},
                                 {{3000, 100, 4000}},
                                 1,
                                 std::vector(samples.size(), true),
                                 {},
                                 offsets};
  for (const hc::view& values : {upload(samples), hc::host_view(samples)}) {
    const hc::dataset data = hc::dataset(values).segmented(upload(offsets)).sorted();
    const auto result =
        hc::histogram(runtime, data, to_axis(expected.axes[0]), queue, {.chunk_bytes = 50000});
    check_result(result, expected);
    const auto first = samples.begin() + 10;
    const counts found = result.part(2, 0).offsets;
    CHECK(found.front() ==
          static_cast<std::uint64_t>(std::lower_bound(first, first + 28990, 100) - first));
    CHECK(found.back() ==
          static_cast<std::uint64_t>(std::lower_bound(first, first + 28990, 4000) - first));
  }
}

TEST_CASE_METHOD(on_device, "a search reads few of 2^40 samples", "[sorted]") {
  const hc::dataset samples(hc::expression("i"), hc::scalar_type::uint64, std::size_t{1} << 40);
  CHECK(hc::histogram(runtime, samples.sorted(), hc::regular(2, 0, 0x1p40), queue).counts ==
        counts(2, std::uint64_t{1} << 39));
}

TEST_CASE_METHOD(on_device, "sorted samples are counted where no search applies", "[sorted]") {
  const hc::dataset samples = hc::dataset(upload<int>({0, 1, 2, 3, 5})).sorted();
  const hc::axis wrapping = hc::integer(0, 2, {.outside = hc::outside::wrap});
  CHECK(hc::histogram(runtime, samples, wrapping, queue).counts == counts{2, 3});
  auto plan = hc::plan_histogram(runtime, samples, wrapping);
  CHECK_FALSE(plan.searches());
  CHECK_REFUSED(hc::argument_error, "offsets need sorted() samples",
                plan.enqueue(queue, samples,
                             {.counts = plan.make_output().counts, .offsets = upload(counts(3))}));
}
