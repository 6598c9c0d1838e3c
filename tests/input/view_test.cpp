#include "support/binning.hpp"

TEST_CASE_METHOD(on_device, "views come from vectors, iterators and raw buffers", "[input]") {
  const compute::vector<int> vector = device_vector<int>({10, 11, 12, 13, 14});
  const auto contents = [&](const hc::view& elements) { return samples_of<int>(elements); };
  CHECK(contents(vector) == std::vector{10, 11, 12, 13, 14});
  CHECK(contents({vector.begin() + 1, vector.end() - 1}) == std::vector{11, 12, 13});
  CHECK(contents({vector.get_buffer().get(), hc::scalar_type::int32, 2, {.byte_offset = 12}}) ==
        std::vector{13, 14});
  CHECK(contents(hc::view(vector).slice(0, 3, 2)) == std::vector{10, 12, 14});
  CHECK(contents(hc::view(vector).slice(0, 3, 2).slice(1, 2)) == std::vector{12, 14});
  CHECK(hc::view(vector).slice(0, 3, 2).slice(3, 0).empty());
}

TEST_CASE_METHOD(on_device, "one field of a struct is a view", "[input]") {
  struct hit {
    std::int32_t layer;
    float phi;
    double time;
  };
  const std::vector<hit> hits = {{1, 0.5F, 9}, {2, 1.5F, 9}, {3, 1.75F, 9}};
  const hc::view bytes = hc::upload(runtime, hc::scalar_type::uint8, 3 * sizeof(hit), hits.data());
  const hc::view phi(bytes.buffer(), hc::scalar_type::float32, 3,
                     {offsetof(hit, phi), sizeof(hit)});
  CHECK(hc::histogram(runtime, phi, hc::regular(2, 0, 2), queue).counts == counts{1, 2});
}

TEST_CASE_METHOD(on_device, "a view must lie in its buffer", "[input]") {
  using refusal = hc::argument_error;
  const compute::buffer buffer(context, 16);
  constexpr hc::scalar_type type = hc::scalar_type::float32;
  CHECK(hc::view(buffer, type, 2, {4, 8}).size() == 2);
  CHECK_REFUSED(refusal, "end past the buffer's 16 bytes", hc::view(buffer, type, 5));
  CHECK_REFUSED(refusal, "end past", hc::view(buffer, type, 2, {8, 8}));
  CHECK_REFUSED(refusal, "end past", hc::view(buffer, type, (std::size_t{1} << 62) + 1));
  CHECK_REFUSED(refusal, "end past", hc::view(nullptr, type, 1));
  CHECK_REFUSED(refusal, "must be multiples of 4", hc::view(buffer, type, 1, {2}));
  CHECK_REFUSED(refusal, "end past the view's 4", hc::view(buffer, type, 4).slice(1, 3, 2));
  CHECK_REFUSED(refusal, "holds float32, not int32",
                hc::download<int>(hc::view(buffer, type, 4), queue));
  CHECK_REFUSED(hc::argument_error, "only the outputs that its options ask for",
                hc::download<int>(hc::view(), queue));
  CHECK_REFUSED(hc::unsupported_error, "exceed the largest buffer",
                hc::allocate(runtime, type, std::size_t{1} << 62));
}
