#include <set>

#include "support/user_program.hpp"

namespace {

constexpr const char* visiting_kernels = R"(
// Each query marks the items that it visits in a row of its own.
#define VISIT(cursor)                                                   \
  if (get_global_id(0) >= queries) return;                              \
  const grid_axes_t axes = GRID_AXES;                                   \
  __global const float* const q = points + DIMENSIONS * 2 * get_global_id(0); \
  grid_cursor_t at = cursor;                                            \
  for (grid_item_t item; grid_global_next(GRID_GLOBAL(c), &at, &item);) ++visits[get_global_id(0) * size + item];

#define PARAMETERS GRID_AXES_PARAMETERS, GRID_PARAMETERS(c), __global const float* points, uint queries, uint size, __global uchar* visits
__kernel void around(PARAMETERS, uint reach) { VISIT(grid_around(&axes, 0, LOWS, reach)) }
__kernel void window(PARAMETERS) { VISIT(grid_window(&axes, 0, WINDOWS)) }
)";

/// A container with one item in each cell, and a way to query it.
class unit_grid {
 public:
  unit_grid(on_device& test, const std::vector<hc::axis>& axes,
            hc::scalar_type type = hc::scalar_type::float32)
      : test_(test),
        library_(test.runtime, "grid", {axes, std::vector(axes.size(), type)}),
        program_(test, macros_for(axes.size()) + library_.source() + visiting_kernels) {
    for (const hc::axis& each : axes) cells_ *= static_cast<std::uint32_t>(each.extent());
    std::vector<std::uint32_t> numbers(cells_ + 1);
    std::iota(numbers.begin(), numbers.end(), 0);
    numbers_ = test.upload(numbers);
  }

  /// The cells that a query visits, once for each visit. It has a low and a high end on each axis.
  template <class... Reach>
  counts visited(const std::vector<float>& query, Reach... reach) {
    const hc::view visits = test_.upload(std::vector<std::uint8_t>(cells_));
    program_.run(sizeof...(reach) > 0 ? "around" : "window", 1, library_,
                 in(library_, {numbers_, numbers_}), test_.upload(query), 1U, cells_, visits,
                 reach...);
    counts cells;
    for (std::uint64_t cell = 0; const std::uint64_t times : test_.integers(visits))
      cells.insert(cells.end(), times, cell++);
    return cells;
  }

 private:
  /// DIMENSIONS is also one of the library's own macros, and must come through unchanged.
  static std::string macros_for(std::size_t dimensions) {
    std::string lows = "#define LOWS q[0]";
    std::string windows = "\n#define WINDOWS q[0], q[1]";
    for (std::size_t d = 1; d < dimensions; ++d) {
      lows += hc::detail::concat(", q[", 2 * d, "]");
      windows += hc::detail::concat(", q[", 2 * d, "], q[", 2 * d + 1, "]");
    }
    return hc::detail::concat(lows, windows, "\n#define DIMENSIONS (0 + ", dimensions, ")\n");
  }

  on_device& test_;
  hc::kernel_library library_;
  user_program program_;
  std::uint32_t cells_ = 1;
  hc::view numbers_;
};

hc::axis unit_bins(std::size_t bins, hc::outside rule = hc::outside::drop) {
  return hc::regular(bins, 0, bins, {.outside = rule});
}

}  // namespace

TEST_CASE_METHOD(on_device, "two libraries share a program, and give the host's bins",
                 "[library]") {
  const reference::axis tenths{10, 0, 1, {.outside = hc::outside::flow}};
  const reference::axis other{7, -0.3, 0.9, {.outside = hc::outside::flow}};
  const hc::axis parity = hc::custom(
      2, hc::expression("odd(x + k)").bind("k", 1).define("int odd(int x) { return x & 1; }"));
  hc::kernel_library first(runtime, "first", {{to_axis(tenths)}, {hc::scalar_type::float32}});
  const hc::kernel_library second(
      runtime, "second",
      {{hc::variable({0, 0.5, 1}), parity}, {hc::scalar_type::float32, hc::scalar_type::int32}});
  const hc::kernel_library third(runtime, "third", {{parity}, {hc::scalar_type::int32}});
  user_program program(*this, first.source() + second.source() + third.source() + R"(
    typedef int bound_t;
    bound_t item_slot(int NO_SLOT) { return NO_SLOT; }
    __kernel void bins(FIRST_AXES_PARAMETERS, SECOND_AXES_PARAMETERS, __global const float* x, __global int* bins) {
      const first_axes_t one = FIRST_AXES;
      const second_axes_t two = SECOND_AXES;
      const int i = item_slot(get_global_id(0));
      bins[2 * i] = first_bin_of(&one, x[i]);
      bins[2 * i + 1] = second_bin_of(&two, x[i], i);
    })");

  std::vector<float> values = unit_floats(640);
  for (int k = 0; k < 20; ++k)
    values[k] = std::nextafter(static_cast<float>(k - k % 2) / 20, k % 2 == 0 ? -1.F : 2.F);
  const sample_set samples = sample_set::of(values);
  const auto halves = reference::slots(samples.values, listed({0, 0.5, 1}), false);
  for (const reference::axis& bins : {tenths, other}) {
    first.rebind(to_axis(bins));
    std::vector<std::int32_t> expected;
    for (std::size_t i = 0;
         const std::int64_t slot : reference::slots(samples.values, bins, false)) {
      expected.push_back(static_cast<std::int32_t>(slot));
      expected.push_back(halves[i] < 0 ? -1
                                       : static_cast<std::int32_t>(2 * halves[i] + (i + 1) % 2));
      ++i;
    }
    const hc::view found = hc::allocate(runtime, hc::scalar_type::int32, 1280);
    program.run("bins", 639, first, second, upload(values), found);
    CHECK_SAME(hc::download<std::int32_t>(found, queue), expected);
  }
}

TEST_CASE_METHOD(on_device, "loops stop at the ends of an axis", "[library]") {
  unit_grid line(*this, {unit_bins(6)});
  CHECK(line.visited({2.5F, 0}, 1U) == counts{1, 2, 3});
  CHECK(line.visited({0.5F, 0}, 2U) == counts{0, 1, 2});
  CHECK(line.visited({-0.5F, 0}, 1U) == counts{0});
  CHECK(line.visited({99, 0}, 0U).empty());
  CHECK(line.visited({3, 0}, ~0U).size() == 6);
  CHECK(line.visited({std::nanf(""), 0}, 9U).empty());
  CHECK(line.visited({1.5F, 4}) == counts{1, 2, 3, 4});
  CHECK(line.visited({-HUGE_VALF, 0.1F}) == counts{0});
  CHECK(line.visited({5.5F, 99}) == counts{5});
  CHECK(line.visited({7, 99}).empty());
  CHECK(line.visited({2.7F, 2.2F}).empty());
}

TEST_CASE_METHOD(on_device, "loops go round an axis that wraps, and visit nothing twice",
                 "[library]") {
  const std::int64_t bins = GENERATE(1, 2, 3, 8);
  unit_grid ring(*this, {unit_bins(bins, hc::outside::wrap)});
  const auto cells_between = [&](std::int64_t first, std::int64_t last) {
    std::set<std::uint64_t> cells;
    for (std::int64_t k = first; k <= last; ++k) cells.insert((k + 100 * bins) % bins);
    return counts(cells.begin(), cells.end());
  };
  const auto bin_of = [](float x) { return static_cast<std::int64_t>(std::floor(x)); };
  for (const float low : {-0.6F, 0.3F, static_cast<float>(bins) - 0.1F}) {
    for (const std::uint32_t reach : {0, 1, 4, 9}) {
      CAPTURE(bins, low, reach);
      CHECK(ring.visited({low, 0}, reach) ==
            cells_between(bin_of(low) - reach, bin_of(low) + reach));
    }
    for (const float length : {0.F, 0.45F, 1.2F, 2.5F, 7.2F, 7.85F, 8.2F, 50.F}) {
      CAPTURE(bins, low, length);
      CHECK(ring.visited({low, low + length}) == cells_between(bin_of(low), bin_of(low + length)));
    }
  }
  const float end = static_cast<float>(bins) - 0.25F;
  CHECK(ring.visited({end, 0.25F}) == cells_between(-1, 0));
  CHECK(ring.visited({0.75F, 0.25F}) == cells_between(0, bins));
}

TEST_CASE_METHOD(on_device, "loops over leading bits follow the values through zero", "[library]") {
  unit_grid whole(*this, {hc::top_bits(8)}, hc::scalar_type::int16);
  CHECK(whole.visited({-400, 9000}) == counts{0, 1, 7});
  CHECK(whole.visited({5, 0}, 1U) == counts{0, 1, 7});
  CHECK(whole.visited({32767, 0}, 1U) == counts{2, 3});
  CHECK(whole.visited({-32768, 0}, 2U) == counts{4, 5, 6});
  CHECK(whole.visited({-32768, 32767}).size() == 8);
  unit_grid low_bits(*this, {hc::top_bits(5, 4)}, hc::scalar_type::uint8);
  CHECK(low_bits.visited({8, 18}) == counts{0, 1, 4});
  CHECK(low_bits.visited({13, 16}) == counts{0});
  CHECK(low_bits.visited({10, 15}).empty());
  CHECK(low_bits.visited({3, 100}).size() == 5);
  CHECK(low_bits.visited({0, 0}, 1U) == counts{0, 1});
}

TEST_CASE_METHOD(on_device, "a custom axis's helpers are not fused in the user's program",
                 "[library]") {
  const hc::axis bins = hc::custom(
      1000, hc::expression("f(x)").define("float f(float x) { return x * 10.f - 1000.f; }"));
  std::vector<float> values(992);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i + 1000) / 10;
  const hc::kernel_library tenths(runtime, "tenths", {{bins}, {hc::scalar_type::float32}});
  user_program program(*this, tenths.source() + R"(
    __kernel void bins(TENTHS_AXES_PARAMETERS, __global const float* x, __global int* bins) {
      const tenths_axes_t axes = TENTHS_AXES;
      bins[get_global_id(0)] = tenths_bin_of(&axes, x[get_global_id(0)]);
    })");
  const hc::view found = hc::allocate(runtime, hc::scalar_type::int32, values.size());
  program.run("bins", values.size() - 1, tenths, upload(values), found);
  CHECK_SAME(hc::download<std::int32_t>(found, queue),
             hc::digitize(runtime, upload(values), bins, queue));
}

TEST_CASE_METHOD(on_device, "loops visit neighbouring cells in 2-D and 3-D", "[library]") {
  unit_grid plane(*this, {unit_bins(3), unit_bins(5, hc::outside::wrap)});
  CHECK(plane.visited({0.5F, 0, 4.5F, 0}, 1U) == counts{0, 3, 4, 5, 8, 9});
  CHECK(plane.visited({1, 2, 4.5F, 5.5F}) == counts{5, 9, 10, 14});
  unit_grid space(*this, {unit_bins(4), unit_bins(2, hc::outside::flow), unit_bins(3)});
  CHECK(space.visited({1.5F, 0, 0.5F, 0, 1.5F, 0}, 1U).size() == 27);
  CHECK(space.visited({3.5F, 0, -7, 0, 2.5F, 0}, 1U) == counts{25, 26, 28, 29, 37, 38, 40, 41});
}

TEST_CASE_METHOD(on_device, "a cursor gives ranges, periodic shifts and half a shell",
                 "[library]") {
  const hc::kernel_library grid(runtime, "grid",
                                {{unit_bins(3, hc::outside::wrap), unit_bins(4, hc::outside::wrap)},
                                 std::vector(2, hc::scalar_type::float32)});
  user_program program(*this, grid.source() + R"(
    __kernel void images(GRID_AXES_PARAMETERS, GRID_PARAMETERS(c), float x, float y, int mode, __global int* out) {
      if (get_global_id(0) > 0) return;
      const grid_axes_t axes = GRID_AXES;
      grid_cursor_t at = mode == 1 ? grid_window(&axes, 0, x - 1, x + 1, y - 1, y + 1) : grid_around(&axes, 0, x, y, 1);
      if (mode == 2) at = grid_half_shell(at, grid_bin_of(&axes, x, y));
      for (grid_offset_t k, end; grid_global_next_range(GRID_GLOBAL(c), &at, &k, &end);) {
        for (; k < end; ++k) out[k] += 1000 + 10 * (k / 4 + 3 * grid_shift(&at, 0)) + k % 4 + 4 * grid_shift(&at, 1);
      }
    })");
  const hc::view numbers = upload<std::uint32_t>({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
  const auto cell_of = [](int x, int y) { return (x + 9) % 3 * 4 + (y + 8) % 4; };
  for (const auto& [x, y] : {std::pair{0, 0}, {1, 2}, {2, 3}, {-1, 4}}) {
    for (const int mode : {0, 1, 2}) {
      CAPTURE(x, y, mode);
      std::vector<int> expected(12);
      for (int k = 0; k < 9; ++k) {
        const int row = x + k / 3 - 1, column = y + k % 3 - 1;
        if (mode != 2 || cell_of(row, column) > cell_of(x, y))
          expected[cell_of(row, column)] = 1000 + 10 * row + column;
      }
      const hc::view found = upload(std::vector<int>(12));
      program.run("images", 1, grid, in(grid, {numbers, numbers}), static_cast<float>(x) + 0.4F,
                  static_cast<float>(y) + 0.01F, mode, found);
      CHECK(hc::download<int>(found, queue) == expected);
    }
  }
}

TEST_CASE_METHOD(on_device, "a library that can't be made says why", "[library]") {
  using refusal = hc::argument_error;
  CHECK_REFUSED(refusal, "C identifier in lower case", hc::kernel_library(runtime, "Hits"));
  CHECK_REFUSED(refusal, "as many sample_types",
                hc::kernel_library(runtime, "hits", {{unit_bins(2)}}));
  CHECK_REFUSED(refusal, "would clash in x0_axis_",
                hc::kernel_library(runtime, "x0_axis", {{unit_bins(2)}, {hc::scalar_type::int8}}));
  CHECK_REFUSED(
      refusal, "counter_type (float64)",
      hc::work_group_library(runtime, "block", {.counter_type = hc::scalar_type::float64}));
}
