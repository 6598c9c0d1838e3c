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
          choose(given.accumulation, {automatic, float32, compensated, float64}, "accumulation"),
      .output_type = to_type(given.output_type, "output_type", hc::scalar_type::float64)};
  if (given.statistics != 0) result.statistics.clear();
  for (histocl_statistic bit = 1; bit != 0; bit <<= 1) {
    if ((given.statistics & bit) != 0) result.statistics.push_back(to_statistic(bit));
  }
  return result;
}

}  // namespace

histocl_status histocl_statistic_type(histocl_statistic statistic, histocl_type weight_type,
                                      const histocl_weight_options* options, histocl_type* type) {
  return guarded([&] {
    *non_null(type, "type") =
        from_type(hc::statistic_type(to_statistic(statistic), to_type(weight_type, "weight_type"),
                                     to_weight_options(options).output_type));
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

histocl_status histocl_dataset_segments(histocl_dataset* dataset, histocl_view offsets) {
  return change(dataset, [&](const hc::dataset& data) {
    return data.segmented(to_view(offsets, "offsets"));
  });
}

histocl_status histocl_dataset_rows(histocl_dataset* dataset, size_t rows) {
  return change(dataset, [&](const hc::dataset& data) { return data.in_rows(rows); });
}

histocl_status histocl_dataset_sorted(histocl_dataset* dataset) {
  return change(dataset, [](const hc::dataset& data) { return data.sorted(); });
}
