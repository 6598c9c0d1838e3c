#include <mutex>
#include <thread>

#include <boost/compute/image/image2d.hpp>
#include <boost/compute/user_event.hpp>

#include "khronos.hpp"
#include "operations.hpp"
#include "spy.hpp"

namespace {

struct with_grouping : on_device {
  reference::axis bins{5000, 0, 5000};
  hc::view samples = upload(operand());
  counts expected = sample_set::of(operand()).group(bins).items;
  hc::grouping_plan plan = hc::plan_grouping(runtime, samples, to_axis(bins));

  void check_runs_on(const compute::command_queue& chosen) {
    const hc::groups output = plan.make_output();
    CHECK_SAME(
        hc::detail::download_widened(output.items, chosen, plan.enqueue(chosen, samples, output)),
        expected);
  }
};

/// Where the compiler takes `Khronos made(source)`, that must hold a reference of its own.
template <class Khronos, class Source>
void check_takes_a_reference(const Source& source) {
  const long before = spy::references;
  { const Khronos copied = source(); }
  if constexpr (requires { Khronos(source()); }) {
    const Khronos made(source());
  }
  if constexpr (requires(Khronos assigned) { assigned = source(); }) {
    Khronos assigned;
    assigned = source();
  }
  CHECK(spy::references == before);
}

}  // namespace

TEST_CASE_METHOD(with_grouping, "the Khronos bindings release only what is theirs", "[events]") {
  const hc::groups output = plan.make_output();
  auto done = plan.enqueue(queue, samples, output);
  check_takes_a_reference<cl::Event>([&] { return plan.enqueue(queue, samples, output); });
  check_takes_a_reference<cl::Event>([&]() -> auto& { return done; });
  check_takes_a_reference<cl::Context>([&]() -> auto& { return runtime.context(); });
  CHECK(cl::Event(plan.enqueue(queue, samples, output), true).wait() == CL_SUCCESS);

  // It still does all that a compute::event does.
  done = done.get() != nullptr ? plan.enqueue(queue, samples, output) : compute::event();
  cl_event raw = done;
  CHECK_SAME(hc::detail::download_widened(output.items, queue, {raw, done}), expected);
}

TEST_CASE_METHOD(with_grouping, "a plan runs again after an event has failed", "[events]") {
  const compute::command_queue failing(context, device);
  const compute::command_queue other(context, device);
  const hc::groups untouched{upload(std::vector<std::uint32_t>(5001, 7)), plan.make_output().items};
  for (const compute::command_queue& next : {other, failing}) {
    check_runs_on(failing);
    compute::user_event gate(context);
    const compute::event done = plan.enqueue(failing, samples, untouched, gate);
    gate.set_status(-1);
    CHECK_THROWS_AS(hc::download<std::uint32_t>(untouched.offsets, other, done), hc::opencl_error);
    check_runs_on(next);
    CHECK_SAME(integers(untouched.offsets), counts(5001, 7));
  }
}

TEST_CASE_METHOD(on_device, "an image object's copies keep their place in a call", "[events]") {
  // Three bands of rows, each with a value of its own.
  constexpr std::size_t width = 2048, band = 1024 * width;
  std::vector<std::uint32_t> pixels(3 * band);
  for (std::size_t i = 0; i < pixels.size(); ++i)
    pixels[i] = static_cast<std::uint32_t>(i / band) * 0x01010101U;
  compute::image2d object(context, width, pixels.size() / width,
                          compute::image_format(CL_RGBA, CL_UNSIGNED_INT8), CL_MEM_READ_ONLY);
  const hc::dataset reds = hc::points(hc::image(object).select({0}));
  auto plan =
      hc::plan_histogram(runtime, reds, hc::integer(0, 3), {.policy = "count.strategy=per_core"});
  const hc::histogram_output output = plan.make_output();
  const compute::command_queue unordered(
      context, device, out_of_order_queue(*this).get_properties() | CL_QUEUE_PROFILING_ENABLE);

  compute::user_event gate(context);
  plan.set_profiling(true);
  const compute::event done = plan.enqueue(unordered, reds, output, gate);
  queue.enqueue_write_image(object, object.origin(), object.size(), pixels.data());
  gate.set_status(CL_COMPLETE);
  CHECK(hc::detail::download_widened(output.counts, queue, done) == counts(3, band));
  CHECK(std::ranges::count(plan.last_profile().stages, "copy_image", &hc::stage_time::name) == 3);

  // Intel's CPU runtime crashes when any program fails an event on an out-of-order queue.
  const compute::command_queue ordered(context, device, CL_QUEUE_PROFILING_ENABLE);
  compute::user_event failing(context);
  const compute::event failed = plan.accumulate(ordered, reds, output, failing);
  failing.set_status(-1);
  CHECK_THROWS_AS(hc::download<std::uint32_t>(output.counts, queue, failed), hc::opencl_error);
  CHECK(integers(output.counts) == counts(3, band));
}

TEST_CASE_METHOD(with_grouping, "an event that has failed already is refused", "[events]") {
  compute::user_event failed(context);
  failed.set_status(-1);
  CHECK_THROWS_AS(plan.enqueue(queue, samples, plan.make_output(), failed), hc::opencl_error);
  CHECK_THROWS_AS(hc::download<float>(samples, queue, failed), hc::opencl_error);
  CHECK_THROWS_AS(hc::group(runtime, samples, to_axis(bins), queue, {.after = failed}),
                  hc::opencl_error);
  check_runs_on(queue);
}

TEST_CASE_METHOD(on_device, "counts in pinned memory wait for events, and outlive a failed one",
                 "[events]") {
  const hc::view samples = upload<int>({0, 1, 1});
  const auto run = [&](std::size_t items, const hc::wait_list& after) {
    return hc::histogram(runtime, samples.slice(0, items), hc::integer(0, 2), queue,
                         {.policy = "zero_copy=off", .after = after})
        .counts;
  };
  // As in the next test.
  std::mutex ending_events;
  const spy::watching watch({.on_query = spy::add_nvidia_buffers,
                             .on_release = [&] { const std::scoped_lock wait(ending_events); }});
  for (const cl_int status : {CL_COMPLETE, -1, CL_COMPLETE}) {
    CHECK(run(1, {}) == counts{1, 0});
    CHECK(run(2, {}) == counts{1, 1});
    compute::user_event gate(context);
    const std::jthread opening([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(300));
      const std::scoped_lock lock(ending_events);
      gate.set_status(status);
    });
    if (status == CL_COMPLETE) {
      CHECK(run(3, gate) == counts{1, 2});
    } else {
      CHECK_THROWS_AS(run(3, gate), hc::opencl_error);
    }
  }
}

TEST_CASE_METHOD(on_device, "a blocking call throws if an event fails while it waits", "[events]") {
  const hc::view samples = upload(operand());
  // PoCL 3.1 wakes the waiting thread while it still uses the events that fail.
  std::mutex failing_events;
  const spy::watching watch({.on_release = [&] { const std::scoped_lock wait(failing_events); }});
  for (const operation& each : every_operation()) {
    CAPTURE(each.name);
    CHECK_SAME(each.run(runtime, queue, samples, {}), each.expected);
    compute::user_event gate(context);
    const std::jthread failing([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(300));
      const std::scoped_lock lock(failing_events);
      gate.set_status(-1);
    });
    CHECK_THROWS_AS(each.run(runtime, queue, samples, {.after = gate}), hc::opencl_error);
  }
}

TEST_CASE_METHOD(with_grouping, "the queue of an awaited event is flushed", "[events]") {
  const hc::groups output = plan.make_output();
  const bool reads = GENERATE(false, true);
  compute::command_queue other(context, device);
  compute::user_event gate(context);
  const compute::event marker = other.enqueue_marker(compute::wait_list(gate));
  bool was_flushed = false;
  const spy::watching watch({.on_flush = [&](cl_command_queue flushed) {
    if (flushed == other.get() && !std::exchange(was_flushed, true)) gate.set_status(CL_COMPLETE);
  }});
  if (reads) {
    hc::download<float>(samples, queue, marker);
  } else {
    plan.enqueue(queue, samples, output, marker);
  }
  CHECK(was_flushed);
  if (!was_flushed) gate.set_status(CL_COMPLETE);
  queue.finish();
}

TEST_CASE_METHOD(on_device, "a context that can't be retained is refused", "[events]") {
  const spy::watching watch({.released_context = context.get()});
  CHECK_REFUSED(hc::argument_error, "the context has been released", hc::runtime(queue.get()));
}
