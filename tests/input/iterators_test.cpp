#include "support/binning.hpp"

#include <boost/compute/types/struct.hpp>

struct Point3 {
  float x, y, z;
};
struct Point {
  int tag;
};
BOOST_COMPUTE_ADAPT_STRUCT(Point3, Point3, (x, y, z))
BOOST_COMPUTE_ADAPT_STRUCT(Point, Point, (tag))

TEST_CASE_METHOD(on_device, "iterator adaptors give the right samples", "[input]") {
  using compute::_1;
  using std::vector;
  const compute::vector<int> values = device_vector<int>({10, 11, 12, 13, 14, 15, 16});
  const compute::vector<cl_ushort> map = device_vector<cl_ushort>({9, 3, 0, 3});
  const auto three = [&](const auto& first) { return samples_of<int>({first, first + 3}); };

  CHECK(three(compute::make_transform_iterator(values.begin() + 2, _1 * 2 - (-5))) ==
        vector{29, 31, 33});
  CHECK(three(compute::make_strided_iterator(values.begin() + 2, 2)) == vector{12, 14, 16});
  CHECK(three(compute::make_permutation_iterator(values.begin() + 1, map.begin() + 1)) ==
        vector{14, 11, 14});
  CHECK(three(compute::make_counting_iterator(-1)) == vector{-1, 0, 1});
  CHECK(three(compute::make_constant_iterator(7)) == vector{7, 7, 7});
  CHECK(three(compute::make_strided_iterator(
            compute::make_transform_iterator(compute::make_counting_iterator(1), _1 * _1), 3)) ==
        vector{1, 16, 49});

  const auto pairs = compute::make_zip_iterator(boost::make_tuple(values.begin(), map.begin()));
  CHECK(three(compute::make_transform_iterator(pairs + 1, compute::get<0>())) ==
        vector{11, 12, 13});
  CHECK(three(compute::make_transform_iterator(
            pairs, compute::lambda::get<0>(_1) - compute::lambda::get<1>(_1))) == vector{1, 8, 12});

  const compute::counting_iterator<cl_uchar> letters(65);
  CHECK(samples_of<cl_uchar>({letters, letters + 2}) == vector<cl_uchar>{65, 66});
}

TEST_CASE_METHOD(on_device, "offsets, strides and aliasing cause no new build", "[input]") {
  using compute::_1;
  const compute::vector<int> a = device_vector<int>({1, 2, 3, 4, 5, 6});
  const compute::vector<int> b = device_vector<int>({1, 0, 3, 0, 5, 0});
  const auto equal_pairs = [&](const compute::buffer_iterator<int>& other, int stride) {
    const auto first = compute::make_zip_iterator(
        boost::make_tuple(compute::make_strided_iterator(a.begin(), stride),
                          compute::make_strided_iterator(other, stride)));
    return hc::count_if(runtime, first, first + 3,
                        compute::lambda::get<0>(_1) == compute::lambda::get<1>(_1), queue);
  };
  CHECK(equal_pairs(b.begin(), 1) == 2);
  CHECK(equal_pairs(b.begin(), 2) == 3);
  CHECK(equal_pairs(b.begin() + 1, 1) == 0);
  CHECK(equal_pairs(a.begin(), 1) == 3);
  CHECK(runtime.programs_built() == 1);
  CHECK_REFUSED(hc::argument_error, "end past the buffer's", equal_pairs(b.begin(), 5));
}

TEST_CASE_METHOD(on_device, "structs are declared even if one name contains another", "[input]") {
  const compute::vector<Point3> points = device_vector<Point3>({{0, 0, 1}, {0, 0, -1}, {0, 0, 2}});
  const compute::vector<Point> tags = device_vector<Point>({{1}, {1}, {0}});
  using tagged = boost::tuple<Point3, Point>;
  BOOST_COMPUTE_FUNCTION(bool, z, (tagged p), { return p.v0.z > 0 && p.v1.tag; });
  const auto first = compute::make_zip_iterator(boost::make_tuple(points.begin(), tags.begin()));
  CHECK(hc::count_if(runtime, first, first + 3, z, queue) == 1);

  const auto heights = compute::make_transform_iterator(points.begin(), compute::field<float>("z"));
  CHECK(samples_of<float>({heights, heights + 3}) == std::vector{1.F, -1.F, 2.F});
}

TEST_CASE_METHOD(on_device, "a permutation ends where its indices end", "[input]") {
  const compute::vector<int> values = device_vector<int>({1, 2, 3, 4, 5, 6});
  const compute::vector<int> map = device_vector<int>({5, 0});
  const auto first = compute::make_permutation_iterator(values.begin(), map.begin());
  for (const auto& end : {values.begin(), values.end()}) {
    CHECK(samples_of<int>({first, compute::make_permutation_iterator(end, map.end())}) ==
          std::vector{6, 1});
  }
  CHECK_REFUSED(hc::argument_error, "in one buffer", hc::input(values.begin(), map.end()));
}

TEST_CASE_METHOD(on_device, "a permutation past its buffer is reported", "[input]") {
  const compute::vector<int> values = device_vector<int>({1, 2, 3, 4});
  const compute::vector<int> map = device_vector<int>({0, 1000000});
  const auto first = compute::make_permutation_iterator(values.begin(), map.begin());
  CHECK_REFUSED(hc::status_error, "an index is outside", samples_of<int>({first, first + 2}));
}
