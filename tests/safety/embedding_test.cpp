#include <dlfcn.h>

#include <memory>
#include <numeric>
#include <set>

#include "khronos.hpp"
#include "operations.hpp"
#include "spy.hpp"

namespace {

struct in_application : on_device {
  std::vector<float> values = {0.5, 2.5, 2.5, 3.5, 9};
  hc::axis axis = hc::regular(4, 0, 4);
  counts expected = {1, 0, 2, 1};
};

/// As an application's own class might be.
struct converting_queue {
  cl_command_queue raw;
  operator cl_command_queue() { return raw; }  // NOLINT(readability-make-member-function-const)
};

/// The tests are built for OpenCL 1.2, whose header lacks these.
std::shared_ptr<void> allocate_shared(const compute::context& context, std::size_t bytes) {
  const auto allocate = reinterpret_cast<void* (*)(cl_context, cl_bitfield, std::size_t, cl_uint)>(
      dlsym(RTLD_DEFAULT, "clSVMAlloc"));
  const auto release =
      reinterpret_cast<void (*)(cl_context, void*)>(dlsym(RTLD_DEFAULT, "clSVMFree"));
  return {allocate(context, CL_MEM_READ_WRITE, bytes, 0),
          [context, release](void* memory) { release(context, memory); }};
}

/// Runs a kernel that is given the pointer itself, so no buffer comes between.
void run_on_pointer(const compute::kernel& kernel, const void* pointer, std::size_t items,
                    compute::command_queue& queue) {
  const auto set = reinterpret_cast<cl_int (*)(cl_kernel, cl_uint, const void*)>(
      dlsym(RTLD_DEFAULT, "clSetKernelArgSVMPointer"));
  REQUIRE(set(kernel, 0, pointer) == CL_SUCCESS);
  queue.enqueue_1d_range_kernel(kernel, 0, items, 1);
}

}  // namespace

TEST_CASE_METHOD(in_application, "the Khronos classes are taken as they are", "[embedding]") {
  const cl::Context their_context(context.get(), true);
  const cl::CommandQueue their_queue(queue.get(), true);
  const cl::Buffer buffer(their_context, values.begin(), values.end(), true);
  const cl::Image2D picture(their_context, CL_MEM_READ_ONLY, {CL_RGBA, CL_UNSIGNED_INT8}, 3, 2);
  const long before = spy::references;
  {
    const hc::runtime owner(their_context, cl::Device(device.get(), true));
    const hc::view samples(buffer, hc::scalar_type::float32, values.size());
    CHECK(hc::runtime(their_queue).device() == device);
    CHECK(samples.buffer_as<cl::Buffer>().get() == buffer.get());
    CHECK(hc::histogram(owner, samples, axis, their_queue).counts == expected);
    CHECK(hc::histogram({{owner, their_queue}}, hc::host_view(values), axis).counts == expected);
    CHECK(hc::channels(hc::image(picture)).size() == 6);

    const hc::kernel_library library(owner, "some", {{axis}, {samples.type()}});
    const cl::Program program(
        their_context, library.source() + "__kernel void own(SOME_AXES_PARAMETERS) {}", true);
    const cl::Kernel kernel(program, "own");
    CHECK(library.set_axes(kernel, 0) == kernel.getInfo<CL_KERNEL_NUM_ARGS>());
    queue.finish();
  }
  CHECK(spy::references == before);
}

TEST_CASE_METHOD(in_application, "events and queues are taken in every form", "[embedding]") {
  const hc::view samples = upload(values);
  auto plan = hc::plan_histogram(runtime, samples, axis);
  const hc::histogram_output output = plan.make_output();
  const cl::Event first = plan.enqueue(queue.get(), samples, output);
  const compute::event second = plan.enqueue(converting_queue{queue}, samples, output);
  CHECK(integers(output.counts) == expected);

  const auto events_of = [](const hc::wait_list& list) {
    const compute::wait_list& held = hc::detail::state_of(list);
    return std::vector<cl_event>(held.begin(), held.end());
  };
  const std::vector both = {first.get(), second.get()};
  CHECK(events_of(first) == std::vector{first.get()});
  CHECK(events_of({first, second}) == both);
  CHECK(events_of({first.get(), nullptr, cl::Event(), second}) == both);
  CHECK(events_of(std::vector{first, cl::Event(second.get(), true)}) == both);
  CHECK(events_of(both) == both);
  CHECK(events_of(std::span(both)) == both);
  CHECK_REFUSED(hc::argument_error, "queue is null",
                plan.enqueue(cl::CommandQueue(), samples, output));
}

TEST_CASE_METHOD(in_application, "shared virtual memory is read and written in place",
                 "[embedding]") {
  const auto view_of = [&](const void* memory, hc::scalar_type type, std::size_t size,
                           hc::view_layout layout = {}) {
    return hc::svm_view(runtime, memory, type, size, layout);
  };
  CHECK_REFUSED(hc::argument_error, "must come from clSVMAlloc",
                view_of(values.data(), hc::scalar_type::float32, 5));
  CHECK_REFUSED(hc::argument_error, "allocation is null",
                view_of(nullptr, hc::scalar_type::float32, 5));

  const auto program = compute::program::build_with_source(R"(
    __kernel void put(__global float2* pairs) { pairs[get_global_id(0)] = (float2)(9, get_global_id(0) % 3); }
    __kernel void get(__global uint* from, __global uint* to) { to[get_global_id(0)] = from[get_global_id(0)]; }
  )",
                                                           context);
  const std::shared_ptr<void> pairs = allocate_shared(context, 64);
  const std::shared_ptr<void> result = allocate_shared(context, 16);
  REQUIRE((pairs && result));
  const hc::view seconds = view_of(pairs.get(), hc::scalar_type::float32, 8, {4, 8});
  auto plan = hc::plan_histogram(runtime, seconds, axis);

  run_on_pointer(program.create_kernel("put"), pairs.get(), 8, queue);
  plan.enqueue(queue, seconds, {view_of(result.get(), hc::scalar_type::uint32, 4)});
  const hc::view copy = hc::allocate(runtime, hc::scalar_type::uint32, 4);
  compute::kernel get = program.create_kernel("get");
  get.set_arg(1, copy.buffer());
  run_on_pointer(get, result.get(), 4, queue);
  CHECK(integers(copy) == counts{3, 3, 2, 0});

  CHECK_REFUSED(hc::argument_error, "overlaps an input",
                plan.enqueue(queue, seconds, {view_of(pairs.get(), hc::scalar_type::uint32, 4)}));
}

TEST_CASE_METHOD(in_application, "a profile has every kernel of the latest call", "[embedding]") {
  const hc::view samples = upload(operand());
  auto plan = hc::plan_grouping(runtime, samples, hc::regular(5000, 0, 5000),
                                {.policy = "fill.path=digits"});
  const hc::groups output = plan.make_output();
  const compute::command_queue timed(context, device, CL_QUEUE_PROFILING_ENABLE);
  plan.enqueue(timed, samples, output);
  CHECK_REFUSED(hc::argument_error, "set_profiling(true)", plan.last_profile());
  plan.set_profiling(true);
  CHECK_REFUSED(hc::argument_error, "CL_QUEUE_PROFILING_ENABLE",
                plan.enqueue(queue, samples, output));

  plan.enqueue(timed, samples, output);
  std::vector<compute::event> launched;
  std::vector<std::string> names;
  {
    const spy::watching watch({.on_launch = [&](cl_kernel kernel, auto, auto, cl_event done) {
      names.push_back(compute::kernel(kernel).name());
      launched.emplace_back(done);
    }});
    plan.enqueue(timed, samples, output);
  }
  const hc::call_profile profile = plan.last_profile();
  const auto time = [](const compute::event& event, cl_profiling_info moment) {
    return std::chrono::nanoseconds(event.get_profiling_info<cl_ulong>(moment));
  };
  REQUIRE(names.size() > 2);
  REQUIRE(profile.stages.size() == names.size());
  const auto origin = time(launched.front(), CL_PROFILING_COMMAND_START);
  for (std::size_t k = 0; k < names.size(); ++k) {
    const hc::stage_time& stage = profile.stages[k];
    CHECK(stage.name == names[k]);
    CHECK(origin + stage.start == time(launched[k], CL_PROFILING_COMMAND_START));
    CHECK(origin + stage.start + stage.duration == time(launched[k], CL_PROFILING_COMMAND_END));
  }
  CHECK(origin + profile.device_time == time(launched.back(), CL_PROFILING_COMMAND_END));

  plan.set_profiling(false);
  plan.enqueue(queue, samples, output).wait();
  CHECK_REFUSED(hc::argument_error, "set_profiling(true)", plan.last_profile());
}

TEST_CASE_METHOD(in_application, "after a warm-up, no size launches a new kernel", "[embedding]") {
  const hc::view samples = upload(operand());
  const auto kernels_of = [](const auto& calls) {
    std::set<cl_kernel> launched;
    const spy::watching watch(
        {.on_launch = [&](cl_kernel kernel, auto...) { launched.insert(kernel); }});
    calls();
    return launched;
  };
  auto plan = hc::plan_grouping(runtime, samples, hc::regular(5000, 0, 5000),
                                {.policy = "pieces.most_items=100"});
  const hc::groups output = plan.make_output();
  const auto warmed = kernels_of([&] { hc::warm_up(plan, queue, samples); });
  const auto used_by = [&](std::size_t size) {
    return kernels_of([&] { plan.enqueue(queue, samples.slice(0, size), output).wait(); });
  };
  CHECK(used_by(samples.size()) != warmed);
  for (std::size_t size = 0; size <= samples.size(); size += size / 3 + 1)
    CHECK(std::ranges::includes(warmed, used_by(size)));
}

TEST_CASE_METHOD(in_application, "a warm-up takes every kind of dataset and plan", "[embedding]") {
  const hc::view samples = upload(std::vector<float>(60, 1));
  const auto check = [&](const hc::dataset& data) {
    auto plan = hc::plan_histogram(runtime, data, axis);
    hc::warm_up(plan, queue, data);
    const hc::histogram_output output = plan.make_output();
    hc::check_status(output.status, queue, plan.enqueue(queue, data, output));
    const counts found = integers(output.counts);
    CHECK(std::accumulate(found.begin(), found.end(), std::uint64_t{0}) == 60);
  };
  const hc::view offsets = upload<std::uint32_t>({0, 7, 60});
  const hc::dataset picture = hc::image(samples, {.width = 6, .height = 10});
  check(hc::dataset(samples).in_rows(4));
  check(hc::dataset(samples).segmented(offsets).with_length(offsets.slice(2, 1)));
  check(picture);
  check(picture.in_tiles(4, 4));

  long launches = 0;
  const spy::watching watch({.on_launch = [&](auto...) { ++launches; }});
  const hc::bin_lists lists(offsets, upload(std::vector<std::uint32_t>(60, 3)));
  auto gathering = hc::plan_gather(runtime, samples, lists);
  hc::warm_up(gathering, queue, samples, lists);
  CHECK(std::exchange(launches, 0) > 0);
  auto containing = hc::plan_container(runtime, {.keys = 4, .capacity = 8});
  hc::warm_up(containing, queue);
  CHECK(launches > 1);
}
