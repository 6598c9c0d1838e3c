#include "support/ordering.hpp"

TEST_CASE_METHOD(on_device, "one call finds few keys and many", "[sparse]") {
  const std::string policy =
      GENERATE("", "count_if.strategy=work_group,count_if.work_group_size=64,atomics64=off");
  for (const std::uint64_t limit : {1, 1000, 0}) {
    std::vector<std::uint64_t> keys = random_integers<std::uint64_t>(60000, limit);
    keys[5] = ~0ULL;
    CAPTURE(policy, limit);
    distinct_keys({keys.begin(), keys.end()}, {0, keys.size()})
        .check(hc::sparse_histogram(runtime, upload(keys), {}, queue, {policy}));
  }
}

TEST_CASE_METHOD(on_device, "buckets change no key, count or place", "[sparse]") {
  const std::string shape = GENERATE("", "count_if.strategy=work_group,");
  const bool has_axis = GENERATE(false, true);
  const std::string policy = shape + (has_axis ? "sparse.buckets=2" : "sparse.buckets=2048");
  CAPTURE(policy);
  std::vector<float> samples = unit_floats(50000, spread::hot);
  samples[10] = -std::nanf("");
  samples[11] = -0.F;
  const std::vector<int> mask = random_integers<int>(samples.size(), 5);
  const auto first = [&](int length) {
    return hc::dataset(upload(samples)).masked(upload(mask)).with_length(upload<int>({length}));
  };
  const std::vector axes(has_axis ? 1 : 0, hc::regular(1 << 15, 0, 0.5));
  auto plan = hc::plan_sparse(runtime, first(0), axes, {.with_bins = true, .policy = policy});
  const hc::sparse_output output = plan.make_output();
  for (const int length : {49999, 0, 700}) {
    std::vector<std::optional<real>> given(length);
    for (int i = 0; i < length; ++i) {
      if (mask[i] != 0 && (!has_axis || (samples[i] >= 0 && samples[i] < 0.5F)))
        given[i] = has_axis ? std::floor(samples[i] * 65536) : samples[i];
    }
    const distinct_keys expected(given, {0, given.size()});
    hc::check_status(output.status, queue, plan.enqueue(queue, first(length), output));
    const std::size_t size = expected.keys.size();
    expected.check({hc::detail::download_numbers(output.keys.slice(0, size), queue),
                    integers(output.counts.slice(0, size)), integers(output.offsets)});
    CHECK_SAME(hc::download<int>(output.bins.slice(0, length), queue),
               std::vector<int>(expected.places.begin(), expected.places.end()));
  }
}

TEST_CASE_METHOD(on_device, "only many keys that repeat are put in buckets", "[sparse]") {
  const auto buckets = [&](std::size_t max_items, std::size_t max_keys) {
    const hc::sparse_options options{max_items, 0, max_keys, false, {}, hc::scratch_owner::caller};
    return hc::plan_sparse(runtime, upload<int>({1}), {}, options)
        .policy()
        .values()
        .at("sparse.buckets");
  };
  CHECK(buckets(1 << 22, 1 << 20) != "1");
  CHECK(buckets(1 << 22, 1 << 22) == "1");
  CHECK(buckets(1 << 22, 1000) == "1");
}

TEST_CASE_METHOD(on_device, "the keys of host data are merged from chunk to chunk", "[sparse]") {
  std::vector<float> keys = unit_floats(5000, spread::hot);
  keys[10] = -std::nanf("");
  keys[11] = -0.F;
  keys[2000] = 0;
  const counts offsets = {1, 1, 3000, 3000, 3001, 4990, 4990};
  const hc::dataset data = hc::dataset(hc::host_view(keys)).segmented(hc::host_view(offsets));
  distinct_keys({keys.begin(), keys.end()}, offsets)
      .check(hc::sparse_histogram(runtime, data, {}, queue, {.chunk_bytes = 4000}));
}

TEST_CASE_METHOD(on_device, "a grid too large to store has sums and items", "[sparse]") {
  const hc::dataset points =
      hc::points(
          hc::interleaved(upload<float>({9.5F, 0, 0, 0, 0, 1, 9, 0.5F, 0, -1, 0, 0, 0, 0, 1}), 3))
          .masked(upload<int>({1, 1, 1, 1, 0}));
  const std::vector axes(3, hc::regular(1000000, 0, 1000000));
  const hc::sparse_result sums =
      hc::sparse_histogram(runtime, points.weighted(upload<int>({1, 2, 4, 8, 16})), axes, queue);
  CHECK(sums.keys == std::vector<hc::number>{1, 9'000'000'000'000});
  CHECK(sums.counts == counts{1, 2});
  CHECK(sums.weights.at(0)[hc::statistic::sum] == std::vector<hc::number>{2, 5});
  CHECK(hc::sparse_group(runtime, points, axes, queue).items == counts{1, 0, 2});
  CHECK_REFUSED(hc::argument_error, "a result may have 9223372036854775807",
                hc::plan_sparse(runtime, points, std::vector(3, hc::integer(0, 1 << 21))));
  CHECK_REFUSED(hc::argument_error, "with no axes takes 1 column",
                hc::plan_sparse(runtime, points));
}

TEST_CASE_METHOD(on_device, "bad offsets leave a sparse result alone", "[sparse]") {
  const auto data = [&](const std::vector<int>& offsets) {
    return hc::dataset(upload<int>({7, 7, -1})).segmented(upload(offsets));
  };
  auto plan = hc::plan_sparse(runtime, data({0, 1, 3}), {}, {.with_bins = true});
  const hc::sparse_output output = plan.make_output();
  hc::check_status(output.status, queue, plan.enqueue(queue, data({0, 1, 3}), output));
  CHECK_REFUSED(
      hc::status_error, "(status 4)",
      hc::check_status(output.status, queue, plan.enqueue(queue, data({2, 1, 3}), output)));
  CHECK(hc::download<int>(output.keys, queue) == std::vector{7, -1, 7});
  CHECK(integers(output.offsets) == counts{0, 1, 3});
  CHECK(integers(output.bins) == counts{0, 2, 1});
}
