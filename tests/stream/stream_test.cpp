#include <latch>

#include <histocl/detail/stream/thread_team.hpp>

#include "support/scenario.hpp"

TEST_CASE_METHOD(on_device, "host data streams with and without copies", "[stream]") {
  const std::string policy = GENERATE("", "zero_copy=off");
  const std::vector<hc::statistic> all(hc::statistics.begin(), hc::statistics.end());
  check_scenario(*this, {.layout = placed::planar,
                         .is_region = true,
                         .channels = 3,
                         .is_masked = true,
                         .weight_types = {hc::scalar_type::float32},
                         .weighting = {all},
                         .segments = batch::ragged,
                         .is_on_host = true,
                         .policy = policy});
  check_scenario(*this, {.layout = placed::planar,
                         .channels = 9,
                         .segments = batch::rows,
                         .is_on_host = true,
                         .policy = policy});
  check_scenario(*this, {.layout = placed::strided, .is_on_host = true, .policy = policy});
  check_scenario(*this,
                 {.width = 0, .layout = placed::strided, .is_on_host = true, .policy = policy});
}

TEST_CASE_METHOD(on_device, "several devices share the chunks", "[stream]") {
  const in_own_context other;
  const std::vector<hc::device_queue> devices = {{runtime, queue}, {other.runtime, other.queue}};
  const hc::weight_options weighting{{hc::statistics.begin(), hc::statistics.end()}};
  const scenario_run run(*this, {.weight_types = {hc::scalar_type::float32, hc::scalar_type::int32},
                                 .weighting = weighting,
                                 .segments = batch::ragged,
                                 .is_on_host = true});
  // The second time nothing is compiled, so both start together.
  for (int round = 0; round < 2; ++round) {
    check_result(hc::histogram(devices, run.data(), run.axes(), {.chunk_bytes = 1000}),
                 run.values(), weighting);
  }
  CHECK(other.runtime.programs_built() == 1);

  std::vector<std::uint32_t> numbers(100000);
  std::iota(numbers.begin(), numbers.end(), 5);
  CHECK(hc::count_if(devices, hc::host_view(numbers), "x % 4 == 1", {.chunk_bytes = 4000}) ==
        25000);
  CHECK(hc::find_range(devices, hc::host_view(numbers), {.chunk_bytes = 4000}).at(0) ==
        hc::bounds{5, 100004});
}

TEST_CASE_METHOD(on_device, "exact sums stay exact over several devices", "[stream]") {
  const in_own_context other;
  const hc::weight_options weighting{{hc::statistic::sum, hc::statistic::variance},
                                     hc::accumulation::exact,
                                     hc::scalar_type::float32};
  const scenario_run run(*this, {.weight_types = {hc::scalar_type::float32},
                                 .weighting = weighting,
                                 .weight_binades = 60,
                                 .is_on_host = true});
  for (int round = 0; round < 2; ++round) {
    check_result(hc::histogram({{runtime, queue}, {other.runtime, other.queue}}, run.data(),
                               run.axes(), {.chunk_bytes = 1000}),
                 run.values(), weighting);
  }
}

TEST_CASE_METHOD(on_device, "results from two devices merge bin by bin", "[stream]") {
  const hc::weight_options weighting{{hc::statistics.begin(), hc::statistics.end()}};
  const std::vector<int> keys = {0, 1, 0, 0, 2, 0};
  const std::vector<double> weights = {7, 0, -1, 3, 0, 20};
  const auto of_part = [&](std::size_t first, std::size_t size) {
    return hc::histogram(runtime,
                         hc::dataset(upload(keys).slice(first, size))
                             .weighted(upload(weights).slice(first, size), weighting),
                         hc::integer(0, 4), queue);
  };
  check_result(hc::merge(of_part(0, 3), of_part(3, 3)),
               {{sample_set::of(keys)},
                {{4, 0, 4}},
                1,
                std::vector(6, true),
                {sample_set::of(weights)},
                {0, 6}},
               weighting);
  hc::histogram_result full{.axes = {}, .sample_types = {}, .counts = {1}};
  full.weights.emplace_back()[hc::statistic::sum] = {~std::uint64_t{0}};
  CHECK_REFUSED(hc::status_error, "does not fit", hc::merge(full, full));
}

TEST_CASE_METHOD(on_device, "progress is told after each chunk, and may stop the stream",
                 "[stream]") {
  const std::vector<float> samples(1000, 0.5F);
  counts told;
  hc::call_options options{.chunk_bytes = 1600,
                           .on_progress = [&](std::uint64_t done, std::uint64_t items) {
                             told.insert(told.end(), {done, items});
                           }};
  const auto count = [&] {
    return hc::histogram(runtime, hc::host_view(samples), hc::regular(1, 0, 1), queue, options)
        .counts;
  };
  CHECK(count() == counts{1000});
  CHECK(told == counts{400, 1000, 800, 1000, 1000, 1000});
  options.on_progress = [](std::uint64_t, std::uint64_t) { throw std::runtime_error("enough"); };
  CHECK_REFUSED(std::runtime_error, "enough", count());
}

TEST_CASE_METHOD(on_device, "host data mixes with device data, expressions and a length",
                 "[stream]") {
  const std::vector<std::int32_t> keys = {0, 1, 0, 1, 0, 1, 1};
  const hc::dataset data = hc::dataset(hc::input(hc::host_view(keys)).with_length(upload<int>({6})))
                               .masked(upload<std::uint8_t>({1, 1, 1, 0, 1, 1, 1}))
                               .weighted(hc::input(hc::expression("i"), hc::scalar_type::int32, 7));
  const auto result = hc::histogram(runtime, data, hc::integer(0, 2), queue, {.chunk_bytes = 8});
  CHECK(result.weights.at(0)[hc::statistic::sum] == std::vector<hc::number>{6, 6});
  CHECK(result.samples == 6);
}

TEST_CASE_METHOD(on_device, "a float32 output is rounded once, however many the chunks",
                 "[stream]") {
  std::vector<float> weights(80, 1);
  weights[0] = 1e8F;
  const std::vector<int> keys(80);
  const hc::dataset data =
      hc::dataset(hc::host_view(keys))
          .weighted(hc::host_view(weights), {.output_type = hc::scalar_type::float32});
  CHECK(hc::histogram(runtime, data, hc::integer(0, 1), queue, {.chunk_bytes = 16})
            .weights.at(0)[hc::statistic::sum]
            .at(0) == 100000080);
}

TEST_CASE_METHOD(on_device, "what can't be streamed is refused", "[stream]") {
  using refusal = hc::argument_error;
  const std::vector<std::int32_t> values = {0, 3, -2};
  const hc::view host = hc::host_view(values);
  CHECK_REFUSED(
      refusal, "segment offset 2 (-2) must be from 3 to 3",
      hc::histogram(runtime, hc::dataset(host).segmented(host), hc::integer(0, 2), queue));
  CHECK_REFUSED(refusal, "is in host memory", hc::group(runtime, host, hc::integer(0, 2), queue));
  const auto with_length = [&](std::size_t k) {
    return hc::input(host).with_length(hc::host_view(hc::scalar_type::int32, 1, &values[k]));
  };
  CHECK_REFUSED(refusal, "the same length", hc::points({with_length(0), with_length(1)}));
  const hc::dataset rows = hc::dataset(host.slice(0, 0)).in_rows(std::size_t{1} << 40);
  CHECK_REFUSED(refusal, "that a result may have",
                hc::histogram(runtime, rows, hc::integer(0, 2), queue));
  CHECK_REFUSED(refusal, "list of devices is empty", hc::count_if({}, host, "x"));
  CHECK_REFUSED(refusal, "aligned to 8 bytes",
                hc::host_view(hc::scalar_type::int64, 1, &values[1]));
}

TEST_CASE_METHOD(on_device, "large chunks go through pinned memory, on any number of threads",
                 "[stream]") {
  const std::vector<std::uint32_t> values = random_integers<std::uint32_t>(7'000'001, 1000);
  const std::vector<std::int32_t> expected(values.begin() + 1, values.end());
  for (const std::size_t threads : {0, 1, 1, 3, 8, 100}) {
    CAPTURE(threads);
    const hc::call_options options{
        .policy = "zero_copy=off", .chunk_bytes = 22'000'000, .copy_threads = threads};
    CHECK_SAME(hc::digitize(runtime, hc::host_view(values).slice(1, expected.size()),
                            hc::integer(0, 1000), queue, options),
               expected);
  }
}

TEST_CASE("a team keeps its threads, and waits for all before it throws", "[stream]") {
  hc::detail::thread_team team;
  std::atomic<int> threads = 0;
  for (int round = 0; round < 5; ++round) {
    std::latch together(4);
    std::atomic<int> ended = 0;
    const auto job = [&](std::size_t k) {
      thread_local bool is_known = false;
      if (k > 0 && !std::exchange(is_known, true)) ++threads;
      together.arrive_and_wait();
      if (k == static_cast<std::size_t>(round)) throw hc::argument_error("one has failed");
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      ++ended;
    };
    CHECK(message_of<hc::argument_error>([&] { team.run(4, job); }).starts_with("one has") ==
          (round < 4));
    CHECK(ended == (round < 4 ? 3 : 4));
  }
  CHECK(threads == 3);
}
