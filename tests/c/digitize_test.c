// Finds cells on four kinds of axes, with fields of a struct as the coordinates.

#include "support.h"

enum { size = 500 };

struct hit {
  uint64_t time;
  float energy;
  int16_t sector;
  uint16_t code;
};

static histocl_view field_of(histocl_view hits, histocl_type type, size_t byte_offset) {
  return (histocl_view){hits.buffer, NULL, type, size, byte_offset, sizeof(struct hit)};
}

static histocl_dataset* points_of(histocl_view hits) {
  const histocl_view fields[] = {field_of(hits, HISTOCL_FLOAT32, offsetof(struct hit, energy)),
                                 field_of(hits, HISTOCL_UINT64, offsetof(struct hit, time)),
                                 field_of(hits, HISTOCL_INT16, offsetof(struct hit, sector))};
  histocl_columns *three, *parts[2], *all;
  OK(histocl_columns_from_views(3, fields, &three));
  OK(histocl_columns_select(three, 3, (const size_t[]){1, 0, 2}, &parts[0]));
  parts[1] = column_of(field_of(hits, HISTOCL_UINT16, offsetof(struct hit, code)));
  OK(histocl_columns_join(2, parts, &all));
  histocl_dataset* data = NULL;
  OK(histocl_dataset_points(all, &data));
  histocl_columns* const made[] = {three, parts[0], parts[1], all};
  for (size_t k = 0; k < COUNT_OF(made); ++k) histocl_columns_release(made[k]);
  return data;
}

void test_digitize(void) {
  const uint64_t start = UINT64_MAX - 9;
  struct hit hits[size];
  int32_t expected[size];
  for (size_t i = 0; i < size; ++i) {
    const struct hit hit = hits[i] =
        (struct hit){start + random_below(5), (float)random_below(12) - 2,
                     (int16_t)((int)random_below(60) - 30), (uint16_t)random_below(65536)};
    const int time = hit.time > start, energy = hit.energy < 0   ? 0
                                                : hit.energy > 5 ? 2
                                                                 : (int)hit.energy / 2;
    const int cell = ((time * 3 + energy) * 5 + (hit.sector + 30) % 5) * 4 + (hit.code >> 8 & 3);
    expected[i] = hit.time < start + 4 ? cell : -1;
  }

  const histocl_number times[] = {histocl_uint64(start), histocl_uint64(start + 1),
                                  histocl_uint64(start + 4)};
  const histocl_axis_options clamp = {.struct_size = sizeof clamp, .outside = HISTOCL_CLAMP};
  const histocl_axis_options wrap = {.struct_size = sizeof wrap, .outside = HISTOCL_WRAP};
  histocl_axis* axes[4];
  OK(histocl_axis_variable_numbers(3, times, NULL, &axes[0]));
  histocl_expression* halved = NULL;
  OK(histocl_expression_create("x * 0.5f", &halved));
  OK(histocl_axis_custom(3, halved, &clamp, &axes[1]));
  histocl_expression_release(halved);
  OK(histocl_axis_integer(histocl_int64(0), histocl_int64(5), &wrap, &axes[2]));
  OK(histocl_axis_top_bits(4, 10, NULL, &axes[3]));

  histocl_dataset* const data = points_of(upload(HISTOCL_UINT8, sizeof hits, hits));
  const histocl_digitize_options options = {
      .struct_size = sizeof options, .max_items = 600, .max_bins = 200};
  histocl_plan* plan = NULL;
  OK(histocl_plan_digitize(runtime, data, 4, axes, &options, &plan));
  histocl_plan_info info = {.struct_size = sizeof info};
  OK(histocl_plan_describe(plan, &info));
  CHECK(info.max_items == 600 && info.max_bins == 200);
  const histocl_digitize_output output = {.struct_size = sizeof output,
                                          .bins = allocate(HISTOCL_INT32, size),
                                          .status = allocate(HISTOCL_UINT32, 1)};
  cl_event done = NULL;
  OK(histocl_enqueue_digitize(plan, queue, data, &output, 0, NULL, &done));
  CHECK(holds_values(output.bins, expected, done));
  OK(histocl_check_status(queue, output.status, 0, NULL));

  histocl_plan_release(plan);
  histocl_dataset_release(data);
  for (size_t k = 0; k < COUNT_OF(axes); ++k) histocl_axis_release(axes[k]);
}
