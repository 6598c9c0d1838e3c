// Groups looked-up keys, of which the device knows the number, with a payload and every output.

#include "support.h"

enum { size = 900, length = 700, table_size = 50, bins = 7 };

static int16_t table[table_size];
static uint32_t indices[size];
static float payload[size];

static histocl_dataset* make_dataset(void) {
  histocl_columns *keys, *first_keys;
  histocl_columns* const carried = column_of(upload(HISTOCL_FLOAT32, size, payload));
  OK(histocl_columns_indexed(upload(HISTOCL_INT16, table_size, table),
                             upload(HISTOCL_UINT32, size, indices), &keys));
  OK(histocl_columns_with_length(keys, upload(HISTOCL_INT32, 1, &(const int32_t){length}),
                                 &first_keys));
  histocl_dataset* data = NULL;
  OK(histocl_dataset_points(first_keys, &data));
  OK(histocl_dataset_payload(data, carried));
  histocl_columns_release(keys);
  histocl_columns_release(first_keys);
  histocl_columns_release(carried);
  return data;
}

static histocl_view first(size_t count, histocl_view view) {
  view.size = count;
  return view;
}

/// One item to a bin, so that any order is one order.
static void check_moved_records(void) {
  typedef struct {
    float x, y, z;
  } point;
  const point points[] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {0, 0, 0}};
  const point sorted[] = {points[1], points[2], points[0]};
  const histocl_records given = {upload(HISTOCL_FLOAT32, 12, points), 3};
  const histocl_records moved = {allocate(HISTOCL_FLOAT32, 12), 3};
  histocl_dataset* data = NULL;
  OK(histocl_dataset_from_view(upload(HISTOCL_INT32, 4, (const int32_t[]){5, 1, 2, 0}), &data));
  OK(histocl_dataset_moving(data, 1, &given));
  OK(histocl_dataset_length(data, upload(HISTOCL_INT32, 1, &(const int32_t){3})));
  histocl_axis* const axis = integer_axis(0, bins);
  const histocl_grouping_options options = {
      .struct_size = sizeof options, .item_type = HISTOCL_INT32, .order = HISTOCL_ANY_ORDER};
  histocl_plan* plan = NULL;
  OK(histocl_plan_grouping(runtime, data, 1, &axis, &options, &plan));
  const histocl_grouping_output output = {.struct_size = sizeof output,
                                          .offsets = allocate(HISTOCL_UINT32, bins + 1),
                                          .items = allocate(HISTOCL_INT32, 4),
                                          .moved_count = 1,
                                          .moved = &moved};
  OK(histocl_enqueue_grouping(plan, queue, data, &output, 0, NULL, NULL));
  CHECK(holds_values(first(3, output.items), (const int32_t[]){1, 2, 0}, NULL));
  CHECK(holds_values(first(9, moved.values), sorted, NULL));
  histocl_plan_release(plan);
  histocl_axis_release(axis);
  histocl_dataset_release(data);
}

void test_grouping(void) {
  check_moved_records();
  for (size_t k = 0; k < table_size; ++k) table[k] = (int16_t)random_below(bins + 1);
  int32_t item_bins[size], position_bins[size];
  uint64_t offsets[bins + 1] = {0}, positions[size];
  float items[size];
  for (size_t i = 0; i < size; ++i) {
    indices[i] = random_below(table_size);
    payload[i] = (float)i / 2;
    item_bins[i] = table[indices[i]] < bins ? table[indices[i]] : -1;
    positions[i] = UINT64_MAX;
  }
  size_t kept = 0;
  for (int32_t bin = 0; bin < bins; ++bin) {
    for (size_t i = 0; i < length; ++i) {
      if (item_bins[i] != bin) continue;
      items[kept] = payload[i];
      position_bins[kept] = bin;
      positions[i] = kept++;
    }
    offsets[bin + 1] = kept;
  }

  histocl_dataset* const data = make_dataset();
  histocl_axis* const axis = integer_axis(0, bins);
  const histocl_grouping_options options = {.struct_size = sizeof options,
                                            .item_type = HISTOCL_UINT64,
                                            .with_bins = 1,
                                            .with_positions = 1,
                                            .with_position_bins = 1};
  histocl_plan* plan = NULL;
  OK(histocl_plan_grouping(runtime, data, 1, &axis, &options, &plan));
  const histocl_grouping_output output = {.struct_size = sizeof output,
                                          .offsets = allocate(HISTOCL_UINT64, bins + 1),
                                          .items = allocate(HISTOCL_FLOAT32, size),
                                          .status = allocate(HISTOCL_UINT32, 1),
                                          .bins = allocate(HISTOCL_INT32, size),
                                          .positions = allocate(HISTOCL_UINT64, size),
                                          .position_bins = allocate(HISTOCL_INT32, size)};
  cl_event done = NULL;
  OK(histocl_enqueue_grouping(plan, queue, data, &output, 0, NULL, &done));
  CHECK(holds_values(output.offsets, offsets, done));
  CHECK(holds_values(first(kept, output.items), items, NULL));
  CHECK(holds_values(first(length, output.bins), item_bins, NULL));
  CHECK(holds_values(first(length, output.positions), positions, NULL));
  CHECK(holds_values(first(kept, output.position_bins), position_bins, NULL));
  OK(histocl_check_status(queue, output.status, 0, NULL));

  histocl_plan_release(plan);
  histocl_axis_release(axis);
  histocl_dataset_release(data);
}
