#include "handles.hpp"

namespace {

template <class Changed>
histocl_status change(histocl_dataset* dataset, const Changed& changed,
                      const char* function = __builtin_FUNCTION()) {
  return guarded(
      [&] {
        hc::dataset& data = value_of(dataset, "dataset");
        data = changed(data);
      },
      function);
}

hc::weight_options to_weight_options(const histocl_weight_options* options) {
  using enum hc::accumulation;
  const histocl_weight_options given = read_options(options);
  hc::weight_options result{
      .accumulation =
          choose(given.accumulation, {automatic, float32, compensated, float64, exact, fixed_point},
                 "accumulation"),
      .output_type = to_type(given.output_type, "output_type", hc::scalar_type::float64)};
  if (given.statistics != 0) result.statistics.clear();
  for (histocl_statistic bit = 1; bit != 0; bit <<= 1) {
    if ((given.statistics & bit) != 0) result.statistics.push_back(to_statistic(bit));
  }
  for (const histocl_fixed_step& each : array_of(given.steps, given.step_count, "steps"))
    result.steps.push_back({each.size, to_bool(each.keeps_nonzero, "keeps_nonzero")});
  return result;
}

}  // namespace

histocl_status histocl_statistic_type(histocl_statistic statistic, histocl_type weight_type,
                                      const histocl_weight_options* options, histocl_type* type) {
  return guarded([&] {
    const hc::weight_options given = to_weight_options(options);
    const hc::scalar_type summed =
        hc::detail::summed_type(to_type(weight_type, "weight_type"), given);
    *non_null(type, "type") =
        from_type(hc::statistic_type(to_statistic(statistic), summed, given.output_type));
  });
}

histocl_status histocl_unrounded_words(histocl_type weight_type,
                                       const histocl_weight_options* options, size_t* words) {
  return guarded([&] {
    *non_null(words, "words") =
        hc::unrounded_words(to_type(weight_type, "weight_type"), to_weight_options(options));
  });
}

histocl_status histocl_dataset_from_view(histocl_view samples, histocl_dataset** dataset) {
  return create(dataset, [&] { return hc::dataset(to_view(samples, "samples")); });
}

histocl_status histocl_dataset_points(const histocl_columns* coordinates,
                                      histocl_dataset** dataset) {
  return create(dataset, [&] { return hc::points(value_of(coordinates, "coordinates")); });
}

histocl_status histocl_dataset_channels(const histocl_columns* samples, histocl_dataset** dataset) {
  return create(dataset, [&] { return hc::channels(value_of(samples, "samples")); });
}

histocl_status histocl_dataset_boxes(const histocl_columns* lows, const histocl_columns* highs,
                                     histocl_bool is_half_open, histocl_dataset** dataset) {
  return create(dataset, [&] {
    return hc::boxes(
        value_of(lows, "lows"), value_of(highs, "highs"),
        choose(is_half_open, {hc::box_ends::closed, hc::box_ends::half_open}, "is_half_open"));
  });
}

void histocl_dataset_release(histocl_dataset* dataset) { delete dataset; }

histocl_status histocl_dataset_against(histocl_dataset* dataset,
                                       const histocl_columns* coordinate) {
  return change(dataset, [&](const hc::dataset& data) {
    return data.against(value_of(coordinate, "coordinate"));
  });
}

histocl_status histocl_dataset_mask(histocl_dataset* dataset, const histocl_columns* mask) {
  return change(dataset,
                [&](const hc::dataset& data) { return data.masked(value_of(mask, "mask")); });
}

histocl_status histocl_dataset_where(histocl_dataset* dataset, const histocl_columns* values,
                                     const histocl_expression* predicate) {
  return change(dataset, [&](const hc::dataset& data) {
    const hc::unary_function holds = to_function(predicate, "predicate");
    return values == nullptr ? data.where(holds) : data.where(values->value, holds);
  });
}

histocl_status histocl_dataset_weights(histocl_dataset* dataset, const histocl_columns* weights,
                                       const histocl_weight_options* options) {
  return change(dataset, [&](const hc::dataset& data) {
    return data.weighted(value_of(weights, "weights"), to_weight_options(options));
  });
}

histocl_status histocl_dataset_payload(histocl_dataset* dataset, const histocl_columns* payload) {
  return change(dataset, [&](const hc::dataset& data) {
    return data.carrying(only_input_of(payload, "payload"));
  });
}

histocl_status histocl_dataset_moving(histocl_dataset* dataset, size_t count,
                                      const histocl_records* payloads) {
  return change(dataset, [&](const hc::dataset& data) {
    return data.moving(to_records(count, payloads, "payloads"));
  });
}

histocl_status histocl_dataset_indexed(histocl_dataset* dataset, histocl_view numbers) {
  return change(dataset,
                [&](const hc::dataset& data) { return data.indexed(to_view(numbers, "numbers")); });
}

histocl_status histocl_dataset_length(histocl_dataset* dataset, histocl_view length) {
  return change(dataset, [&](const hc::dataset& data) {
    return data.with_length(to_view(length, "length"));
  });
}

histocl_status histocl_dataset_segments(histocl_dataset* dataset, histocl_view offsets) {
  return change(dataset, [&](const hc::dataset& data) {
    return data.segmented(to_view(offsets, "offsets"));
  });
}

histocl_status histocl_dataset_rows(histocl_dataset* dataset, size_t rows) {
  return change(dataset, [&](const hc::dataset& data) { return data.in_rows(rows); });
}

histocl_status histocl_dataset_tiles(histocl_dataset* dataset, size_t width, size_t height) {
  return change(dataset, [&](const hc::dataset& data) { return data.in_tiles(width, height); });
}

histocl_status histocl_dataset_by_key(histocl_dataset* dataset, histocl_view bins) {
  return change(dataset,
                [&](const hc::dataset& data) { return hc::by_key(data, to_view(bins, "bins")); });
}

histocl_status histocl_dataset_sorted(histocl_dataset* dataset) {
  return change(dataset, [](const hc::dataset& data) { return data.sorted(); });
}
