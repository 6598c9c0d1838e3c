#include <histocl/detail/plan_cache.hpp>

#include "operations.hpp"
#include "spy.hpp"

namespace {

/// Fails OpenCL's call number `call` in `action`, and returns whether there were that many.
template <class Action>
bool meets_fault(long call, const Action& action) {
  spy::calls_until_fault = call;
  const std::string message = message_of<hc::opencl_error>(action);
  const bool was_met = spy::calls_until_fault.exchange(0) == 0;
  CAPTURE(message);
  CHECK((message.starts_with("cl") && message.ends_with("failed: Out of Resources (-5)")) ==
        was_met);
  return was_met;
}

/// A fault under a tuning entry is no error: the plan goes on to the next.
struct untuned : on_device {
  untuned() {
    runtime = hc::runtime(queue, {.use_user_tuning = false, .use_built_in_tuning = false});
  }

  /// With the programs that have been built.
  hc::runtime without_plans() const {
    return hc::detail::access::make<hc::runtime>(hc::detail::runtime_handle{
        hc::detail::state_of(runtime).shared, std::make_shared<hc::detail::plan_cache>()});
  }
};

}  // namespace

TEST_CASE_METHOD(untuned, "each failed call is named, leaks nothing and spoils nothing",
                 "[faults]") {
  const hc::view samples = upload(operand());
  for (const operation& each : every_operation()) {
    const hc::call_options options{.policy = each.name == "stream" ? "zero_copy=off" : ""};
    const auto run = [&](const hc::runtime& owner) {
      return each.run(owner, queue, samples, options);
    };
    run(runtime);
    long call = 1;
    for (bool was_met = true; was_met; ++call) {
      CAPTURE(each.name, call);
      const long before = spy::references;
      {
        const hc::runtime sibling = without_plans();
        was_met = meets_fault(call, [&] { run(sibling); });
        CHECK_SAME(run(sibling), each.expected);
      }
      CHECK(spy::references == before);
    }
    CHECK(call > 10);
  }
}

TEST_CASE_METHOD(untuned, "a failed build can be tried again", "[faults]") {
  const hc::view samples = upload(operand());
  const operation first = every_operation().front();
  long call = 1;
  for (; runtime.programs_built() == 0; ++call) {
    REQUIRE(meets_fault(call, [&] { first.run(runtime, queue, samples, {}); }));
  }
  CHECK(call > 3);
  CHECK_SAME(first.run(runtime, queue, samples, {}), first.expected);
}

TEST_CASE_METHOD(untuned, "a stream that fails no longer reads the host's memory", "[faults]") {
  std::vector<compute::event> launched;
  const compute::command_queue unordered = out_of_order_queue(*this);
  // Memory that can't be borrowed is copied, so that fault is left for the next call.
  const spy::watching watch({.on_buffer =
                                 [](cl_mem_flags flags, const void*) {
                                   if ((flags & CL_MEM_USE_HOST_PTR) != 0 &&
                                       spy::calls_until_fault == 1)
                                     ++spy::calls_until_fault;
                                 },
                             .on_launch =
                                 [&](cl_kernel, std::size_t, auto, cl_event done) {
                                   if (done != nullptr) launched.emplace_back(done);
                                 }});
  const std::vector<float> values(1 << 22);
  const hc::dataset data = hc::dataset(hc::host_view(values)).weighted(hc::host_view(values));
  const auto run = [&] { hc::histogram(runtime, data, hc::regular(7, 0, 1), unordered); };
  run();
  for (long call = 1; meets_fault(call, run); ++call) {
    for (const compute::event& each : std::exchange(launched, {}))
      CHECK(each.status() == CL_COMPLETE);
  }
}

TEST_CASE_METHOD(untuned, "a failed copy through pinned memory spoils no later one", "[faults]") {
  const std::vector<float> values(1'100'000);
  const auto run = [&] {
    return hc::count(runtime, hc::host_view(values), 0, queue,
                     {.policy = "zero_copy=off", .copy_threads = 2});
  };
  run();
  long call = 1;
  for (; meets_fault(call, run); ++call) CHECK(run() == values.size());
  CHECK(call > 10);
}

TEST_CASE_METHOD(untuned, "a repeated call reads through pinned memory, or names its fault",
                 "[faults]") {
  const hc::view samples = upload<int>({0, 1, 1});
  std::size_t pinned = 0;
  const spy::watching watch({.on_buffer = [&](cl_mem_flags flags, const void*) {
    pinned += (flags & CL_MEM_ALLOC_HOST_PTR) != 0 ? 1 : 0;
  }});
  const auto run = [&](const hc::runtime& owner, std::size_t items) {
    const hc::call_options options{.policy = "zero_copy=off"};
    return hc::histogram(owner, samples.slice(0, items), hc::integer(0, 2), queue, options).counts;
  };
  CHECK(run(runtime, 1) == counts{1, 0});
  CHECK(pinned == 0);
  CHECK(run(runtime, 2) == counts{1, 1});
  CHECK(run(runtime, 3) == counts{1, 2});
  CHECK(pinned == 1);

  bool was_met = true;
  for (long call = 1; was_met; ++call) {
    const long before = spy::references;
    {
      const hc::runtime sibling = without_plans();
      run(sibling, 1);
      was_met = meets_fault(call, [&] { run(sibling, 2); });
      CHECK(run(sibling, 3) == counts{1, 2});
    }
    CHECK(spy::references == before);
  }
}

TEST_CASE_METHOD(untuned,
                 "counts that a kernel stores on the host are not read, unless they don't show",
                 "[faults]") {
  const hc::view samples = upload<int>({0, 1, 1, 1});
  const std::array queues = {queue, out_of_order_queue(*this)};
  const auto reads_in_four_calls = [&](const char* one_launch, void* mapped_copy) {
    int reads = 0;
    const spy::watching watch({.on_query = spy::add_nvidia_buffers,
                               .on_read = [&] { ++reads; },
                               .mapped_copy = mapped_copy});
    const hc::runtime sibling = without_plans();
    const hc::call_options options{hc::policy("zero_copy=off").set("count.one_launch", one_launch)};
    for (std::size_t ones = 0; ones < 4; ++ones) {
      CHECK(hc::histogram(sibling, samples.slice(0, ones + 1), hc::integer(0, 2),
                          queues.at(ones % 2), options)
                .counts == counts{1, ones});
    }
    return reads;
  };
  std::array<std::uint32_t, 2> copy{};
  CHECK(reads_in_four_calls("on", nullptr) == 1);
  CHECK(reads_in_four_calls("on", copy.data()) == 4);
  CHECK(reads_in_four_calls("off", nullptr) == 4);
}

TEST_CASE_METHOD(untuned, "a plan outlives a failed enqueue, on any queue", "[faults]") {
  const hc::view samples = upload(operand());
  const reference::axis bins{5000, 0, 5000};
  const counts expected = sample_set::of(operand()).group(bins).items;
  const std::array queues = {queue, out_of_order_queue(*this)};
  auto plan = hc::plan_grouping(runtime, samples, to_axis(bins));
  const hc::groups spoiled = plan.make_output();
  for (const compute::command_queue& failing : queues) {
    bool was_met = true;
    for (long call = 1; was_met; ++call) {
      was_met = meets_fault(call, [&] { plan.enqueue(failing, samples.slice(1, 2000), spoiled); });
      const hc::groups output = plan.make_output();
      plan.enqueue(queues.at(call % 2), samples, output).wait();
      CHECK_SAME(integers(output.items), expected);
    }
  }
}
