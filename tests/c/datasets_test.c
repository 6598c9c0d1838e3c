// One dataset with nearly everything in it, against a loop on the host.

#include "support.h"

enum {
  width = 20,
  height = 12,
  row_bytes = 24,
  plane_bytes = row_bytes * height + 8,
  left = 3,
  top = 2,
  part_width = 10,
  part_height = 8,
  items = part_width * part_height,
  segments = 2,
  levels = 4,
  zones = 3,
  cells = segments * 2 * levels * zones
};

static const size_t selected[] = {2, 0};
static uint8_t pixels[3 * plane_bytes], mask[items];
static int32_t places[items], weights[2][items];
static float quality[items];

static struct {
  uint32_t counts[cells];
  int64_t sums[2][cells];
  int32_t maxima[2][cells];
  uint64_t kept;
} expected;

static void make_data_and_count_it(void) {
  for (size_t k = 0; k < sizeof pixels; ++k) pixels[k] = (uint8_t)random_below(levels + 1);
  for (size_t i = 0; i < items; ++i) {
    mask[i] = (uint8_t)random_below(5);
    places[i] = (int32_t)random_below(100);
    quality[i] = (float)random_below(10);
    for (size_t w = 0; w < 2; ++w) weights[w][i] = (int32_t)random_below(1000) + 1;
    for (size_t channel = 0; channel < 2 && mask[i] != 0 && quality[i] > 1; ++channel) {
      const size_t level = pixels[selected[channel] * plane_bytes +
                                  (top + i / part_width) * row_bytes + left + i % part_width];
      if (level == levels) continue;
      const size_t histogram = i / (items / segments) * 2 + channel;
      const size_t cell = (histogram * levels + level) * zones + (size_t)places[i] % zones;
      ++expected.counts[cell];
      ++expected.kept;
      for (size_t w = 0; w < 2; ++w) {
        expected.sums[w][cell] += weights[w][i];
        if (weights[w][i] > expected.maxima[w][cell]) expected.maxima[w][cell] = weights[w][i];
      }
    }
  }
}

static histocl_dataset* make_dataset(const histocl_weight_options* weighting) {
  const histocl_image_layout layout = {.struct_size = sizeof layout,
                                       .width = width,
                                       .height = height,
                                       .channels = 3,
                                       .row_bytes = row_bytes,
                                       .is_planar = 1,
                                       .plane_bytes = plane_bytes};
  histocl_columns *image, *part, *channels, *zone, *both_weights;
  histocl_columns* const masks = column_of(upload(HISTOCL_UINT8, items, mask));
  histocl_columns* const qualities = column_of(upload(HISTOCL_FLOAT32, items, quality));
  OK(histocl_columns_image(upload(HISTOCL_UINT8, sizeof pixels, pixels), &layout, &image));
  OK(histocl_columns_region(image, left, top, part_width, part_height, &part));
  OK(histocl_columns_select(part, 2, selected, &channels));
  OK(histocl_columns_planar(upload(HISTOCL_INT32, (size_t)2 * items, weights), 2, &both_weights));

  histocl_expression *zone_of, *is_good;
  OK(histocl_expression_create("rest(places[i], zones)", &zone_of));
  OK(histocl_expression_define(zone_of, "int rest(int a, int b) { return a % b; }"));
  OK(histocl_expression_bind_view(zone_of, "places", upload(HISTOCL_INT32, items, places)));
  OK(histocl_expression_bind_value(zone_of, "zones", HISTOCL_INT16, &(const int16_t){zones}));
  OK(histocl_columns_computed(zone_of, HISTOCL_INT32, items, &zone));
  OK(histocl_expression_create("x > 1", &is_good));

  histocl_dataset* data = NULL;
  OK(histocl_dataset_channels(channels, &data));
  OK(histocl_dataset_against(data, zone));
  OK(histocl_dataset_mask(data, masks));
  OK(histocl_dataset_where(data, qualities, is_good));
  OK(histocl_dataset_weights(data, both_weights, weighting));
  // The results show that these leave the dataset as it was.
  REFUSED(histocl_dataset_mask(data, part), "one column");
  REFUSED(histocl_dataset_where(data, NULL, is_good), "say which");
  REFUSED(histocl_dataset_payload(data, channels), "views, computed or indexed");
  REFUSED(histocl_dataset_rows(data, 7), "equal rows");
  OK(histocl_dataset_rows(data, segments));

  histocl_columns* const made[] = {image, part, channels, zone, both_weights, masks, qualities};
  for (size_t k = 0; k < COUNT_OF(made); ++k) histocl_columns_release(made[k]);
  histocl_expression_release(zone_of);
  histocl_expression_release(is_good);
  return data;
}

static void on_the_device(const histocl_dataset* data, histocl_axis* const* axes,
                          const histocl_weight_options* weighting) {
  histocl_statistic_output statistics[4];
  for (size_t k = 0; k < 4; ++k) {
    const histocl_statistic statistic = k < 2 ? HISTOCL_MAXIMUM : HISTOCL_SUM;
    histocl_type type = 0;
    OK(histocl_statistic_type(statistic, HISTOCL_INT32, weighting, &type));
    statistics[k] = (histocl_statistic_output){k % 2, statistic, allocate(type, cells)};
  }
  histocl_histogram_output output = {.struct_size = sizeof output,
                                     .counts = allocate(HISTOCL_UINT32, cells),
                                     .statistic_count = 4,
                                     .statistics = statistics};
  histocl_plan* plan = NULL;
  OK(histocl_plan_histogram(runtime, data, 2, axes, NULL, &plan));
  OK(histocl_enqueue_histogram(plan, queue, data, &output, 0, NULL, NULL));
  CHECK(holds_values(output.counts, expected.counts, NULL));
  for (size_t w = 0; w < 2; ++w) {
    CHECK(holds_values(statistics[w].values, expected.maxima[w], NULL));
    CHECK(holds_values(statistics[2 + w].values, expected.sums[w], NULL));
  }

  statistics[3].column = 2;
  REFUSED(histocl_enqueue_histogram(plan, queue, data, &output, 0, NULL, NULL), "no weight column");
  statistics[3].column = 0;
  REFUSED(histocl_enqueue_histogram(plan, queue, data, &output, 0, NULL, NULL), "twice");
  output.statistic_count = 3;
  REFUSED(histocl_enqueue_histogram(plan, queue, data, &output, 0, NULL, NULL), "weights[1][sum]");
  histocl_plan_release(plan);
}

static void on_the_host(const histocl_dataset* data, histocl_axis* const* axes) {
  histocl_result* result = NULL;
  histocl_result_info info = {.struct_size = sizeof info};
  OK(histocl_histogram(runtime, queue, data, 2, axes, NULL, &result));
  OK(histocl_result_describe(result, &info));
  const size_t shape[] = {segments, 2, levels, zones};
  CHECK(info.cells == cells && info.rank == 4 && memcmp(info.shape, shape, sizeof shape) == 0);
  CHECK(info.channels == 2 && info.channel_offsets[1] == (size_t)levels * zones);
  CHECK(info.samples == (size_t)2 * items && info.dropped == (size_t)2 * items - expected.kept);

  histocl_number sums[cells];
  OK(histocl_result_statistic(result, 1, HISTOCL_SUM, cells, sums));
  for (size_t k = 0; k < cells; ++k) {
    CHECK(info.counts[k] == expected.counts[k]);
    CHECK(sums[k].type == HISTOCL_INT64 && sums[k].as.int64 == expected.sums[1][k]);
  }
  REFUSED(histocl_result_statistic(result, 0, HISTOCL_MEAN, cells, sums), "mean is not among");
  REFUSED(histocl_result_statistic(result, 0, HISTOCL_SUM, cells - 1, sums), "capacity");
  histocl_result_release(result);
}

void test_datasets(void) {
  make_data_and_count_it();
  const histocl_weight_options weighting = {.struct_size = sizeof weighting,
                                            .statistics = HISTOCL_SUM | HISTOCL_MAXIMUM,
                                            .output_type = HISTOCL_FLOAT32};
  histocl_type mean_type = 0;
  OK(histocl_statistic_type(HISTOCL_MEAN, HISTOCL_INT32, &weighting, &mean_type));
  CHECK(mean_type == HISTOCL_FLOAT32);

  histocl_dataset* const data = make_dataset(&weighting);
  histocl_axis* const axes[] = {integer_axis(0, levels), integer_axis(0, zones)};
  on_the_device(data, axes, &weighting);
  on_the_host(data, axes);
  histocl_axis_release(axes[0]);
  histocl_axis_release(axes[1]);
  histocl_dataset_release(data);
}
