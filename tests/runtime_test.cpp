#include <future>

#include "support/binning.hpp"

TEST_CASE_METHOD(on_device, "nearby bin counts, bounds and sizes share a program", "[plan]") {
  for (const std::size_t bins : {70, 100, 128}) {
    const hc::view values = upload(unit_floats(1000 * bins));
    CHECK(hc::histogram(runtime, values, hc::regular(bins, -1, bins), queue).dropped == 1);
  }
  CHECK(runtime.programs_built() == 1);
}

TEST_CASE_METHOD(on_device, "two programs serve small histograms of any size and bin count",
                 "[plan]") {
  for (const std::int64_t bins : {5, 10, 33, 100, 256, 1000, 1025, 3000, 10000}) {
    for (const std::size_t size : {3, 100, 60000}) {
      const sample_set samples = sample_set::of(unit_floats(size));
      CHECK_SAME(
          hc::histogram(runtime, samples.upload(runtime), hc::regular(bins, 0, 1), queue).counts,
          samples.group({bins, 0, 1}).counts);
    }
  }
  CHECK(runtime.programs_built() == 2);
}

TEST_CASE_METHOD(on_device, "threads share one build", "[plan]") {
  const sample_set samples = sample_set::of(unit_floats(50000));
  const hc::view values = samples.upload(runtime);
  std::vector<std::future<counts>> results(4);
  for (std::future<counts>& result : results) {
    result = std::async(std::launch::async, [&] {
      const compute::command_queue own(context, device);
      return hc::histogram(runtime, values, hc::regular(10, 0, 1), own).counts;
    });
  }
  for (std::future<counts>& result : results)
    CHECK(result.get() == samples.group({10, 0, 1}).counts);
  CHECK(runtime.programs_built() == 1);
}

TEST_CASE_METHOD(on_device, "a build error has the device, options and log", "[jit]") {
  const hc::view values = upload<float>({1});
  try {
    hc::count_if(runtime, values, "x > no_such_name", queue);
    FAIL("it was built");
  } catch (const hc::build_error& failure) {
    CHECK(failure.device() == device.name());
    CHECK(failure.options().find("-cl-std=CL1.2") != std::string::npos);
    CHECK(failure.log().find("no_such_name") != std::string::npos);
    CHECK(failure.source().find("x > no_such_name") != std::string::npos);
  }
  CHECK(hc::count_if(runtime, values, "x > 0", queue) == 1);
}

TEST_CASE_METHOD(on_device, "a runtime from raw handles shows what it builds", "[jit]") {
  std::string shown;
  const hc::runtime own(context.get(), device.get(),
                        {.on_build = [&](std::string_view source) { shown += source; }});
  CHECK(hc::count(own, upload<int>({1, 1}), 1, queue.get()) == 2);
  CHECK(shown.find("#line 1 \"count_if.cl\"") != std::string::npos);
  CHECK_REFUSED(hc::argument_error, "queue is null", hc::runtime(cl_command_queue{}));
}

TEST_CASE_METHOD(on_device, "a count in one launch compiles one kernel", "[plan]") {
  std::string source;
  const hc::runtime own(queue, {.on_build = [&](std::string_view text) { source = text; }});
  for (const bool is_one : {true, false}) {
    const hc::policy chosen = hc::policy().set("count.one_launch", is_one ? "on" : "off");
    CHECK(hc::histogram(own, upload<int>({1}), hc::integer(0, 2), queue, {chosen}).counts ==
          counts{0, 1});
    CHECK((source.find("__kernel ") == source.rfind("__kernel ")) == is_one);
  }
}
