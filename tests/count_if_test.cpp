#include "support/binning.hpp"

TEST_CASE_METHOD(on_device, "both strategies count matches of any length and offset",
                 "[count_if]") {
  using compute::_1;
  const std::string policy =
      GENERATE("count_if.strategy=per_core", "count_if.strategy=work_group",
               "count_if.strategy=work_group,count_if.work_group_size=16,count_if.load_bytes=4");
  for (const std::size_t size : {0, 1, 5, 4097, 500003}) {
    CAPTURE(policy, size);
    const std::vector<float> values = unit_floats(size + 3);
    const auto expected =
        std::count_if(values.begin() + 3, values.end(), [](float x) { return x > 0.25F; });
    CHECK(hc::count_if(runtime, upload(values).slice(3, size), _1 > 0.25F, queue, {policy}) ==
          static_cast<std::uint64_t>(expected));
  }
  CHECK(runtime.programs_built() == 1);
}

TEST_CASE_METHOD(on_device, "a predicate's result counts once, whatever its value", "[count_if]") {
  CHECK(hc::count_if(runtime, upload<std::int64_t>({0, 7, -1, std::int64_t{1} << 40}), "x",
                     queue) == 3);
  CHECK(hc::count_if(runtime, upload<float>({0, 0.5F}), "x", queue) == 1);
}

TEST_CASE_METHOD(on_device, "more than 2^32 matches", "[count_if]") {
  constexpr std::uint64_t size = (std::uint64_t{1} << 32) + 5000;
  const compute::counting_iterator<cl_ulong> first(0);
  CHECK(hc::count_if(runtime, first, first + size, compute::_1 >= cl_ulong{3}, queue) == size - 3);
}

TEST_CASE_METHOD(on_device, "count compares as real numbers", "[count_if]") {
  const hc::view floats = upload<float>({0.1F, 0.F, -0.F, 1e-45F, std::nanf(""), 3, 3});
  CHECK(hc::count(runtime, floats, 3, queue) == 2);
  CHECK(hc::count(runtime, floats, 0.1F, queue) == 1);
  CHECK(hc::count(runtime, floats, 0.1, queue) == 0);
  CHECK(hc::count(runtime, floats, 0, queue) == 2);
  CHECK(hc::count(runtime, floats, std::nan(""), queue) == 0);

  const compute::vector<cl_uchar> bytes = device_vector<cl_uchar>({65, 255, 1, 1});
  CHECK(hc::count(runtime, bytes.begin(), bytes.end(), 'A', queue) == 1);
  CHECK(hc::count(runtime, bytes, -1, queue) == 0);
  CHECK(hc::count(runtime, bytes, 257, queue) == 0);
  CHECK(hc::count(runtime, bytes, 1.5, queue) == 0);
  CHECK(hc::count(runtime, upload<double>({0.1, 0.2}), 0.1, queue, {"fp64=off"}) == 1);
}

TEST_CASE_METHOD(on_device, "a count_if plan takes new constants without building", "[count_if]") {
  using compute::_1;
  const hc::view values = upload<std::int32_t>({1, 2, 3, 4, 5});
  auto plan = hc::plan_count_if(runtime, values, _1 > 1);
  const hc::count_if_output output = plan.make_output();
  plan.rebind(_1 > 3);
  plan.enqueue(queue, values, output);
  CHECK(integers(output.count) == counts{2});
  CHECK(runtime.programs_built() == 1);
  CHECK_REFUSED(hc::argument_error, "the plan's predicate is `(x > captured0)`",
                plan.rebind(_1 < 3));
  CHECK_REFUSED(hc::unsupported_error, "needs double precision",
                hc::count_if(runtime, upload<double>({1}), "x > 0", queue, {"fp64=off"}));
}
