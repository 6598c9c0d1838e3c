#include <locale>

#include "support/binning.hpp"

namespace {

/// Writes 1234.5 as "1.234,5" until it goes out of scope.
class german_locale {
 public:
  german_locale()
      : previous_(std::locale::global(std::locale(std::locale::classic(), new punctuation))) {}
  german_locale(const german_locale&) = delete;
  german_locale& operator=(const german_locale&) = delete;
  ~german_locale() { std::locale::global(previous_); }

 private:
  struct punctuation : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  std::locale previous_;
};

}  // namespace

TEST_CASE_METHOD(on_device, "constants keep their precision under any locale", "[input]") {
  using compute::_1;
  const german_locale locale;
  const hc::view floats = upload<float>({1000, 1000.001F, 1500, 1234.5678F, -HUGE_VALF});
  CHECK(hc::count_if(runtime, floats, _1 >= 1000.001F, queue) == 3);
  CHECK(hc::count_if(runtime, floats, _1 >= 1500, queue) == 1);
  CHECK(hc::count_if(runtime, floats, _1 > -HUGE_VALF, queue) == 4);
  CHECK(hc::count_if(runtime, floats,
                     compute::bind(compute::less<float>(), compute::placeholders::_1, 1000.001F),
                     queue) == 2);

  float wanted = 1234.5678F;
  BOOST_COMPUTE_CLOSURE(bool, is_wanted, (float x), (wanted), { return x == wanted; });
  CHECK(hc::count_if(runtime, floats, is_wanted, queue) == 1);
  CHECK(hc::histogram(runtime, floats, hc::regular(2000, 0, 2000), queue).counts[1000] == 2);

  if (has_fp64()) {
    CHECK(hc::count_if(runtime, upload<double>({3.14159265, 3.1415927}), _1 > 3.141592653589793,
                       queue) == 1);
    CHECK(hc::count_if(runtime, upload<int>({1, 2, 3}), _1 / 2.0 > 1, queue) == 1);
  }
}

TEST_CASE_METHOD(on_device, "lambdas have every operator and Boost's functions", "[input]") {
  using compute::_1;
  namespace lambda = compute::lambda;
  const hc::view values = upload<int>({-3, 0, 4, 9, 16});
  CHECK(hc::count_if(runtime, values, !(_1 >> 2) || -_1 == 3, queue) == 2);
  CHECK(hc::count_if(runtime, values, lambda::abs(_1 - (-5)) % 2U == 1U && lambda::min(_1, 10) < 10,
                     queue) == 2);
  CHECK(hc::count_if(runtime, values, boost::proto::if_else(_1 > 0, _1, 100) * 2 > 20, queue) == 3);
}

TEST_CASE_METHOD(on_device, "a closure's captures are arguments", "[input]") {
  const compute::vector<int> values = device_vector<int>({0, 1, 2, 3});
  compute::vector<int> weights = device_vector<int>({5, 1, 7, 9});
  int limit = 4;
  BOOST_COMPUTE_CLOSURE(bool, is_heavy, (int x), (weights, limit), { return weights[x] > limit; });
  CHECK(hc::count_if(runtime, values.begin(), values.end(), is_heavy, queue) == 3);
  limit = 8;
  CHECK(hc::count_if(runtime, values.begin(), values.end(), is_heavy, queue) == 1);
  CHECK(runtime.programs_built() == 1);
  CHECK(hc::count_if(runtime, values, compute::not1(is_heavy), queue) == 3);
}

TEST_CASE_METHOD(on_device, "two functions may share a name, and one may be used twice",
                 "[input]") {
  const compute::vector<int> values = device_vector<int>({1, 2, 3});
  auto add = compute::make_function_from_source<int(int)>("f", "int f(int x) { return x + STEP; }");
  add.define("STEP", "10");
  const auto odd =
      compute::make_function_from_source<int(int)>("f", "int f(int x) { return x & 1; }");
  const auto added = compute::make_transform_iterator(values.begin(), add);
  CHECK(hc::count_if(runtime, added, added + 3, odd, queue) == 2);
  CHECK(hc::histogram(runtime, {added, added + 3}, hc::custom(23, add), queue).dropped == 1);
}

TEST_CASE("a chain of comparisons is refused", "[input]") {
  for (const char* code : {"1 < x < 3", "1 <= f(x, 2) + 1 <= 3", "a[0 > x >= 1]", "x == y != 0"})
    CHECK_REFUSED(hc::argument_error, "join comparisons with &&", hc::expression(code));
  for (const char* code :
       {"1 < x && x < 3", "(1 < x) < 3", "x < 1 == y < 1", "1 < x << 2 >> 1", "p->a < f(x < 1)",
        "x < 1 ? x < 2 : x < 3", "x < '<' /* < */ // <", "x < '\\'' | x < 2", "x < 1 /*"}) {
    CHECK_NOTHROW(hc::expression(code));
  }
}

TEST_CASE_METHOD(on_device, "warnings about the user's code are passed on", "[input]") {
  std::vector<std::string> heard;
  runtime =
      hc::runtime(queue, {.on_warning = [&](std::string_view text) { heard.emplace_back(text); }});
  const hc::view values = upload<std::uint8_t>({1, 2});
  CHECK(hc::histogram(runtime, values, hc::custom(2, "x"), queue).counts == counts{0, 1});
  CHECK(heard.empty());
  CHECK(hc::count_if(runtime, values, "x & 1 == 0", queue) == 0);
  REQUIRE(heard.size() == 1);
  CHECK(heard.front().starts_with("& has lower precedence than =="));
}
