#include "support.h"

#include <time.h>

cl_device_id device;
cl_context context;
cl_command_queue queue;
histocl_runtime* runtime;

static cl_mem buffers[256];
static size_t buffer_count;

void check(int holds, const char* text, const char* file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: failed: %s\nlast message: %s\n", file, line, text,
          histocl_last_message());
  exit(1);
}

/// As for the other tests, HISTOCL_DEVICE is "cpu", "gpu", an index or a part of a name.
static int is_chosen(cl_device_id candidate, unsigned index, const char* choice) {
  char name[1024], number[16];
  cl_device_type type = 0;
  CL_OK(clGetDeviceInfo(candidate, CL_DEVICE_NAME, sizeof name, name, NULL));
  CL_OK(clGetDeviceInfo(candidate, CL_DEVICE_TYPE, sizeof type, &type, NULL));
  snprintf(number, sizeof number, "%u", index);
  if (strcmp(choice, "gpu") == 0) return (type & CL_DEVICE_TYPE_GPU) != 0;
  if (strcmp(choice, "cpu") == 0) return (type & CL_DEVICE_TYPE_CPU) != 0;
  if (strspn(choice, "0123456789") == strlen(choice)) return strcmp(choice, number) == 0;
  return strstr(name, choice) != NULL;
}

static cl_device_id find_device(const char* choice) {
  cl_platform_id platforms[16];
  cl_uint platform_count = 0;
  unsigned index = 0;
  CL_OK(clGetPlatformIDs(COUNT_OF(platforms), platforms, &platform_count));
  for (cl_uint p = 0; p < platform_count && p < COUNT_OF(platforms); ++p) {
    cl_device_id devices[16];
    cl_uint count = 0;
    clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, COUNT_OF(devices), devices, &count);
    for (cl_uint d = 0; d < count && d < COUNT_OF(devices); ++d) {
      if (is_chosen(devices[d], index++, choice)) return devices[d];
    }
  }
  return NULL;
}

void open_device(void) {
  const char* const choice = getenv("HISTOCL_DEVICE");
  const int has_choice = choice != NULL && choice[0] != '\0';
  device = find_device(has_choice ? choice : "gpu");
  if (device == NULL && !has_choice) device = find_device("0");
  CHECK(device != NULL);
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 0, NULL);
  OK(histocl_runtime_for_queue(queue, NULL, &runtime));
}

static cl_uint references_to(cl_mem buffer) {
  cl_uint references = 0;
  CL_OK(clGetMemObjectInfo(buffer, CL_MEM_REFERENCE_COUNT, sizeof references, &references, NULL));
  return references;
}

void close_device(void) {
  CL_OK(clFinish(queue));
  histocl_runtime_release(runtime);
  for (size_t k = 0; k < buffer_count; ++k) {
    // A driver's threads may let go a little after a command has completed.
    const time_t start = time(NULL);
    while (references_to(buffers[k]) > 1) CHECK(difftime(time(NULL), start) < 10);
    CL_OK(clReleaseMemObject(buffers[k]));
  }
  CL_OK(clReleaseCommandQueue(queue));
  CL_OK(clReleaseContext(context));
}

static size_t bytes_of(histocl_type type, size_t size) {
  static const size_t element_bytes[] = {0, 1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8};
  return element_bytes[type] * size;
}

histocl_view upload(histocl_type type, size_t size, const void* values) {
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                 bytes_of(type, size), (void*)values, NULL);
  CHECK(buffer != NULL && buffer_count < COUNT_OF(buffers));
  buffers[buffer_count++] = buffer;
  return histocl_buffer_view(buffer, type, size);
}

histocl_view allocate(histocl_type type, size_t size) {
  void* const filler = malloc(bytes_of(type, size));
  CHECK(filler != NULL);
  const histocl_view view = upload(type, size, memset(filler, 0xA5, bytes_of(type, size)));
  free(filler);
  return view;
}

void download(histocl_view view, void* values, cl_event event) {
  if (event != NULL) {
    CL_OK(clWaitForEvents(1, &event));
    CL_OK(clReleaseEvent(event));
  }
  CL_OK(clEnqueueReadBuffer(queue, view.buffer, CL_TRUE, view.byte_offset,
                            bytes_of(view.type, view.size), values, 0, NULL, NULL));
}

int holds_values(histocl_view view, const void* expected, cl_event event) {
  void* const found = malloc(bytes_of(view.type, view.size));
  CHECK(found != NULL);
  download(view, found, event);
  const int is_same = memcmp(found, expected, bytes_of(view.type, view.size)) == 0;
  free(found);
  return is_same;
}

unsigned random_below(unsigned limit) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (unsigned)(state >> 33) % limit;
}

histocl_columns* column_of(histocl_view view) {
  histocl_columns* column = NULL;
  OK(histocl_columns_from_views(1, &view, &column));
  return column;
}

histocl_dataset* dataset_of(histocl_view view) {
  histocl_dataset* dataset = NULL;
  OK(histocl_dataset_from_view(view, &dataset));
  return dataset;
}

histocl_axis* integer_axis(int64_t lo, int64_t hi) {
  histocl_axis* axis = NULL;
  OK(histocl_axis_integer(histocl_int64(lo), histocl_int64(hi), NULL, &axis));
  return axis;
}

size_t programs_built(void) {
  histocl_runtime_info info = {.struct_size = sizeof info};
  OK(histocl_runtime_describe(runtime, &info));
  return info.programs_built;
}
