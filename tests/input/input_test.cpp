#include "support/binning.hpp"

namespace {

const std::vector<std::string> shapes = {
    "count.strategy=per_core,fill.strategy=per_core,scan.strategy=per_core,count_if.strategy=per_"
    "core",
    "count.strategy=work_group,fill.strategy=work_group,scan.strategy=work_group,count_if.strategy="
    "work_"
    "group"};

}  // namespace

TEST_CASE_METHOD(on_device, "every kind of input is fused into count and fill", "[input]") {
  const std::string policy = GENERATE(from_range(shapes));
  constexpr std::size_t size = 40000;
  const std::vector<float> values = unit_floats(3 * size);
  const hc::view all = upload(values);
  std::vector<float> every_third(size);
  std::vector<std::uint32_t> thirds(size);
  for (std::uint32_t i = 0; i < size; ++i) {
    thirds[i] = 3 * i;
    every_third[i] = values[thirds[i]];
  }
  const reference::axis bins{100, 0, 1};
  const reference::grouping expected = sample_set::of(every_third).group(bins);

  const hc::input by_expression(hc::expression("v[i * step]").bind("v", all).bind("step", 3),
                                hc::scalar_type::float32, size);
  for (const hc::input& samples :
       {hc::input(all.slice(0, size, 3)), hc::indexed(all, upload(thirds)), by_expression}) {
    CAPTURE(policy);
    CHECK_SAME(hc::histogram(runtime, samples, to_axis(bins), queue, {policy}).counts,
               expected.counts);
    CHECK_SAME(hc::group(runtime, samples, to_axis(bins), queue, {policy}).items, expected.items);
  }
}

TEST_CASE_METHOD(on_device, "a length on the device limits every operation", "[input]") {
  const std::string policy = GENERATE(from_range(shapes));
  const std::vector<std::uint32_t> values = random_integers<std::uint32_t>(50000, 10);
  const hc::view all = upload(values);
  const hc::axis bins = hc::integer(0, 10);
  for (const std::int32_t length : {0, 1, 20001, 50000}) {
    CAPTURE(policy, length);
    const hc::input samples = hc::input(all).with_length(upload<std::int32_t>({length}));
    const std::vector<std::uint32_t> used(values.begin(), values.begin() + length);
    const reference::grouping expected = sample_set::of(used).group({10, 0, 10});

    const hc::histogram_result histogram = hc::histogram(runtime, samples, bins, queue, {policy});
    CHECK(histogram.counts == expected.counts);
    CHECK(histogram.samples == used.size());
    CHECK(histogram.dropped == 0);
    CHECK_SAME(hc::group(runtime, samples, bins, queue, {policy}).items, expected.items);
    CHECK(hc::count(runtime, samples, 3, queue, {policy}) == expected.counts[3]);

    const guarded sums(*this, hc::scalar_type::uint32, values.size());
    hc::scan(runtime, samples, sums.view(), hc::inclusive(), queue, {policy});
    counts expected_sums(used.size());
    std::partial_sum(used.begin(), used.end(), expected_sums.begin());
    sums.check(expected_sums);
  }
}

TEST_CASE_METHOD(on_device, "a bad length is capped and belongs to its own call", "[input]") {
  const hc::input all = upload<std::uint32_t>({0, 1, 1});
  const auto limited = [&](std::int64_t length) {
    return all.with_length(upload<std::int64_t>({length}));
  };
  auto plan = hc::plan_histogram(runtime, limited(0), hc::integer(0, 2));
  const hc::histogram_output long_one = plan.make_output();
  const hc::histogram_output negative = plan.make_output();
  plan.enqueue(queue, limited(4), long_one);
  plan.enqueue(queue, limited(-1), negative);
  CHECK(integers(long_one.counts) == counts{1, 2});
  CHECK(integers(long_one.status) == counts{hc::status::length_out_of_range});
  CHECK(integers(negative.counts) == counts{0, 0});
  CHECK_REFUSED(hc::status_error, "length on the device", hc::check_status(negative.status, queue));
  plan.enqueue(queue, limited(2), negative);
  CHECK(integers(negative.status) == counts{0});

  using fault = hc::status_error;
  CHECK_REFUSED(fault, "length", hc::histogram(runtime, limited(4), hc::integer(0, 2), queue));
  CHECK_REFUSED(fault, "length", hc::group(runtime, limited(4), hc::integer(0, 2), queue));
  CHECK_REFUSED(fault, "length", hc::count(runtime, limited(4), 1, queue));
  CHECK_REFUSED(fault, "length", samples_of<std::uint32_t>(limited(4)));
  CHECK_REFUSED(hc::argument_error, "must be 1 integer", all.with_length(upload<float>({1})));
}

TEST_CASE_METHOD(on_device, "an index outside the values is reported", "[input]") {
  const hc::view values = upload<hc::half>({{0x3c00}, {0x4000}, {0x4200}, {0x4400}}).slice(1, 2, 2);
  const auto at = [&](std::int16_t index) {
    return samples_of<float>(hc::indexed(values, upload<std::int16_t>({0, index})));
  };
  CHECK(at(1) == std::vector{2.F, 4.F});
  CHECK_REFUSED(hc::status_error, "an index is outside", at(2));
  CHECK_REFUSED(hc::status_error, "an index is outside", at(-1));
  CHECK_REFUSED(hc::argument_error, "must be integers", hc::indexed(values, values));
}

TEST_CASE_METHOD(on_device, "a user's definitions may have the library's names", "[input]") {
  hc::expression code("count(clear(i)).end");
  code.define("typedef struct { int end; } chunk_t; typedef int sample_t, bound_t;")
      .define("sample_t clear(bound_t x) { return x + 1; }")
      .define("chunk_t count(int x) { chunk_t result = {x}; return result; }");
  CHECK(
      hc::histogram(runtime, {code, hc::scalar_type::int32, 2}, hc::integer(0, 3), queue).counts ==
      counts{0, 1, 1});
}

TEST_CASE_METHOD(on_device, "an expression's values are bound at enqueue", "[input]") {
  const hc::view table = upload<int>({1, 2, 3, 4});
  // The names are ones that the kernels use themselves.
  hc::expression code("twice(bound[i]) + COPIES // a comment");
  code.define("int twice(int x) { return 2 * x; }").bind("bound", table).bind("COPIES", 0);
  const auto samples = [&] { return hc::input(code, hc::scalar_type::int32, 2); };
  auto plan = hc::plan_histogram(runtime, samples(), hc::integer(5, 10));
  const hc::histogram_output output = plan.make_output();
  code.bind("bound", table.slice(2, 2)).bind("COPIES", 1);
  plan.enqueue(queue, samples(), output);
  CHECK(integers(output.counts) == counts{0, 0, 1, 0, 1});
  CHECK(runtime.programs_built() == 1);

  using refusal = hc::argument_error;
  CHECK_REFUSED(refusal, "must be a C identifier", code.bind("2x", 1));
  CHECK_REFUSED(refusal, "must be packed", code.bind("v", table.slice(0, 2, 2)));
  CHECK_REFUSED(refusal, "'i' is its parameter",
                hc::input(code.bind("i", 1), hc::scalar_type::int32, 1));
  CHECK_REFUSED(refusal, "the code is empty", hc::expression(" "));
}
