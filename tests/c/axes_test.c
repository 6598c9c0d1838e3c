#include "support.h"

static int has_sizes(const histocl_axis* axis, size_t bins, size_t extent, size_t edge_count) {
  histocl_axis_info info = {.struct_size = sizeof info};
  OK(histocl_axis_describe(axis, &info));
  return info.bins == bins && info.extent == extent && info.edge_count == edge_count;
}

/// Releases the axis.
static void check_edges(histocl_axis* axis, histocl_type type, size_t count,
                        const double* expected) {
  histocl_number edges[8];
  REFUSED(histocl_axis_edges(axis, type, count - 1, edges), "capacity");
  OK(histocl_axis_edges(axis, type, count, edges));
  for (size_t k = 0; k < count; ++k) CHECK(histocl_to_double(edges[k]) == expected[k]);
  histocl_axis_release(axis);
}

static void edges_of_each_kind(void) {
  const histocl_axis_options flow = {.struct_size = sizeof flow, .outside = HISTOCL_FLOW};
  histocl_axis* axis = NULL;
  OK(histocl_axis_regular(7, histocl_int64(0), histocl_int64(12), &flow, &axis));
  CHECK(has_sizes(axis, 7, 9, 8));
  check_edges(axis, HISTOCL_INT32, 8, (const double[]){0, 2, 4, 6, 7, 9, 11, 12});
  OK(histocl_axis_regular(2, histocl_int64(0), histocl_int64(3), NULL, &axis));
  check_edges(axis, HISTOCL_FLOAT32, 3, (const double[]){0, 1.5, 3});
  check_edges(integer_axis(-1, 2), HISTOCL_INT8, 4, (const double[]){-1, 0, 1, 2});

  const double listed[] = {-INFINITY, 0.1, 7};
  OK(histocl_axis_variable(3, listed, NULL, &axis));
  check_edges(axis, HISTOCL_FLOAT64, 3, listed);
  OK(histocl_axis_logarithmic(3, 1, 1000, NULL, &axis));
  check_edges(axis, HISTOCL_FLOAT64, 4, (const double[]){1, 10, 100, 1000});

  OK(histocl_axis_top_bits(16, 0, NULL, &axis));
  CHECK(has_sizes(axis, 16, 16, 0));
  OK(histocl_axis_edges(axis, HISTOCL_UINT8, 0, NULL));
  histocl_axis_release(axis);

  const histocl_range none = {{0, {0}}, {0, {0}}};
  OK(histocl_axis_covering(2, &none, HISTOCL_DROP, &axis));
  check_edges(axis, HISTOCL_FLOAT32, 3, (const double[]){0, 0.5, 1});
}

static void bounds_that_doubles_lack_stay_exact(void) {
  histocl_axis* axis = NULL;
  histocl_number edges[3];
  OK(histocl_axis_integer(histocl_uint64(UINT64_MAX - 2), histocl_uint64(UINT64_MAX), NULL, &axis));
  OK(histocl_axis_edges(axis, HISTOCL_UINT64, 3, edges));
  CHECK(edges[1].type == HISTOCL_UINT64 && edges[1].as.uint64 == UINT64_MAX - 1);
  histocl_axis_release(axis);

  axis = integer_axis(INT64_MIN + 1, INT64_MIN + 3);
  OK(histocl_axis_edges(axis, HISTOCL_INT64, 3, edges));
  CHECK(edges[1].type == HISTOCL_INT64 && edges[1].as.int64 == INT64_MIN + 2);
  histocl_axis_release(axis);
}

void test_axes(void) {
  edges_of_each_kind();
  bounds_that_doubles_lack_stay_exact();
}
