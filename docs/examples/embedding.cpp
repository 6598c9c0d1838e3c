// A plan inside an application on the Khronos C++ bindings: views of its memory, events between its
// queues, warm-up, profiling and errors.

// Shared virtual memory needs the declarations of OpenCL 2.0. The rest runs on 1.2.
#undef CL_TARGET_OPENCL_VERSION
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 110  // some versions of opencl.hpp fail with 120 here
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <histocl/histocl.hpp>
#include <iostream>
namespace hc = histocl;

struct hit {
  cl_int layer;
  cl_float energy;
};

void print(const char* name, const std::vector<cl_uint>& counts) {
  std::cout << name << ':';
  for (const cl_uint count : counts) std::cout << ' ' << count;
  std::cout << '\n';
}

bool has_shared_memory(const hc::runtime& runtime) {
  cl_device_svm_capabilities kinds = 0;
  clGetDeviceInfo(runtime.device().id(), CL_DEVICE_SVM_CAPABILITIES, sizeof kinds, &kinds, nullptr);
  return kinds != 0;
}

void count_shared_memory(const hc::runtime& runtime, const cl::CommandQueue& queue) {
  const cl::Context context = runtime.context();
  const std::vector<float> values = {1, 7, 8};
  const std::size_t bytes = values.size() * sizeof(float);
  void* const allocation = clSVMAlloc(context.get(), CL_MEM_READ_WRITE, bytes, 0);
  clEnqueueSVMMemcpy(queue.get(), CL_TRUE, allocation, values.data(), bytes, 0, nullptr, nullptr);
  {
    const hc::view shared = hc::svm_view(runtime, allocation, hc::scalar_type::float32, 3);
    const auto counts = hc::histogram(runtime, shared, hc::regular(2, 0, 10), queue).counts;
    if (counts != std::vector<std::uint64_t>{1, 2}) throw std::logic_error("wrong counts");
  }
  clSVMFree(context.get(), allocation);  // after the view has gone
}

int main() try {
  const cl::Context context(CL_DEVICE_TYPE_DEFAULT);
  const cl::CommandQueue queue(context, CL_QUEUE_PROFILING_ENABLE), transfers(context);
  std::vector<hit> hits = {{0, 1.5}, {2, 7}, {1, 3}, {1, 9.5}};
  const cl::Buffer buffer(context, hits.begin(), hits.end(), /*readOnly=*/true);

  const hc::runtime runtime(queue);
  const hc::view energies(buffer, hc::scalar_type::float32, hits.size(),
                          {.byte_offset = offsetof(hit, energy), .byte_stride = sizeof(hit)});
  hc::histogram_plan plan = hc::plan_histogram(runtime, energies, hc::regular(2, 0, 10),
                                               {.max_items = 100'000, .max_bins = 4});
  const hc::histogram_output output = plan.make_output();

  plan.enqueue(queue, energies, output);
  print("counts", hc::download<cl_uint>(output.counts.slice(0, 2), queue));

  const std::size_t programs = runtime.programs_built();
  plan.rebind(hc::regular(4, 0, 8));
  plan.enqueue(queue, energies.slice(0, 3), output);
  print("three hits, four bins", hc::download<cl_uint>(output.counts, queue));
  std::cout << "programs built: " << runtime.programs_built() - programs << '\n';

  hc::warm_up(plan, queue, energies);

  hits.back().energy = 0.5;
  const std::size_t bytes = hits.size() * sizeof(hit);
  cl::Event written;
  transfers.enqueueWriteBuffer(buffer, CL_FALSE, 0, bytes, hits.data(), nullptr, &written);
  const cl::Event counted = plan.enqueue(queue, energies, output, written);
  queue.flush();  // because a command of yours, on another queue, waits for `counted`

  std::vector<cl_uint> counts(4);
  const std::vector<cl::Event> after = {counted};
  transfers.enqueueReadBuffer(output.counts.buffer_as<cl::Buffer>(), CL_TRUE, 0,
                              counts.size() * sizeof(cl_uint), counts.data(), &after);
  print("after the write", counts);

  plan.set_profiling(true);
  plan.enqueue(queue, energies, output);
  const hc::call_profile profile = plan.last_profile();
  std::clog << "the call took " << profile.device_time.count() << " ns\n";
  for (const hc::stage_time& stage : profile.stages) {
    std::clog << stage.name << " took " << stage.duration.count() << " ns\n";
  }

  try {
    plan.enqueue(queue, energies, {.counts = output.counts.slice(0, 3)});
  } catch (const hc::argument_error& mistake) {
    std::cout << mistake.what() << '\n';
  }

  const cl::Event done = plan.enqueue(queue, energies, output);
  hc::check_status(output.status, queue, done);

  if (has_shared_memory(runtime)) count_shared_memory(runtime, queue);
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}

// > counts: 2 2
// > three hits, four bins: 1 1 0 1
// > programs built: 0
// > after the write: 2 1 0 1
// > counts must hold 4 of uint32, not 3 of uint32
