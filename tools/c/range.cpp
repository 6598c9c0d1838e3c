#include "handles.hpp"

namespace {

histocl_range from_range(const hc::value_range& range) {
  if (!range) return {};
  return {from_number(range->minimum), from_number(range->maximum)};
}

hc::value_range to_range(const histocl_range& range) {
  if (range.minimum.type == 0 && range.maximum.type == 0) return std::nullopt;
  return hc::bounds{to_number(range.minimum, "minimum"), to_number(range.maximum, "maximum")};
}

}  // namespace

histocl_status histocl_find_range(const histocl_runtime* runtime, cl_command_queue queue,
                                  const histocl_dataset* dataset,
                                  const histocl_call_options* options, size_t capacity,
                                  histocl_range* ranges) {
  return guarded([&] {
    const hc::dataset& data = value_of(dataset, "dataset");
    const std::span target =
        room_for(data.channels() * data.dimensions(), ranges, capacity, "ranges");
    const std::vector<hc::value_range> found = hc::find_range(
        value_of(runtime, "runtime"), data, non_null(queue, "queue"), to_call_options(options));
    std::ranges::transform(found, target.begin(), from_range);
  });
}

histocl_status histocl_find_range_on_devices(size_t device_count,
                                             const histocl_device_queue* devices,
                                             const histocl_dataset* dataset,
                                             const histocl_call_options* options, size_t capacity,
                                             histocl_range* ranges) {
  return guarded([&] {
    const hc::dataset& data = value_of(dataset, "dataset");
    const std::span target =
        room_for(data.channels() * data.dimensions(), ranges, capacity, "ranges");
    const std::vector<hc::value_range> found =
        hc::find_range(to_devices(device_count, devices), data, to_call_options(options));
    std::ranges::transform(found, target.begin(), from_range);
  });
}

histocl_status histocl_axis_covering(size_t bins, const histocl_range* range,
                                     histocl_outside outside, histocl_axis** axis) {
  return create(axis, [&] {
    return hc::covering(bins, to_range(*non_null(range, "range")), to_outside(outside));
  });
}
