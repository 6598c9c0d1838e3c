#include <thread>

#include "support/binning.hpp"

namespace {

cl_uint references(const compute::context& context) {
  return context.get_info<cl_uint>(CL_CONTEXT_REFERENCE_COUNT);
}

}  // namespace

TEST_CASE_METHOD(on_device, "a repeated call reuses its plan, with its own data and constants",
                 "[one_call]") {
  const hc::view output = hc::allocate(runtime, hc::scalar_type::int32, 4);
  const hc::bin_lists lists{upload<int>({0, 0, 2}), upload<int>({2, 0})};
  for (const int k : {0, 1, 2}) {
    CAPTURE(k);
    const hc::view values = upload<int>({k, 2, 5 + k, 1}).slice(0, 3 + k % 2);
    const std::uint64_t more = k % 2;
    const hc::axis bins = hc::regular(2, 0, k == 2 ? 16 : 10);
    CHECK(hc::histogram(runtime, values, bins, queue).counts ==
          (k == 2 ? counts{3, 0} : counts{2 + more, 1}));
    CHECK(hc::group(runtime, values, bins, queue).offsets ==
          (k == 2 ? counts{0, 3, 3} : counts{0, 2 + more, 3 + more}));
    CHECK(hc::digitize(runtime, values, bins, queue).at(2) == (k == 2 ? 0 : 1));
    CHECK(hc::count(runtime, values, k, queue) == (k == 0 ? 1 : 2));
    CHECK(hc::find_range(runtime, values, queue).at(0) == hc::bounds{k, 5 + k});
    hc::scan(runtime, values, output, hc::exclusive(k), queue);
    CHECK(integers(output).at(2) == 2U * k + 2);
    hc::gather(runtime, values, lists, output, queue);
    CHECK(integers(output).at(0) == 5U + k);
    hc::reduce(runtime, values, lists, output, hc::reduction(-k, "max(a, b)"), queue);
    CHECK(hc::download<int>(output.slice(0, 2), queue) == std::vector{-k, 5 + k});
    CHECK(hc::detail::shelf_of(runtime).size() == 8);
  }
}

TEST_CASE_METHOD(on_device, "a call with another shape gets a plan of its own", "[one_call]") {
  const hc::view values = upload<int>({0, 1, 1, 5});
  const hc::dataset masked = hc::dataset(values).masked(upload<int>({1, 0, 1, 1}));
  for (int round = 0; round < 2; ++round) {
    CHECK(hc::histogram(runtime, values, hc::integer(0, 2), queue).counts == counts{1, 2});
    CHECK(hc::histogram(runtime, masked, hc::integer(0, 2), queue).counts == counts{1, 1});
    CHECK(hc::histogram(runtime, values, hc::variable({0, 1 + round, 6}), queue).counts ==
          (round == 0 ? counts{1, 3} : counts{3, 1}));
  }
  CHECK(hc::detail::shelf_of(runtime).size() == 3);
}

TEST_CASE_METHOD(in_own_context, "the plans that stay hold nothing of the caller's", "[one_call]") {
  const hc::view values = upload<int>({0, 1, 1});
  const hc::view limit = upload<int>({0});
  const auto count_of = [](const hc::view& held) {
    return held.buffer().get_info<cl_uint>(CL_MEM_REFERENCE_COUNT);
  };
  const std::array before = {references(context), count_of(values), count_of(limit)};
  {
    const hc::runtime own(queue);
    CHECK(hc::count(own, values, 1, queue) == 2);
    CHECK(hc::count_if(own, values, hc::expression("x > limit[0]").bind("limit", limit), queue) ==
          2);
    CHECK(hc::detail::shelf_of(own).size() == 1);
  }
  // A driver may let go of a finished command's objects a moment later.
  const auto now = [&] {
    return std::array{references(context), count_of(values), count_of(limit)};
  };
  for (int tries = 0; tries < 500 && now() != before; ++tries) {
    queue.enqueue_marker().wait();
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  CHECK(now() == before);
}
