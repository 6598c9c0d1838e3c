#include "support/boxes.hpp"

namespace {

std::vector<counts> lists_in(const hc::grouping_result& found) {
  std::vector<counts> lists;
  for (std::size_t bin = 0; bin + 1 < found.offsets.size(); ++bin)
    lists.push_back(hc::detail::slice_of(found.items, found.offsets[bin],
                                         found.offsets[bin + 1] - found.offsets[bin]));
  return lists;
}

}  // namespace

TEST_CASE_METHOD(on_device, "an interval is in every bin from its low end's to its high end's",
                 "[boxes]") {
  const hc::view lows = upload<float>({0.5F, -9, 3, 2, std::nanf(""), -1, 1});
  const hc::view highs = upload<float>({2, 0.5F, 1, 2, 9, -0.F, HUGE_VALF});
  const hc::axis bins = hc::regular(4, 0, 4);
  CHECK(lists_in(hc::group(runtime, hc::boxes(lows, highs), bins, queue)) ==
        std::vector<counts>{{0, 1, 5}, {0, 6}, {0, 3, 6}, {6}});
  const hc::histogram_result half_open =
      hc::histogram(runtime, hc::boxes(lows, highs, hc::box_ends::half_open), bins, queue);
  CHECK(half_open.counts == counts{2, 2, 1, 1});
  CHECK(std::pair(half_open.samples, half_open.dropped) ==
        std::pair<std::uint64_t, std::uint64_t>(6, 0));
}

TEST_CASE_METHOD(on_device, "an interval goes once round an axis that wraps", "[boxes]") {
  const hc::dataset arcs = hc::boxes(upload<int>({3, -1001, 7}), upload<int>({5, 1000, 7}));
  CHECK(lists_in(hc::group(runtime, arcs, hc::integer(0, 4, {.outside = hc::outside::wrap}),
                           queue)) == std::vector<counts>{{0, 1}, {0, 1}, {1}, {0, 1, 2}});
}

TEST_CASE_METHOD(on_device, "boxes stream from the host, masked and in segments", "[boxes]") {
  const std::vector<std::uint8_t> lows = {0, 0, 1, 0, 2}, highs = {1, 255, 1, 3, 2},
                                  mask = {1, 1, 0, 1, 1};
  const std::vector<int> offsets = {0, 3, 5};
  const hc::dataset data = hc::boxes(hc::host_view(lows), hc::host_view(highs))
                               .masked(hc::host_view(mask))
                               .segmented(hc::host_view(offsets));
  CHECK(hc::histogram(runtime, data, hc::integer(0, 3), queue, {.chunk_bytes = 6}).counts ==
        counts{2, 2, 1, 1, 1, 2});
  CHECK(hc::histogram(runtime, data, hc::integer(300, 301), queue).counts == counts{0, 0});
}

TEST_CASE_METHOD(on_device, "lists that outgrow their room say what they need", "[boxes]") {
  std::vector<float> lows = unit_floats(2000), highs = lows;
  lows[1000] = 0;
  highs[1000] = 1;
  const reference::axis side{300, 0, 1};
  const reference::box_column column{side, sample_set::of(lows), sample_set::of(highs)};
  const reference::grouping expected =
      reference::group_boxes({column, column}, hc::box_ends::closed, {0, 2000});
  const hc::dataset data = hc::boxes({upload(lows), upload(lows)}, {upload(highs), upload(highs)});
  const std::vector axes(2, to_axis(side));
  CHECK_SAME(hc::group(runtime, data, axes, queue).items, expected.items);

  auto plan = hc::plan_grouping(runtime, data, axes, {.max_entries = 8192});
  hc::groups output = plan.make_output();
  const guarded items(*this, hc::scalar_type::uint32, plan.max_entries());
  output.items = items.view();
  CHECK_REFUSED(hc::status_error, "outgrew max_entries",
                hc::check_status(output.status, queue, plan.enqueue(queue, data, output)));
  CHECK(integers(output.needed) == counts{expected.items.size()});
  CHECK(integers(output.offsets).back() == 8192);
  items.check_guards();
}

TEST_CASE_METHOD(on_device, "boxes carry a payload, and bad offsets leave their lists alone",
                 "[boxes]") {
  const auto data = [&](const std::vector<int>& offsets) {
    return hc::boxes(upload<int>({0, 1}), upload<int>({1, 1}))
        .carrying(upload<std::uint64_t>({70, 80}))
        .segmented(upload(offsets));
  };
  auto plan = hc::plan_grouping(runtime, data({0, 2}), hc::integer(0, 2),
                                {.with_position_bins = true, .max_entries = 3});
  const hc::groups output = plan.make_output();
  hc::check_status(output.status, queue, plan.enqueue(queue, data({0, 2}), output));
  CHECK_REFUSED(hc::status_error, "(status 4)",
                hc::check_status(output.status, queue, plan.enqueue(queue, data({0, 3}), output)));
  CHECK(integers(output.offsets) == counts{0, 1, 3});
  CHECK(integers(output.items) == counts{70, 70, 80});
  CHECK(integers(output.position_bins) == counts{0, 1, 1});
}

TEST_CASE_METHOD(on_device, "what has no meaning for boxes is refused", "[boxes]") {
  const hc::view ends = upload<int>({1});
  const hc::dataset data = hc::boxes(ends, ends);
  const hc::axis bins = hc::integer(0, 2);
  using hc::argument_error;
  CHECK_REFUSED(argument_error, "must be int32 as its lows are",
                hc::boxes(ends, upload<float>({1})));
  CHECK_REFUSED(argument_error, "2 columns of highs for 1", hc::boxes(ends, {ends, ends}));
  CHECK_REFUSED(argument_error, "give all coordinates", data.against(ends));
  CHECK_REFUSED(argument_error, "axes with edges",
                hc::plan_histogram(runtime, data, hc::top_bits(2)));
  CHECK_REFUSED(argument_error, "takes no weights",
                hc::plan_histogram(runtime, data.weighted(ends), bins));
  CHECK_REFUSED(argument_error, "no with_bins",
                hc::plan_grouping(runtime, data, bins, {.with_bins = true}));
  CHECK_REFUSED(argument_error, "below 2^32",
                hc::plan_grouping(runtime, data, bins, {.max_entries = 1ULL << 32}));
  CHECK_REFUSED(argument_error, "takes no boxes", hc::digitize(runtime, data, bins, queue));
  CHECK_REFUSED(argument_error, "takes no boxes", hc::count_if(runtime, data, "x > 0", queue));
  CHECK_REFUSED(argument_error, "takes no boxes", hc::plan_sort(runtime, data));
}
