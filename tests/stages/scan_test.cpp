#include "support/binning.hpp"

namespace {

const std::vector<std::string> scan_policies = {
    "scan.strategy=per_core,scan.groups_per_compute_unit=3", "scan.strategy=work_group",
    "scan.strategy=work_group,scan.work_group_size=4,scan.items_per_work_item=2,scan.one_pass=off"};

const std::vector<std::size_t> scan_sizes = {0,    1,    2,    3839,   3840,   3841,
                                             5888, 5889, 7680, 100003, 1000003};

/// Composes the maps x -> m * x + c, each packed as m << 16 | c. Order matters.
std::uint32_t compose(std::uint32_t a, std::uint32_t b) {
  return (a >> 16) * (b >> 16) << 16 | ((a * (b >> 16) + b) & 0xffff);
}

}  // namespace

TEST_CASE_METHOD(on_device, "sums of any length, at an offset, into a wider type", "[scan]") {
  const std::string policy = GENERATE(from_range(scan_policies));
  for (const std::size_t size : scan_sizes) {
    CAPTURE(policy, size);
    const std::vector<std::uint32_t> values = random_integers<std::uint32_t>(size + 5);
    const hc::view input = upload(values).slice(5, size);
    const guarded output(*this, hc::scalar_type::uint64, size);
    counts expected(size);

    std::exclusive_scan(values.begin() + 5, values.end(), expected.begin(), std::uint64_t{7});
    hc::scan(runtime, input, output.view(), hc::exclusive(7), queue, {policy});
    output.check(expected);

    std::inclusive_scan(values.begin() + 5, values.end(), expected.begin(), std::plus(),
                        std::uint64_t{0});
    hc::scan(runtime, input, output.view(), hc::inclusive(), queue, {policy});
    output.check(expected);
  }
}

TEST_CASE_METHOD(on_device, "one pass needs no order among its groups, even in place", "[scan]") {
  if (!hc::detail::limits_of(runtime).has_device_fence()) {
    CHECK_REFUSED(hc::unsupported_error, "scan.one_pass is not available",
                  hc::plan_scan(runtime, upload<int>({1}), hc::inclusive(),
                                {.policy = "scan.strategy=work_group,scan.one_pass=on"}));
    return;
  }
  // More tiles than a GPU runs at once, so the first to start wait in vain.
  const hc::policy backwards =
      "scan.strategy=work_group,scan.one_pass=on,scan.reverses_tiles=on,"
      "scan.work_group_size=256,scan.items_per_work_item=1";
  const auto check = [&]<class T>(std::vector<T> values) {
    const hc::view in_place = upload(values);
    hc::scan(runtime, in_place, in_place, hc::inclusive(), queue, {backwards});
    std::inclusive_scan(values.begin(), values.end(), values.begin());
    CHECK_SAME(hc::download<T>(in_place, queue), values);
  };
  check(random_integers<std::uint32_t>(400003));
  check(random_integers<std::uint64_t>(400003));
}

TEST_CASE_METHOD(on_device, "an operator need not commute or have 0 as identity", "[scan]") {
  const std::string policy = GENERATE(from_range(scan_policies));
  BOOST_COMPUTE_FUNCTION(cl_uint, combine, (cl_uint a, cl_uint b),
                         { return (a >> 16) * (b >> 16) << 16 | ((a * (b >> 16) + b) & 0xffff); });
  for (const std::size_t size : scan_sizes) {
    CAPTURE(policy, size);
    std::vector<std::uint32_t> values = random_integers<std::uint32_t>(size);
    for (std::uint32_t& value : values) value |= 1 << 16;
    std::vector<std::uint32_t> expected(size);

    hc::view in_place = upload(values);
    hc::scan(runtime, in_place, in_place, hc::inclusive(combine), queue, {policy});
    std::inclusive_scan(values.begin(), values.end(), expected.begin(), compose);
    CHECK_SAME(hc::download<std::uint32_t>(in_place, queue), expected);

    in_place = upload(values);
    hc::scan(runtime, in_place, in_place, hc::exclusive(0x30005, combine), queue, {policy});
    std::exclusive_scan(values.begin(), values.end(), expected.begin(), 0x30005U, compose);
    CHECK_SAME(hc::download<std::uint32_t>(in_place, queue), expected);
  }
}

TEST_CASE_METHOD(on_device, "signed, narrow and floating values scan in the output's type",
                 "[scan]") {
  const std::string policy = GENERATE("scan.strategy=per_core", "scan.strategy=work_group");
  const auto scanned = [&]<class T>(T, const hc::input& values, const hc::scan_rule& rule) {
    const hc::view output = hc::allocate(runtime, hc::scalar_type_of<T>, values.size());
    hc::scan(runtime, values, output, rule, queue, {policy});
    return hc::download<T>(output, queue);
  };
  const hc::view bytes = upload<std::int8_t>({-100, -100, 50, -128});
  CHECK(scanned(std::int64_t{}, bytes, hc::exclusive(-1)) ==
        std::vector<std::int64_t>{-1, -101, -201, -151});
  CHECK(scanned(std::int8_t{}, bytes, hc::inclusive(compute::max<cl_char>())) ==
        std::vector<std::int8_t>{-100, -100, 50, 50});
  CHECK(scanned(0.F, upload<hc::half>({{0x3c00}, {0x4000}, {0xb800}}), hc::inclusive()) ==
        std::vector{1.F, 3.F, 2.5F});
  CHECK(scanned(0.F, upload<float>({2, 3, 4}), hc::exclusive(0.5, compute::_1 * compute::_2)) ==
        std::vector{0.5F, 1.F, 3.F});
  if (has_fp64()) {
    CHECK(scanned(0.0, upload<float>({0x1p24F, 1, 1}), hc::inclusive()) ==
          std::vector{0x1p24, 0x1p24 + 1, 0x1p24 + 2});
  }
}

TEST_CASE_METHOD(on_device, "a scan plan takes a new start without building", "[scan]") {
  const hc::view values = upload<std::uint32_t>({1, 2, 3});
  auto plan = hc::plan_scan(runtime, values, hc::exclusive());
  const hc::scan_output output = plan.make_output();
  plan.rebind(hc::exclusive(10));
  hc::check_status(output.status, queue, plan.enqueue(queue, values, output));
  CHECK(integers(output.values) == counts{10, 11, 13});
  CHECK(runtime.programs_built() == 1);
  CHECK_REFUSED(hc::argument_error, "between inclusive and exclusive",
                plan.rebind(hc::inclusive()));
  CHECK_REFUSED(hc::argument_error, "the plan's function", plan.rebind(hc::exclusive(1, "a * b")));
}

TEST_CASE_METHOD(on_device, "a scan plan widens bytes, also into a write-only buffer", "[scan]") {
  const hc::view bytes = upload<std::uint8_t>({200, 100});
  const hc::view output(compute::buffer(context, 8, CL_MEM_WRITE_ONLY), hc::scalar_type::uint32, 2);
  hc::plan_scan(runtime, bytes, hc::inclusive()).enqueue(queue, bytes, {output});
  CHECK(integers(output) == counts{200, 300});
}

TEST_CASE_METHOD(on_device, "a scan refuses what would lose values", "[scan]") {
  using refusal = hc::argument_error;
  const hc::view values = upload<std::uint32_t>({1, 2, 3, 4});
  const auto scan_into = [&](const hc::view& input, const hc::view& output,
                             const hc::scan_rule& rule) {
    hc::scan(runtime, input, output, rule, queue);
  };
  CHECK_REFUSED(
      refusal, "the output (uint8) can't hold the input (uint32)",
      scan_into(values, hc::allocate(runtime, hc::scalar_type::uint8, 4), hc::inclusive()));
  CHECK_REFUSED(refusal, "can't hold the input (float32)",
                scan_into(upload<float>({1}), values, hc::inclusive()));
  CHECK_REFUSED(refusal, "the output (float32) can't hold",
                scan_into(values, upload<float>({0, 0, 0, 0}), hc::inclusive()));
  CHECK_REFUSED(refusal, "initial (-1) must be a value of uint32",
                scan_into(values, values, hc::exclusive(-1)));
  CHECK_REFUSED(refusal, "overlaps an input",
                scan_into(values.slice(0, 3), values.slice(1, 3), hc::inclusive()));
  CHECK_REFUSED(
      hc::unsupported_error, "needs double precision",
      hc::plan_scan(runtime, upload<double>({1}), hc::inclusive(), {.policy = "fp64=off"}));
  CHECK(integers(values) == counts{1, 2, 3, 4});
}
