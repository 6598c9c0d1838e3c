// What the program around the library may be doing.

#include <cfenv>
#include <clocale>
#include <future>
#include <latch>

#include <boost/compute/user_event.hpp>

#include "operations.hpp"
#include "spy.hpp"
#include "support/hard_samples.hpp"

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

TEST_CASE_METHOD(on_device, "8 threads share a runtime from its first use", "[host]") {
  const std::vector<operation> operations = every_operation();
  const hc::view samples = upload(operand());
  std::latch start(8);
  std::vector<std::future<std::string>> threads(8);
  for (std::size_t number = 0; number < threads.size(); ++number) {
    threads[number] = std::async(std::launch::async, [&, number] {
      const compute::command_queue mine =
          number % 2 == 0 ? queue : compute::command_queue(context, device);
      std::string wrong;
      start.arrive_and_wait();
      for (std::size_t turn = 0; turn < 5 * operations.size(); ++turn) {
        const operation& each = operations[(turn + number / 4) % operations.size()];
        if (each.run(runtime, mine, samples, {}) != each.expected) wrong += " " + each.name;
      }
      return wrong;
    });
  }
  for (std::future<std::string>& each : threads) CHECK(each.get().empty());

  const hc::runtime alone(queue);
  check_every_operation(alone, queue);
  CHECK(runtime.programs_built() == alone.programs_built());
}

TEST_CASE_METHOD(on_device, "out of order, each launch waits for the caller and the launch before",
                 "[host]") {
  compute::command_queue unordered = out_of_order_queue(*this);
  const bool reorders = unordered.get_properties() != 0;
  for (const operation& each : every_operation()) {
    if (each.name == "stream") continue;
    CAPTURE(each.name);
    const hc::view late = upload(std::vector<float>(operand().size()));
    compute::user_event gate(context);
    const compute::event written = unordered.enqueue_write_buffer_async(
        late.buffer(), 0, 4 * late.size(), operand().data(), gate);
    cl_event previous = written.get();
    std::promise<void> launched;
    int unchained = 0;
    const spy::watching watch({.on_launch = [&](cl_kernel, std::size_t, auto after, cl_event done) {
      unchained += reorders && std::ranges::count(after, previous) == 0 ? 1 : 0;
      if (std::exchange(previous, done) == written.get()) launched.set_value();
    }});
    auto result = std::async(
        std::launch::async, [&] { return each.run(runtime, unordered, late, {.after = written}); });
    launched.get_future().wait();
    CHECK(result.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout);
    gate.set_status(CL_COMPLETE);
    CHECK_SAME(result.get(), each.expected);
    CHECK(unchained == 0);
  }
}

TEST_CASE_METHOD(on_device, "contexts side by side take nothing of each other's", "[host]") {
  const in_own_context other;
  const hc::view mine = upload(operand());
  const hc::view theirs = other.upload(operand());
  for (const operation& each : every_operation()) {
    CAPTURE(each.name);
    CHECK_SAME(each.run(runtime, queue, mine, {}), each.expected);
    CHECK_SAME(each.run(other.runtime, other.queue, theirs, {}), each.expected);
    CHECK_REFUSED(hc::argument_error, "runtime's context",
                  each.run(runtime, other.queue, mine, {}));
    if (each.name != "stream")
      CHECK_REFUSED(hc::argument_error, "runtime's context", each.run(runtime, queue, theirs, {}));
  }
}

TEST_CASE("two devices of one context share its buffers", "[.two_devices]") {
  std::vector<compute::device> devices;
  for (const compute::platform& each : compute::system::platforms()) {
    if (each.device_count() >= 2) devices = each.devices();
  }
  if (devices.empty()) FAIL("no platform has two devices");
  const compute::context context(devices);
  const std::array queues = {compute::command_queue(context, devices[0]),
                             compute::command_queue(context, devices[1])};
  const std::array runtimes = {hc::runtime(queues[0]), hc::runtime(queues[1])};
  const hc::view samples = hc::upload(runtimes[0], operand());
  for (const operation& each : every_operation()) {
    CAPTURE(each.name);
    for (const std::size_t k : {1, 0})
      CHECK_SAME(each.run(runtimes.at(k), queues.at(k), samples, {}), each.expected);
    CHECK_REFUSED(hc::argument_error, "context and device",
                  each.run(runtimes[0], queues[1], samples, {}));
  }
  CHECK(hc::histogram({{runtimes[0], queues[0]}, {runtimes[1], queues[1]}},
                      hc::host_view(operand()), hc::regular(1, 0, 5000), {.chunk_bytes = 400})
            .counts == counts{operand().size()});
}

TEST_CASE("a locale with a decimal comma changes nothing", "[.locale]") {
  std::locale::global(std::locale("de_DE"));
  REQUIRE(std::string(std::localeconv()->decimal_point) == ",");
  const on_device test;
  check_every_operation(test.runtime, test.queue);
  CHECK(test.runtime.tuning_notes().empty());
  CHECK_REFUSED(hc::argument_error, "lo (1234.5) must be below hi (0.25)",
                hc::regular(1, 1234.5, 0.25));
}

TEST_CASE_METHOD(on_device, "no home and no writable folder are needed", "[host]") {
  const auto works = [&] {
    return hc::count(hc::runtime(queue), upload<int>({1, 2, 1}), 1, queue) == 2;
  };
  std::map<const char*, std::string> saved;
  for (const char* name : {"HOME", "XDG_CONFIG_HOME"}) {
    if (const char* value = std::getenv(name)) saved[name] = value;
    unsetenv(name);
  }
  CHECK(hc::user_tuning_file().empty());
  CHECK(works());
  // Not even root can write here.
  setenv("XDG_CONFIG_HOME", "/proc/self", 1);
  CHECK(works());
  CHECK(hc::runtime(queue).tuning_notes().empty());
  unsetenv("XDG_CONFIG_HOME");
  for (const auto& [name, value] : saved) setenv(name, value.c_str(), 1);
}

TEST_CASE_METHOD(on_device, "the caller's rounding, flushing and traps move no sample", "[host]") {
  const int mode = GENERATE(FE_UPWARD, FE_DOWNWARD);
  for (const reference::axis& bins :
       {reference::axis{1000, -0.3, 0.7}, {6, -1e-44, 1e-44}, {9, -1e308, 1e308}}) {
    const sample_set samples = hard_samples(hc::scalar_type::float32, bins);
    const hc::view values = samples.upload(runtime);
    const hc::number lo = to_number(bins.lo);
    const hc::number hi = to_number(bins.hi);
    std::fenv_t before;
    std::fegetenv(&before);
    std::fesetround(mode);
    feenableexcept(FE_OVERFLOW | FE_INVALID | FE_DIVBYZERO);
#ifdef __SSE2__
    constexpr unsigned flushes_denormals = 0x8040;
    _mm_setcsr(_mm_getcsr() | flushes_denormals);
#endif
    auto plan = hc::plan_histogram(runtime, values, hc::regular(bins.bins, lo, hi));
    const int mode_after = std::fegetround();
    std::fesetenv(&before);
    CHECK(mode_after == mode);
    check_counts(*this, plan, values, samples.group(bins));
  }
}
