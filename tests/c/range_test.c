#include "support.h"

static int spans(histocl_range range, double minimum, double maximum) {
  return histocl_to_double(range.minimum) == minimum && histocl_to_double(range.maximum) == maximum;
}

/// Releases the columns.
static void find_ranges(histocl_columns* columns, size_t channels, histocl_range* ranges) {
  histocl_dataset* data = NULL;
  OK(histocl_dataset_channels(columns, &data));
  REFUSED(histocl_find_range(runtime, queue, data, NULL, channels - 1, ranges), "capacity");
  OK(histocl_find_range(runtime, queue, data, NULL, channels, ranges));
  histocl_dataset_release(data);
  histocl_columns_release(columns);
}

static void only_finite_samples_count(void) {
  const float pairs[] = {2, NAN, -1.5F, INFINITY, INFINITY, NAN, 6.5F, -INFINITY};
  histocl_columns* columns = NULL;
  histocl_range ranges[2];
  memset(ranges, 0xA5, sizeof ranges);
  OK(histocl_columns_interleaved(upload(HISTOCL_FLOAT32, 8, pairs), 2, &columns));
  find_ranges(columns, 2, ranges);
  CHECK(spans(ranges[0], -1.5, 6.5) && ranges[1].minimum.type == 0 && ranges[1].maximum.type == 0);

  histocl_axis* axis = NULL;
  histocl_axis_info info = {.struct_size = sizeof info};
  histocl_number edges[3];
  OK(histocl_axis_covering(2, &ranges[0], HISTOCL_FLOW, &axis));
  OK(histocl_axis_describe(axis, &info));
  OK(histocl_axis_edges(axis, HISTOCL_FLOAT32, 3, edges));
  CHECK(info.extent == 4 && histocl_to_double(edges[1]) == 2.5);
  histocl_axis_release(axis);
}

static void an_image_object_has_four_ranges(void) {
  cl_bool has_images = CL_FALSE;
  CL_OK(clGetDeviceInfo(device, CL_DEVICE_IMAGE_SUPPORT, sizeof has_images, &has_images, NULL));
  if (!has_images) {
    puts("The device has no images, so image objects are not tested.");
    return;
  }
  uint8_t pixels[] = {1, 20, 30, 255, 9, 21, 3, 254, 5, 2, 33, 250, 4, 22, 31, 251};
  const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
  const cl_image_desc size = {
      .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 2, .image_height = 2};
  cl_mem image =
      clCreateImage(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format, &size, pixels, NULL);
  histocl_columns* columns = NULL;
  OK(histocl_columns_image_object(image, &columns));
  CL_OK(clReleaseMemObject(image));
  histocl_range ranges[4];
  find_ranges(columns, 4, ranges);
  CHECK(spans(ranges[0], 1, 9) && spans(ranges[1], 2, 22));
  CHECK(spans(ranges[2], 3, 33) && spans(ranges[3], 250, 255));
}

void test_range(void) {
  only_finite_samples_count();
  an_image_object_has_four_ranges();
}
