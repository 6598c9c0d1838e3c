#include "support/binning.hpp"

#include <boost/compute/user_event.hpp>

TEST_CASE_METHOD(on_device, "rebind builds nothing and leaves earlier enqueues alone", "[plan]") {
  const sample_set samples = sample_set::of(unit_floats(30000));
  const hc::view values = samples.upload(runtime);
  const reference::axis before{100, 0.1, 0.9};
  const reference::axis after{3000, -0.3, 0.7};
  auto plan = hc::plan_grouping(runtime, values, to_axis(before), {.max_bins = 4096});
  const hc::groups first = plan.make_output();
  const hc::groups second = plan.make_output();
  const std::size_t built = runtime.programs_built();

  compute::user_event gate(context);
  plan.enqueue(queue, values, first, gate);
  plan.rebind(to_axis(after));
  const compute::event done = plan.enqueue(queue, values, second);
  CHECK(done.status() != CL_COMPLETE);
  gate.set_status(CL_COMPLETE);

  CHECK_SAME(integers(first.offsets.slice(0, 101)), samples.group(before).offsets);
  CHECK_SAME(integers(second.offsets.slice(0, 3001)), samples.group(after).offsets);
  CHECK(runtime.programs_built() == built);
}

TEST_CASE_METHOD(on_device, "a plan orders its calls across out-of-order queues", "[plan]") {
  const bool can_reorder =
      (device.get_info<cl_command_queue_properties>(CL_DEVICE_QUEUE_PROPERTIES) &
       CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
  const cl_command_queue_properties order =
      can_reorder ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0;
  compute::command_queue one(context, device, order);
  compute::command_queue other(context, device, order);
  const std::vector<float> floats = unit_floats(100000);
  const hc::view late = upload(std::vector<float>(floats.size()));
  const reference::axis bins{20000, 0, 1};
  const reference::grouping expected = sample_set::of(floats).group(bins);
  auto plan = hc::plan_grouping(runtime, late, to_axis(bins));
  const std::array outputs = {plan.make_output(), plan.make_output(), plan.make_output()};

  // Only the first call waits for the samples; a call that overtook it would see zeros.
  compute::user_event gate(context);
  const compute::event written =
      one.enqueue_write_buffer_async(late.buffer(), 0, 4 * floats.size(), floats.data(), gate);
  plan.enqueue(one, late, outputs[0], written.get());
  plan.enqueue(one, late, outputs[1]);
  const compute::event done = plan.enqueue(other.get(), late, outputs[2]);
  other.flush();
  gate.set_status(CL_COMPLETE);
  done.wait();
  for (const hc::groups& output : outputs) {
    CHECK_SAME(integers(output.items.slice(0, expected.items.size())), expected.items);
  }
}

TEST_CASE_METHOD(on_device, "input, outputs and scratch may be views of one arena", "[plan]") {
  const sample_set samples = sample_set::of(random_integers<std::uint32_t>(1000, 50000));
  const reference::grouping expected = samples.group({50000, 0, 50000});
  auto plan = hc::plan_grouping(runtime, samples.upload(runtime), hc::integer(0, 50000),
                                {.scratch = hc::scratch_owner::caller});
  const std::size_t scratch_words = plan.scratch_bytes() / 4;
  std::vector<std::uint32_t> contents(52001 + scratch_words + 1, 0xdeadbeef);
  std::memcpy(contents.data(), samples.bytes.data(), samples.bytes.size());
  const hc::view arena = upload(contents);
  const hc::view values = arena.slice(0, 1000);
  const hc::groups output{arena.slice(1000, 50001), arena.slice(51001, 1000)};

  using refusal = hc::argument_error;
  CHECK_REFUSED(refusal, "needs set_scratch()", plan.enqueue(queue, values, output));
  CHECK_REFUSED(refusal, "but the plan needs",
                plan.set_scratch(arena.slice(52001, scratch_words - 1)));
  plan.set_scratch(arena.slice(52000, scratch_words));
  CHECK_REFUSED(refusal, "items overlaps scratch", plan.enqueue(queue, values, output));
  plan.set_scratch(arena.slice(52001, scratch_words));
  CHECK_REFUSED(refusal, "offsets overlaps an input",
                plan.enqueue(queue, arena.slice(1, 1000), output));
  CHECK_REFUSED(refusal, "items overlaps offsets",
                plan.enqueue(queue, values, {output.offsets, arena.slice(51000, 1000)}));

  plan.enqueue(queue, values, output);
  CHECK_SAME(integers(output.offsets), expected.offsets);
  CHECK_SAME(integers(output.items), expected.items);
  CHECK(integers(arena).back() == 0xdeadbeef);
}

TEST_CASE_METHOD(on_device, "a call that doesn't fit its plan is refused untouched", "[plan]") {
  using refusal = hc::argument_error;
  const hc::view values = upload<float>({1, 2, 3, 4});
  auto plan = hc::plan_histogram(runtime, values.slice(0, 3), hc::regular(4, 0, 4));
  const guarded output(*this, hc::scalar_type::uint32, 4);
  const auto enqueue = [&](const hc::input& samples) {
    plan.enqueue(queue, samples, {output.view()});
  };
  const auto enqueue_into = [&](const hc::view& target) {
    plan.enqueue(queue, values.slice(0, 3), {target});
  };

  CHECK_REFUSED(refusal, "4 items, but the plan's max_items is 3", enqueue(values));
  CHECK_REFUSED(refusal, "samples are float32, not int32", enqueue(upload<int>({1})));
  CHECK_REFUSED(refusal, "the plan's input is a packed view, not a strided view",
                enqueue(values.slice(0, 2, 2)));
  CHECK_REFUSED(refusal, "the plan's length",
                enqueue(hc::input(values.slice(0, 3)).with_length(upload<int>({1}))));
  CHECK_REFUSED(refusal, "counts must hold 4 of uint32, not 3 of uint32",
                enqueue_into(output.view().slice(0, 3)));
  CHECK_REFUSED(refusal, "not 4 of int32", enqueue_into(upload<int>({0, 0, 0, 0})));
  CHECK_REFUSED(
      refusal, "read-only",
      enqueue_into({compute::buffer(context, 16, CL_MEM_READ_ONLY), hc::scalar_type::uint32, 4}));
  CHECK_REFUSED(refusal, "5 bins, but the plan's max_bins is 4", plan.rebind(hc::regular(5, 0, 1)));
  CHECK_REFUSED(refusal, "not variable", plan.rebind(hc::variable({0, 1})));
  CHECK_REFUSED(refusal, "with outside::flow",
                plan.rebind(hc::regular(1, 0, 1, {.outside = hc::outside::flow})));

  const in_own_context elsewhere;
  CHECK_REFUSED(refusal, "runtime's context", enqueue(elsewhere.upload<float>({1})));
  CHECK_REFUSED(refusal, "queue must be on the runtime's",
                plan.enqueue(elsewhere.queue, values.slice(0, 3), {output.view()}));
  output.check({});
}

TEST_CASE_METHOD(on_device, "a column of another type is refused by its role", "[plan]") {
  const hc::view x = upload<float>({1, 2});
  const hc::view other = upload<int>({1, 2});
  const auto data = [&](const hc::view& y, const hc::view& mask, const hc::view& weights) {
    return hc::dataset(x).against(y).masked(mask).weighted(weights);
  };
  auto plan = hc::plan_histogram(runtime, data(x, x, x), std::vector(2, hc::regular(4, 0, 4)));
  const auto check = [&](const char* expected, const hc::dataset& given) {
    CHECK_REFUSED(hc::argument_error, expected, plan.enqueue(queue, given, plan.make_output()));
  };
  check("further coordinates are float32, not int32", data(other, x, x));
  check("mask is float32, not int32", data(x, other, x));
  check("weights are float32, not int32", data(x, x, other));
}

TEST_CASE_METHOD(on_device, "overlap is seen through sub-buffers", "[plan]") {
  alignas(4096) static std::array<std::byte, 8192> host;
  const bool is_over_host = GENERATE(false, true);
  compute::buffer whole(context, 8192, CL_MEM_READ_WRITE | (is_over_host ? CL_MEM_USE_HOST_PTR : 0),
                        is_over_host ? host.data() : nullptr);
  const hc::view tail(whole.create_subbuffer(CL_MEM_READ_WRITE, 4096, 4096),
                      hc::scalar_type::uint32, 4);
  const hc::view values(whole, hc::scalar_type::uint32, 1025);
  auto plan = hc::plan_histogram(runtime, values, hc::integer(0, 4));
  CHECK_REFUSED(hc::argument_error, "overlaps an input", plan.enqueue(queue, values, {tail}));
  CHECK_NOTHROW(plan.enqueue(queue, values.slice(0, 1024), {tail}).wait());
}
