// A histogram in one call and a grouping from a plan, in C, on a queue and buffers of our own.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <histocl/histocl.h>

enum { size = 6, bins = 3 };

static void check(histocl_status status) {
  if (status == HISTOCL_OK) return;
  fprintf(stderr, "%s\n", histocl_last_message());
  exit(1);
}

static void check_opencl(cl_int code) {
  if (code == CL_SUCCESS) return;
  fprintf(stderr, "OpenCL failed with %d\n", code);
  exit(1);
}

static void print_counts(const histocl_runtime* runtime, cl_command_queue queue,
                         const histocl_dataset* data, histocl_axis* axis) {
  histocl_result* result;
  histocl_result_info info = {.struct_size = sizeof info};
  check(histocl_histogram(runtime, queue, data, 1, &axis, NULL, &result));
  check(histocl_result_describe(result, &info));
  printf("counts:");
  for (size_t bin = 0; bin < info.cells; ++bin) printf(" %" PRIu64, info.counts[bin]);
  printf("\ndropped: %" PRIu64 "\n", info.dropped);
  histocl_result_release(result);
}

static void print_middle_bin(const histocl_runtime* runtime, cl_context context,
                             cl_command_queue queue, const histocl_dataset* data,
                             histocl_axis* axis) {
  // One buffer holds both outputs.
  struct lists {
    uint32_t offsets[bins + 1], items[size];
  } lists;
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof lists, NULL, NULL);
  histocl_grouping_output output = {
      .struct_size = sizeof output,
      .offsets = histocl_buffer_view(buffer, HISTOCL_UINT32, bins + 1),
      .items = histocl_buffer_view(buffer, HISTOCL_UINT32, size)};
  output.items.byte_offset = offsetof(struct lists, items);

  histocl_plan* plan;
  cl_event done;
  check(histocl_plan_grouping(runtime, data, 1, &axis, NULL, &plan));
  check(histocl_enqueue_grouping(plan, queue, data, &output, 0, NULL, &done));
  check_opencl(
      clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof lists, &lists, 1, &done, NULL));
  printf("bin 1:");
  for (uint32_t k = lists.offsets[1]; k < lists.offsets[2]; ++k)
    printf(" %" PRIu32, lists.items[k]);
  printf("\n");
  clReleaseEvent(done);
  clReleaseMemObject(buffer);
  histocl_plan_release(plan);
}

int main(void) {
  cl_platform_id platform;
  cl_device_id device;
  check_opencl(clGetPlatformIDs(1, &platform, NULL));
  check_opencl(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  float masses[size] = {91, 65, 88, 104, 150, 80};
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof masses, masses, NULL);

  histocl_runtime* runtime;
  histocl_dataset* data;
  histocl_axis* axis;
  check(histocl_runtime_for_queue(queue, NULL, &runtime));
  check(histocl_dataset_from_view(histocl_buffer_view(buffer, HISTOCL_FLOAT32, size), &data));
  check(histocl_axis_regular(bins, histocl_float64(60), histocl_float64(120), NULL, &axis));
  print_counts(runtime, queue, data, axis);
  print_middle_bin(runtime, context, queue, data, axis);

  histocl_axis_release(axis);
  histocl_dataset_release(data);
  histocl_runtime_release(runtime);
  clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return 0;
}

// > counts: 1 3 1
// > dropped: 1
// > bin 1: 0 2 5
