#include <thread>

#include <histocl/detail/plan_cache.hpp>

#include "support/binning.hpp"

namespace {

std::size_t kept_plans(const hc::runtime& owner) {
  return hc::detail::state_of(owner).plans->size();
}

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
    CHECK(kept_plans(runtime) == 8);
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
  CHECK(kept_plans(runtime) == 3);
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
    CHECK(kept_plans(own) == 1);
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

TEST_CASE_METHOD(on_device, "host data is streamed through kept plans", "[one_call]") {
  std::vector<int> values(1000);
  const hc::call_options in_chunks{.chunk_bytes = 1000};
  for (const int shift : {0, 1}) {
    std::vector<int> bins;
    for (int k = 0; k < 1000; ++k) {
      values[k] = (k + shift) % 5;
      bins.push_back(values[k] == 4 ? -1 : values[k]);
    }
    const hc::view host = hc::host_view(values);
    CHECK(hc::digitize(runtime, host, hc::integer(0, 4), queue, in_chunks) == bins);
    CHECK(hc::histogram(runtime, host, hc::integer(0, 4), queue, in_chunks).counts ==
          counts(4, 200));
    CHECK(hc::count(runtime, host, shift, queue, in_chunks) == 200);
    CHECK(hc::find_range(runtime, host, queue, in_chunks).at(0) == hc::bounds{0, 4});
    CHECK(kept_plans(runtime) == 4);
  }
}
