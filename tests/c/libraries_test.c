// Both device libraries in one program of the caller's.

#include "support.h"

enum { size = 64, bins = 8 };

static const char* const own_source =
    "__kernel void sort_out(HITS_AXES_PARAMETERS, HITS_PARAMETERS(lists),\n"
    "                       __global const float* x, uint fills) {\n"
    "  const hits_axes_t axes = HITS_AXES;\n"
    "  const uint i = get_global_id(0), key = hits_bin_of(&axes, x[i]);\n"
    "  if (fills) hits_global_fill(HITS_GLOBAL(lists), key, i);\n"
    "  else hits_global_count(HITS_GLOBAL(lists), key);\n"
    "}\n"
    "__kernel void tally(__global const float* x, __global int* counts) {\n"
    "  __local block_storage_t storage;\n"
    "  uint mine[BLOCK_ITEMS];\n"
    "  for (uint k = 0; k < BLOCK_ITEMS; ++k) mine[k] = x[get_local_id(0) * BLOCK_ITEMS + k];\n"
    "  block_global_histogram(&storage, mine, counts);\n"
    "}\n";

static float samples[size];

static void run(cl_kernel kernel, size_t work_items) {
  CL_OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &work_items, &work_items, 0, NULL, NULL));
}

/// For bins of width 1 from 0.
static void check_lists(const histocl_container* lists) {
  uint32_t offsets[bins + 1];
  uint16_t items[size];
  int times_listed[size] = {0};
  download(lists->offsets, offsets, NULL);
  download(lists->items, items, NULL);
  for (size_t bin = 0; bin < bins; ++bin) {
    for (size_t k = offsets[bin]; k < offsets[bin + 1]; ++k) {
      CHECK(k < size && items[k] < size && (size_t)samples[items[k]] == bin);
      ++times_listed[items[k]];
    }
  }
  for (size_t i = 0; i < size; ++i) CHECK(times_listed[i] == (samples[i] < (float)bins));
}

static void fill_a_container(const histocl_kernel_library* hits, cl_program program, cl_mem x) {
  const histocl_container_options options = {.struct_size = sizeof options,
                                             .item_type = HISTOCL_UINT16};
  histocl_plan* plan = NULL;
  histocl_plan_info info = {.struct_size = sizeof info};
  OK(histocl_plan_container(runtime, bins, size, &options, &plan));
  OK(histocl_plan_describe(plan, &info));
  const histocl_container lists = {.struct_size = sizeof lists,
                                   .offsets = allocate(HISTOCL_UINT32, bins + 1),
                                   .items = allocate(HISTOCL_UINT16, size),
                                   .work = allocate(HISTOCL_UINT32, info.work_size),
                                   .status = allocate(HISTOCL_UINT32, 1)};

  cl_kernel kernel = clCreateKernel(program, "sort_out", NULL);
  cl_uint index = 1000;
  FAILS(histocl_kernel_library_set_axes(hits, kernel, &index), HISTOCL_OPENCL_FAILED,
        "clSetKernelArg");
  CHECK(histocl_last_opencl_code() == CL_INVALID_ARG_INDEX && index == 1000);
  REFUSED(histocl_kernel_library_set_axes(hits, NULL, &index), "kernel is NULL");
  CHECK(histocl_last_opencl_code() == CL_SUCCESS);
  index = 0;
  OK(histocl_kernel_library_set_axes(hits, kernel, &index));
  OK(histocl_kernel_library_set_container(hits, kernel, &index, &lists));
  CL_OK(clSetKernelArg(kernel, index, sizeof(cl_mem), &x));
  for (cl_uint fills = 0; fills < 2; ++fills) {
    OK((fills ? histocl_enqueue_finalize : histocl_enqueue_zero)(plan, queue, &lists, 0, NULL,
                                                                 NULL));
    CL_OK(clSetKernelArg(kernel, index + 1, sizeof fills, &fills));
    run(kernel, size);
  }
  OK(histocl_check_status(queue, lists.status, 0, NULL));
  check_lists(&lists);
  CL_OK(clReleaseKernel(kernel));
  histocl_plan_release(plan);
}

static void count_in_one_group(cl_program program, cl_mem x) {
  int32_t expected[bins] = {0};
  for (size_t i = 0; i < size; ++i) {
    if (samples[i] < (float)bins) ++expected[(size_t)samples[i]];
  }
  const histocl_view counts = allocate(HISTOCL_INT32, bins);
  cl_kernel kernel = clCreateKernel(program, "tally", NULL);
  CL_OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &x));
  CL_OK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &counts.buffer));
  run(kernel, size / 4);
  CHECK(holds_values(counts, expected, NULL));
  CL_OK(clReleaseKernel(kernel));
}

static histocl_kernel_library* make_hits(void) {
  histocl_axis *first, *second;
  OK(histocl_axis_regular(3, histocl_int64(-5), histocl_int64(1), NULL, &first));
  OK(histocl_axis_regular(bins, histocl_int64(0), histocl_int64(bins), NULL, &second));
  const histocl_kernel_library_options options = {
      .struct_size = sizeof options,
      .axis_count = 1,
      .axes = &first,
      .sample_types = &(const histocl_type){HISTOCL_FLOAT32},
      .item_type = HISTOCL_UINT16};
  histocl_kernel_library* hits = NULL;
  OK(histocl_kernel_library_create(runtime, "hits", &options, &hits));
  OK(histocl_kernel_library_rebind(hits, 1, &second));
  histocl_axis_release(first);
  histocl_axis_release(second);
  return hits;
}

void test_libraries(void) {
  for (size_t i = 0; i < size; ++i) samples[i] = (float)random_below(4 * bins + 4) / 4;
  histocl_kernel_library* const hits = make_hits();
  const histocl_work_group_library_options options = {.struct_size = sizeof options,
                                                      .bins = bins,
                                                      .items_per_work_item = 4,
                                                      .max_work_group_size = size / 4,
                                                      .counter_type = HISTOCL_INT32,
                                                      .algorithm = HISTOCL_BALLOTS};
  histocl_work_group_library* block = NULL;
  OK(histocl_work_group_library_create(runtime, "block", &options, &block));

  const char* sources[] = {NULL, NULL, own_source};
  const char* build_options = NULL;
  OK(histocl_kernel_library_source(hits, &sources[0]));
  OK(histocl_work_group_library_source(block, &sources[1], &build_options));
  cl_program program = clCreateProgramWithSource(context, 3, sources, NULL, NULL);
  CL_OK(clBuildProgram(program, 1, &device, build_options, NULL, NULL));

  cl_mem x = upload(HISTOCL_FLOAT32, size, samples).buffer;
  fill_a_container(hits, program, x);
  count_in_one_group(program, x);
  CL_OK(clReleaseProgram(program));
  histocl_kernel_library_release(hits);
  histocl_work_group_library_release(block);
}
