// Views of shared virtual memory, on a device that has it.

// Only this test calls OpenCL 2.0.
#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 200

#include "support.h"

enum { size = 100, bins = 4 };

#ifdef CL_VERSION_2_0
static void count_into_shared_memory(void) {
  const size_t bytes = (size + bins) * sizeof(uint32_t);
  uint32_t values[size + bins], expected[bins] = {0};
  for (int k = 0; k < size + bins; ++k) values[k] = random_below(bins);
  for (int k = 0; k < size; ++k) ++expected[values[k]];
  void* const shared = clSVMAlloc(context, CL_MEM_READ_WRITE, bytes, 0);
  CL_OK(clEnqueueSVMMemcpy(queue, CL_TRUE, shared, values, bytes, 0, NULL, NULL));

  histocl_view samples;
  OK(histocl_svm_view(runtime, shared, HISTOCL_UINT32, size + bins, &samples));
  histocl_histogram_output output = {.struct_size = sizeof output, .counts = samples};
  samples.size = size;
  output.counts.size = bins;
  output.counts.byte_offset = size * sizeof(uint32_t);
  histocl_dataset* const data = dataset_of(samples);
  histocl_axis* const axis = integer_axis(0, bins);
  CL_OK(clReleaseMemObject(samples.buffer));
  histocl_plan* plan = NULL;
  OK(histocl_plan_histogram(runtime, data, 1, &axis, NULL, &plan));
  OK(histocl_enqueue_histogram(plan, queue, data, &output, 0, NULL, NULL));
  CL_OK(clEnqueueSVMMemcpy(queue, CL_TRUE, values, shared, bytes, 0, NULL, NULL));
  CHECK(memcmp(values + size, expected, sizeof expected) == 0);

  histocl_plan_release(plan);
  histocl_axis_release(axis);
  histocl_dataset_release(data);
  clSVMFree(context, shared);
}
#endif

void test_svm(void) {
  static uint32_t ordinary[size];
  histocl_view view;
  REFUSED(histocl_svm_view(runtime, ordinary, HISTOCL_UINT32, size, &view), "clSVMAlloc");
  CHECK(view.buffer == NULL);
  REFUSED(histocl_svm_view(runtime, NULL, HISTOCL_UINT32, size, &view), "allocation is null");
  REFUSED(histocl_svm_view(runtime, ordinary, HISTOCL_UINT32, size, NULL), "view is NULL");

#ifdef CL_VERSION_2_0
  cl_device_svm_capabilities offered = 0;
  clGetDeviceInfo(device, CL_DEVICE_SVM_CAPABILITIES, sizeof offered, &offered, NULL);
  if (offered != 0) {
    count_into_shared_memory();
    return;
  }
#endif
  puts("The device has no shared virtual memory, so only the refusals were tested.");
}
