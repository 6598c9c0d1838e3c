#include <malloc.h>

#include <thread>

#include <boost/compute/user_event.hpp>

#include "operations.hpp"
#include "spy.hpp"

TEST_CASE_METHOD(on_device, "a plan and its runtime may go while its work waits", "[lifetime]") {
  const reference::axis bins{5000, 0.1, 4000};
  compute::user_event gate(context);
  hc::groups output;
  compute::event done;
  {
    const hc::runtime brief(queue);
    const hc::view samples = hc::upload(brief, operand());
    auto plan = hc::plan_grouping(brief, samples, to_axis(bins));
    output = plan.make_output();
    done = plan.enqueue(queue, samples, output, gate);
  }
  const hc::view in_the_freed_memory = upload(std::vector<int>(1 << 20, -1));
  CHECK(done.status() != CL_COMPLETE);
  gate.set_status(CL_COMPLETE);
  const counts expected = sample_set::of(operand()).group(bins).items;
  CHECK_SAME(integers(output.items.slice(0, expected.size())), expected);
}

TEST_CASE_METHOD(in_own_context, "a runtime gives back every reference", "[lifetime]") {
  const auto held = [&] { return context.get_info<cl_uint>(CL_CONTEXT_REFERENCE_COUNT); };
  const long references = spy::references;
  const cl_uint before = held();
  check_every_operation(hc::runtime(queue), queue);
  queue.finish();
  CHECK(spy::references == references);
  // A driver's own thread may let go of the last command a little later.
  for (int turn = 0; turn < 1000 && held() != before; ++turn)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  CHECK(held() == before);
}

TEST_CASE_METHOD(on_device, "100,000 calls leak nothing", "[lifetime]") {
  const hc::view samples = upload(operand()).slice(0, 64);
  std::vector<operation> operations = every_operation();
  const auto call = [&](std::size_t times) {
    for (std::size_t k = 0; k < times; ++k) {
      if (k % 10 == 0) {
        const operation& each = operations[k / 10 % operations.size()];
        each.run(runtime, queue, each.name == "reduce" ? upload(operand()) : samples, {});
      } else {
        hc::histogram(runtime, samples, hc::regular(7, 0.1, k + 1), queue);
      }
    }
    return std::tuple(spy::references.load(), runtime.programs_built(), mallinfo2().uordblks);
  };
  const auto [references, programs, bytes] = call(1000);
  const auto [references_after, programs_after, bytes_after] = call(100000);
  CHECK(references_after == references);
  CHECK(programs_after == programs);
  // Less than the smallest allocation in every 10 calls.
  CHECK(bytes_after < bytes + 300000);
}

TEST_CASE("a program exits cleanly with a static runtime and plan", "[.exit]") {
  static const on_device kept;
  static const hc::view samples = kept.upload(operand());
  static auto plan = hc::plan_histogram(kept.runtime, samples, hc::regular(7, -0.1, 5000.7));
  plan.enqueue(kept.queue, samples, plan.make_output()).wait();
  check_every_operation(kept.runtime, kept.queue);
}
