#include "support/lists.hpp"

TEST_CASE_METHOD(on_device, "every path moves records of any width", "[records]") {
  const std::string policy = GENERATE(
      as<std::string>(), "", "fill.digit_bits=4", "fill.strategy=per_core,fill.digit_bits=5",
      in_small_groups("buckets"), in_small_groups("digits") + ",fill.digit_bits=4");
  CAPTURE(policy);
  check_moving(*this, policy, 20001);
}

TEST_CASE_METHOD(on_device, "gather moves vectors", "[records]") {
  using compute::float4_;
  const std::vector<float4_> points = {{1, 2, 3, 4}, {5, 6, 7, 8}};
  const compute::vector<float4_> values = device_vector(points);
  const hc::bin_lists lists{upload<int>({0, 2, 3}), upload<int>({1, 0, 1})};
  compute::vector<float4_> output(3, context);
  hc::gather(runtime, values, lists, output, queue);
  const std::vector<float> expected = {5, 6, 7, 8, 1, 2, 3, 4, 5, 6, 7, 8};
  CHECK(hc::download<float>({output.get_buffer(), hc::scalar_type::float32, 12}, queue) ==
        expected);

  const hc::records floats({values.get_buffer(), hc::scalar_type::float32, 8}, 4);
  auto plan = hc::plan_gather(runtime, floats, lists);
  const hc::list_output planned = plan.make_output();
  plan.enqueue(queue, floats, lists, planned);
  CHECK(hc::download<float>(planned.values, queue) == expected);
  CHECK_REFUSED(
      hc::status_error, "index",
      hc::gather(runtime, values, {lists.offsets, upload<int>({1, 2, 1})}, output, queue));
}

TEST_CASE_METHOD(on_device, "records that don't fit are refused", "[records]") {
  using refusal = hc::argument_error;
  const hc::view keys = upload<int>({0, 1}), six = upload<int>({0, 1, 2, 3, 4, 5});
  CHECK_REFUSED(refusal, "6 values don't divide into records of 4", hc::records(six, 4));
  CHECK_REFUSED(refusal, "width (0)", hc::records(six, 0));
  CHECK_REFUSED(refusal, "payload 0 must have 2 items, not 3 (",
                hc::dataset(keys).moving({{six, 2}}));
  const hc::dataset data = hc::dataset(keys).moving({{six, 3}});
  CHECK_REFUSED(refusal, "takes no payload", hc::group(runtime, data, hc::integer(0, 2), queue));
  auto plan = hc::plan_grouping(runtime, data, hc::integer(0, 2));
  hc::groups output = plan.make_output();
  CHECK_REFUSED(refusal, "moved payloads", plan.enqueue(queue, keys, output));
  output.moved = {{six, 3}};
  CHECK_REFUSED(refusal, "overlap", plan.enqueue(queue, data, output));
  output.moved = {{upload<int>({0, 0, 0, 0}), 2}};
  CHECK_REFUSED(refusal, "records of 12 bytes, not 8", plan.enqueue(queue, data, output));
  output.moved.clear();
  CHECK_REFUSED(refusal, "must have 1 moved payloads, not 0", plan.enqueue(queue, data, output));
}
