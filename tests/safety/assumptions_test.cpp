// Limits that the OpenCL specification allows a device to have, and these devices don't.

#include <map>

#include <boost/compute/image/image2d.hpp>

#include "operations.hpp"
#include "spy.hpp"
#include "support/scenario.hpp"

namespace {

template <class Value>
spy::hooks answering(cl_uint wanted, Value value) {
  return {.on_query = [=](cl_uint key, void* answer) {
    if (key == wanted) std::memcpy(answer, &value, sizeof value);
  }};
}

}  // namespace

TEST_CASE_METHOD(on_device, "a launch that is refused for its size is made smaller",
                 "[assumptions]") {
  const hc::view samples = upload(operand());
  const hc::call_options in_groups{
      .policy = "count.strategy=work_group,count_if.strategy=work_group,scan.strategy=work_group"};
  const spy::watching watch({.largest_launch = 128});
  SECTION("by a one-call function itself") {
    for (const operation& each : every_operation()) {
      CAPTURE(each.name);
      CHECK_SAME(each.run(runtime, queue, samples, in_groups), each.expected);
    }
  }
  SECTION("by the next plan, as a plan's call never builds") {
    std::string refusal;
    std::size_t plans = 0;
    do {
      auto plan = hc::plan_histogram(runtime, samples, hc::regular(7, 0, 5000),
                                     {.policy = in_groups.policy});
      const std::size_t built = runtime.programs_built();
      refusal =
          message_of<hc::opencl_error>([&] { plan.enqueue(queue, samples, plan.make_output()); });
      CHECK(runtime.programs_built() == built);
    } while (refusal.ends_with("a new call or plan takes smaller ones") && ++plans < 5);
    CHECK(refusal == "(nothing was thrown)");
    CHECK(plans > 0);
  }
}

TEST_CASE_METHOD(on_device, "a kernel's own limits are kept", "[assumptions]") {
  const bool are_reported = hc::detail::limits_of(runtime).reports_kernel_limits;
  const hc::view samples = upload(operand());
  const operation histogram = every_operation().front();
  const hc::call_options in_groups{.policy = "count.strategy=work_group"};
  SECTION("a smaller group is tried") {
    spy::hooks hooks = answering<std::size_t>(CL_KERNEL_WORK_GROUP_SIZE, 200);
    std::size_t launched = 0;
    hooks.on_launch = [&](cl_kernel, std::size_t size, auto, cl_event) { launched = size; };
    const spy::watching watch(hooks);
    CHECK_SAME(histogram.run(runtime, queue, samples, in_groups), histogram.expected);
    CHECK((launched == 128) == are_reported);
  }
  SECTION("a build that is refused for its size is tried smaller") {
    std::size_t launched = 0;
    const spy::watching watch(
        {.on_launch = [&](cl_kernel, std::size_t size, auto, cl_event) { launched = size; },
         .on_build =
             [](std::string_view source) {
               return source.find("define WORK_GROUP_SIZE 128\n") == source.npos
                          ? CL_OUT_OF_HOST_MEMORY
                          : CL_SUCCESS;
             }});
    CHECK_SAME(histogram.run(runtime, queue, samples, in_groups), histogram.expected);
    CHECK(launched == 128);
  }
  SECTION("a kernel to which the compiler adds local memory gets less") {
    hc::detail::device_limits limits = hc::detail::limits_of(runtime);
    limits.local_memory_bytes = 16 << 10;
    const spy::watching watch({.on_query = [](cl_uint key, void* answer) {
      if (key == CL_KERNEL_LOCAL_MEM_SIZE) *static_cast<cl_ulong*>(answer) += 2000;
    }});
    const hc::histogram_plan plan =
        hc::plan_histogram(hc::detail::described_runtime(queue, limits), samples,
                           hc::regular(5000, 0, 1), {.policy = in_groups.policy});
    const int slice_bins = std::stoi(plan.policy().values().at("count.slice_bins"));
    CHECK((4 * slice_bins + 2000 < 16 << 10) == are_reported);
  }
  SECTION("too much local memory is refused") {
    const spy::watching watch(answering<cl_ulong>(CL_KERNEL_LOCAL_MEM_SIZE, 1 << 30));
    const std::string message =
        message_of<hc::unsupported_error>([&] { histogram.run(runtime, queue, samples, {}); });
    CHECK((message.find("needs 1073741824 bytes of local memory") != std::string::npos) ==
          are_reported);
  }
}

TEST_CASE_METHOD(on_device, "the largest dataset takes no more than 1,024 bytes of arguments",
                 "[assumptions]") {
  std::optional<spy::watching> watch;
  const auto most_bytes = [&](std::size_t allowed_bytes) {
    const auto most = std::make_shared<std::size_t>();
    const auto sizes = std::make_shared<std::map<cl_kernel, std::map<cl_uint, std::size_t>>>();
    spy::hooks hooks = answering<std::size_t>(CL_DEVICE_MAX_PARAMETER_SIZE, allowed_bytes);
    hooks.on_argument = [sizes](cl_kernel kernel, cl_uint index, std::size_t bytes) {
      (*sizes)[kernel][index] = hc::detail::round_up(bytes, 8);
    };
    hooks.on_launch = [most, sizes](cl_kernel kernel, std::size_t, auto, cl_event) {
      std::size_t total = 0;
      for (const auto& [index, bytes] : (*sizes)[kernel]) total += bytes;
      *most = std::max(*most, total);
    };
    watch.emplace(hooks);
    runtime = hc::runtime(queue);
    const std::vector doubles(8, hc::scalar_type::float64);
    check_scenario(*this, {.height = 3,
                           .types = doubles,
                           .bins = 2,
                           .is_masked = true,
                           .weight_types = doubles,
                           .segments = batch::rows});
    return *most;
  };
  CHECK(most_bytes(4096) > 1024);
  CHECK(most_bytes(1024) <= 1024);

  hc::expression many("x > a0");
  for (int k = 0; k < 120; ++k) many.bind(hc::detail::concat("a", k), k);
  CHECK_REFUSED(hc::unsupported_error, "bytes of arguments, but",
                hc::count_if(runtime, upload<int>({1}), many, queue));
}

TEST_CASE_METHOD(on_device, "a device that lacks the basics is refused by name", "[assumptions]") {
  const auto check_refused = [&](const spy::hooks& hooks, const char* need) {
    const spy::watching watch(hooks);
    CHECK_REFUSED(hc::unsupported_error, need,
                  hc::count(hc::runtime(queue), upload<int>({1}), 1, queue));
  };
  check_refused(answering<cl_bool>(CL_DEVICE_COMPILER_AVAILABLE, CL_FALSE), "needs a compiler");
  check_refused(
      answering<cl_bool>(CL_DEVICE_ENDIAN_LITTLE, std::endian::native == std::endian::big),
      "byte order");
  check_refused(answering(CL_DEVICE_VERSION, std::to_array("OpenCL 1.1")), "needs OpenCL 1.2");
  check_refused(answering(CL_DEVICE_PROFILE, std::to_array("EMBEDDED")), "64-bit integers");
  check_refused(answering(CL_DEVICE_NAME, std::to_array("llvmpipe")), "after 65,535 rounds");
}

TEST_CASE_METHOD(on_device, "a result that no buffer can hold is refused", "[assumptions]") {
  const spy::watching watch(answering<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE, 128 << 20));
  CHECK_REFUSED(
      hc::unsupported_error, "exceed the largest buffer",
      hc::histogram(hc::runtime(queue), upload<int>({1}), hc::integer(0, 1 << 28), queue));
}

TEST_CASE_METHOD(on_device, "no two buffers stand for the same host memory", "[assumptions]") {
  std::size_t borrowed = 0;
  const spy::watching watch({.on_buffer = [&](cl_mem_flags flags, const void*) {
    borrowed += (flags & CL_MEM_USE_HOST_PTR) != 0 ? 1 : 0;
  }});
  const std::vector<float> values = {0, 1, 1, 1};
  const hc::view all = hc::host_view(values);
  const hc::dataset data = hc::dataset(all.slice(0, 3)).weighted(all.slice(1, 3));
  CHECK(as_counts(hc::histogram(runtime, data, hc::regular(2, 0, 2), queue)
                      .weights[0][hc::statistic::sum]) == counts{1, 2});
  CHECK(borrowed == (hc::detail::limits_of(runtime).shares_host_memory ? 1 : 0));
}

TEST_CASE_METHOD(on_device, "host memory that the driver won't borrow is copied", "[assumptions]") {
  const spy::watching watch({.on_buffer =
                                 [](cl_mem_flags flags, const void*) {
                                   CHECK(((flags & CL_MEM_USE_HOST_PTR) != 0) ==
                                         ((flags & CL_MEM_HOST_READ_ONLY) != 0));
                                 },
                             .refuses_host_memory = true});
  const std::vector<float> values = {0, 1, 1, 1};
  CHECK(hc::histogram(runtime, hc::host_view(values), hc::regular(2, 0, 2), queue).counts ==
        counts{1, 3});
}

TEST_CASE_METHOD(on_device, "AMD's GPUs take larger groups than they report", "[assumptions]") {
  const auto largest_group = [&](const char* extensions) {
    const spy::watching watch({.on_query = [=](cl_uint key, void* answer) {
      if (key == CL_DEVICE_EXTENSIONS) std::strcpy(static_cast<char*>(answer), extensions);
      if (key == CL_DEVICE_TYPE) *static_cast<cl_device_type*>(answer) = CL_DEVICE_TYPE_GPU;
      if (key == CL_DEVICE_MAX_WORK_GROUP_SIZE) *static_cast<std::size_t*>(answer) = 256;
      if (key == 0x4031) *static_cast<std::size_t*>(answer) = 1024;
    }});
    return hc::detail::limits_of(hc::runtime(queue)).max_work_group_size;
  };
  CHECK(largest_group("cl_amd_device_attribute_query") == 1024);
  CHECK(largest_group("cl_khr_fp64") == 256);
}

TEST_CASE_METHOD(on_device, "an image overlaps the buffer that it was made from", "[assumptions]") {
  const compute::image2d object(context, 16, 16, compute::image_format(CL_RGBA, CL_UNSIGNED_INT8));
  const std::size_t image_words = 16 * object.get_image_info<std::size_t>(CL_IMAGE_ROW_PITCH) / 4;
  const compute::buffer memory(context, 4 * (image_words + 16));
  const hc::view words(memory, hc::scalar_type::uint32, image_words + 16);

  // Not every device makes images from buffers, so the first object asked poses as one.
  cl_mem parent = memory.get();
  const spy::watching watch({.on_query = [&](cl_uint key, void* answer) {
    if (key == CL_MEM_ASSOCIATED_MEMOBJECT)
      *static_cast<cl_mem*>(answer) = std::exchange(parent, nullptr);
  }});
  const hc::dataset pixels = hc::channels(hc::image(object));
  auto plan = hc::plan_histogram(runtime, pixels, hc::integer(0, 4));
  CHECK_REFUSED(hc::argument_error, "overlaps an input",
                plan.enqueue(queue, pixels, {words.slice(image_words - 1, 16)}));
  CHECK_NOTHROW(plan.enqueue(queue, pixels, {words.slice(image_words, 16)}).wait());
}

TEST_CASE_METHOD(on_device, "too many items and misaligned scratch are refused", "[assumptions]") {
  const hc::input endless(hc::expression("1"), hc::scalar_type::int32, hc::item_limit + 1);
  CHECK_REFUSED(hc::argument_error, "more than the 281474976710656",
                hc::count_if(runtime, endless, "x", queue));
  auto plan = hc::plan_histogram(runtime, upload(operand()), hc::regular(7, 0, 1));
  std::vector<std::uint32_t> words(plan.scratch_bytes() / 4 + 2);
  const compute::buffer odd(context, 4 * (words.size() - 1), CL_MEM_USE_HOST_PTR, &words[1]);
  CHECK_REFUSED(hc::argument_error, "not aligned to 16 bytes",
                plan.set_scratch({odd, hc::scalar_type::uint32, words.size() - 1}));
}

TEST_CASE_METHOD(on_device, "float16 denormals survive the embedded profile", "[assumptions]") {
  const spy::watching watch({.on_query =
                                 [](cl_uint key, void* answer) {
                                   auto* const text = static_cast<char*>(answer);
                                   if (key == CL_DEVICE_PROFILE) std::strcpy(text, "EMBEDDED");
                                   if (key == CL_DEVICE_EXTENSIONS)
                                     std::strcpy(text, "cles_khr_int64");
                                 },
                             .preamble = "#undef vload_half\n#define vload_half(i, p) 0.f\n"
                                         "#undef vstore_half\n#define vstore_half(x, i, p)\n"});
  runtime = hc::runtime(queue);
  sample_set every{hc::scalar_type::float16};
  std::vector<std::uint32_t> in_order(65536);
  std::iota(in_order.begin(), in_order.end(), 0);
  for (const std::uint32_t bits : in_order) every.add(hc::half{static_cast<std::uint16_t>(bits)});
  const hc::view samples = every.upload(runtime);

  const std::vector<float> widened = [&] {
    const hc::view output = hc::allocate(runtime, hc::scalar_type::float32, samples.size());
    hc::scan(runtime, samples, output, hc::inclusive("b"), queue);
    return hc::download<float>(output, queue);
  }();
  CHECK(std::ranges::equal(widened, every.values, [](float got, real expected) {
    return got == expected || (std::isnan(got) && std::isnan(expected));
  }));
  const reference::axis tiny{7, -1e-4, 1e-4};
  CHECK_SAME(hc::histogram(runtime, samples, to_axis(tiny), queue,
                           {.policy = "count.strategy=work_group,count.work_group_size=64"})
                 .counts,
             every.group(tiny).counts);

  const hc::view moved = hc::allocate(runtime, hc::scalar_type::float16, samples.size());
  hc::gather(runtime, samples, {upload<std::uint32_t>({0, 65536}), upload(in_order)}, moved, queue);
  CHECK_SAME(integers(hc::detail::reinterpret(moved, hc::scalar_type::uint16)),
             counts(in_order.begin(), in_order.end()));
}
