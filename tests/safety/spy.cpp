#include "spy.hpp"

#include <dlfcn.h>

#define REAL(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))

namespace {

bool fails() {
  if (spy::calls_until_fault <= 0) return false;
  return --spy::calls_until_fault == 0;
}

template <class Create, class... Arguments>
auto create(Create real, cl_int* code, Arguments... arguments)
    -> decltype(real(arguments..., code)) {
  if (fails()) {
    if (code != nullptr) *code = CL_OUT_OF_RESOURCES;
    return nullptr;
  }
  auto* const made = real(arguments..., code);
  spy::references += made != nullptr ? 1 : 0;
  return made;
}

template <class Call, class... Arguments>
cl_int attempt(Call real, Arguments... arguments) {
  return fails() ? CL_OUT_OF_RESOURCES : real(arguments...);
}

template <class Enqueue, class... Arguments>
cl_int enqueue(Enqueue real, cl_event* done, Arguments... arguments) {
  const cl_int code = attempt(real, arguments..., done);
  spy::references += code == CL_SUCCESS && done != nullptr ? 1 : 0;
  return code;
}

cl_int answered(cl_int code, cl_uint key, void* answer) {
  if (code == CL_SUCCESS && answer != nullptr && spy::active.on_query)
    spy::active.on_query(key, answer);
  return code;
}

using nvidia_maker = cl_mem(cl_context, cl_mem_flags, cl_bitfield, size_t, void*, cl_int*);
std::atomic<nvidia_maker*> real_nvidia_maker;

/// It is pinned memory, though the flags don't say so.
cl_mem create_nvidia_buffer(cl_context context, cl_mem_flags flags, cl_bitfield place, size_t size,
                            void* host, cl_int* code) {
  if (real_nvidia_maker == nullptr)
    return clCreateBuffer(context, flags | CL_MEM_ALLOC_HOST_PTR, size, host, code);
  if (spy::active.on_buffer) spy::active.on_buffer(flags | CL_MEM_ALLOC_HOST_PTR, host);
  return create(real_nvidia_maker.load(), code, context, flags, place, size, host);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
#define COUNT_REFERENCES(Kind, Handle)                                                             \
  cl_int clRetain##Kind(Handle object) { return ++spy::references, REAL(clRetain##Kind)(object); } \
  cl_int clRelease##Kind(Handle object) {                                                          \
    if (spy::active.on_release) spy::active.on_release();                                          \
    return --spy::references, REAL(clRelease##Kind)(object);                                       \
  }

COUNT_REFERENCES(MemObject, cl_mem)
COUNT_REFERENCES(Program, cl_program)
COUNT_REFERENCES(Kernel, cl_kernel)
COUNT_REFERENCES(Event, cl_event)
COUNT_REFERENCES(CommandQueue, cl_command_queue)

cl_int clRetainContext(cl_context context) {
  if (context == spy::active.released_context) return CL_INVALID_CONTEXT;
  return ++spy::references, REAL(clRetainContext)(context);
}

cl_int clReleaseContext(cl_context context) {
  return --spy::references, REAL(clReleaseContext)(context);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host,
                      cl_int* code) {
  if (spy::active.on_buffer) spy::active.on_buffer(flags, host);
  if (spy::active.refuses_host_memory && (flags & CL_MEM_USE_HOST_PTR) != 0)
    spy::calls_until_fault = 1;
  cl_mem made = create(REAL(clCreateBuffer), code, context, flags, size, host);
  if (made != nullptr && spy::active.on_made_buffer) spy::active.on_made_buffer(made);
  return made;
}

void* clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char* name) {
  void* const found = REAL(clGetExtensionFunctionAddressForPlatform)(platform, name);
  if (std::string_view(name) != "clCreateBufferNV") return found;
  real_nvidia_maker = reinterpret_cast<nvidia_maker*>(found);
  return reinterpret_cast<void*>(create_nvidia_buffer);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts,
                                     const size_t* lengths, cl_int* code) {
  if (spy::active.on_source) spy::active.on_source();
  std::string source = spy::active.preamble;
  for (cl_uint k = 0; k < count; ++k)
    source += lengths != nullptr && lengths[k] != 0 ? std::string(texts[k], lengths[k]) : texts[k];
  const char* text = source.c_str();
  return create(REAL(clCreateProgramWithSource), code, context, 1U, &text, nullptr);
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* code) {
  return create(REAL(clCreateKernel), code, program, name);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int* code) {
  return create(REAL(clCreateCommandQueue), code, context, device, properties);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, void(CL_CALLBACK* notify)(cl_program, void*),
                      void* data) {
  if (spy::active.on_build) {
    const cl_int code = spy::active.on_build(boost::compute::program(program).source());
    if (code != CL_SUCCESS) return code;
  }
  return attempt(REAL(clBuildProgram), program, count, devices, options, notify, data);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  if (spy::active.on_argument) spy::active.on_argument(kernel, index, size);
  return attempt(REAL(clSetKernelArg), kernel, index, size, value);
}

cl_int clFlush(cl_command_queue queue) {
  if (spy::active.on_flush) spy::active.on_flush(queue);
  return attempt(REAL(clFlush), queue);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local,
                              cl_uint count, const cl_event* after, cl_event* done) {
  // As OpenCL 1.2 has it. Later versions allow both.
  if (local == nullptr || *global == 0 || *global % *local != 0) return CL_INVALID_GLOBAL_WORK_SIZE;
  if (*local > spy::active.largest_launch) return CL_OUT_OF_RESOURCES;
  const cl_int code = enqueue(REAL(clEnqueueNDRangeKernel), done, queue, kernel, dimensions, offset,
                              global, local, count, after);
  if (spy::active.on_launch)
    spy::active.on_launch(kernel, *local, {after, count}, done != nullptr ? *done : nullptr);
  return code;
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                           size_t size, void* host, cl_uint count, const cl_event* after,
                           cl_event* done) {
  if (spy::active.on_read) spy::active.on_read();
  return enqueue(REAL(clEnqueueReadBuffer), done, queue, buffer, blocks, offset, size, host, count,
                 after);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                            size_t size, const void* host, cl_uint count, const cl_event* after,
                            cl_event* done) {
  return enqueue(REAL(clEnqueueWriteBuffer), done, queue, buffer, blocks, offset, size, host, count,
                 after);
}

void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags use,
                         size_t offset, size_t size, cl_uint count, const cl_event* after,
                         cl_event* done, cl_int* code) {
  if (fails()) return *code = CL_OUT_OF_RESOURCES, nullptr;
  if (spy::active.mapped_copy != nullptr) return *code = CL_SUCCESS, spy::active.mapped_copy;
  return REAL(clEnqueueMapBuffer)(queue, buffer, blocks, use, offset, size, count, after, done,
                                  code);
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void* mapped, cl_uint count,
                               const cl_event* after, cl_event* done) {
  if (mapped == spy::active.mapped_copy) return CL_SUCCESS;
  return REAL(clEnqueueUnmapMemObject)(queue, buffer, mapped, count, after, done);
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer,
                                  const size_t* origin, const size_t* size, size_t offset,
                                  cl_uint count, const cl_event* after, cl_event* done) {
  return enqueue(REAL(clEnqueueCopyImageToBuffer), done, queue, image, buffer, origin, size, offset,
                 count, after);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint count, const cl_event* after,
                                   cl_event* done) {
  return enqueue(REAL(clEnqueueMarkerWithWaitList), done, queue, count, after);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info key, size_t size, void* answer,
                       size_t* needed) {
  // AMD's largest work-group, which the device under test may not know.
  if (key == 0x4031 && spy::active.on_query) return answered(CL_SUCCESS, key, answer);
  return answered(REAL(clGetDeviceInfo)(device, key, size, answer, needed), key, answer);
}

cl_int clGetMemObjectInfo(cl_mem memory, cl_mem_info key, size_t size, void* answer,
                          size_t* needed) {
  return answered(REAL(clGetMemObjectInfo)(memory, key, size, answer, needed), key, answer);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info key, size_t size, void* answer,
                                size_t* needed) {
  return answered(
      attempt(REAL(clGetKernelWorkGroupInfo), kernel, device, key, size, answer, needed), key,
      answer);
}
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
