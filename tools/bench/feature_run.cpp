#include <bench/feature_run.hpp>

#include <boost/compute/image/image2d.hpp>

#include <bench/feature_oracle.hpp>

namespace histocl::bench {
namespace {

class feature_run {
 public:
  feature_run(contender& device, const feature& shape, const void* data, std::size_t bytes)
      : device_(device),
        shape_(shape),
        host_(data),
        geometry_(shape, bytes),
        truth_(shape, geometry_, data) {}

  measurement measure(std::string_view distribution) {
    measurement row{shape_.name, std::string(distribution), time()};
    const std::size_t read_bytes = geometry_.items * shape_.item_bytes();
    row.peers.push_back({"read", device_.floor_milliseconds(read_bytes, written_bytes_)});
    if (shape_.call == feature_call::stream)
      row.peers.push_back({"copy", device_.copy_milliseconds(host_)});
    return row;
  }

 private:
  view values(scalar_type type, std::size_t first, std::size_t size) const {
    if (shape_.call == feature_call::stream) return host_view(type, size, host_);
    return {device_.data().buffer(), type, size, {first * size_of(type)}};
  }

  columns samples() const {
    const scalar_type type = shape_.is_of_bytes ? scalar_type::uint8 : scalar_type::float32;
    const feature_geometry& at = geometry_;
    if (shape_.layout == feature_layout::image_object) {
      return image(compute::image2d(device_.owner().context(), at.width, at.height,
                                    compute::image_format(CL_RGBA, CL_UNSIGNED_INT8),
                                    CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                    const_cast<void*>(host_)));
    }
    if (shape_.layout == feature_layout::region) {
      return image(values(type, 0, at.width * at.height * at.columns),
                   {at.width, at.height, at.columns})
          .region({at.margin, at.margin, at.width - 2 * at.margin, at.height - 2 * at.margin});
    }
    return (at.is_planar ? planar : interleaved)(values(type, 0, at.items * at.columns),
                                                 at.columns);
  }

  dataset make_dataset() const {
    dataset data = shape_.is_joint ? points(samples()) : channels(samples());
    if (shape_.is_masked) data = data.masked(upload(device_.owner(), geometry_.mask));
    if (shape_.weights > 0) {
      const view weights =
          values(shape_.has_integer_weights ? scalar_type::int32 : scalar_type::float32,
                 geometry_.weight_index(0, 0), geometry_.items * shape_.weights);
      data = data.weighted(interleaved(weights, shape_.weights), shape_.weighting);
    }
    if (shape_.segment_length > 0)
      return data.segmented(upload(device_.owner(), geometry_.offsets));
    if (shape_.segments > 0) return data.in_rows(shape_.segments);
    return shape_.call == feature_call::search ? data.sorted() : data;
  }

  double time() {
    const dataset data = make_dataset();
    const std::vector axes(data.dimensions(),
                           shape_.is_of_bytes ? integer(0, 256) : regular(shape_.bins, 0, 1));
    const call_options options{device_.chosen_policy()};
    double milliseconds = 0;
    if (shape_.call == feature_call::find_range) {
      value_range range;
      milliseconds = median_milliseconds(
          [&] { range = find_range(device_.owner(), data, device_.queue(), options).at(0); });
      const bounds found = range.value_or(bounds{1, 0});
      truth_.check_range(found.minimum.to_double(), found.maximum.to_double());
    } else if (shape_.call == feature_call::stream) {
      histogram_result result;
      milliseconds = median_milliseconds(
          [&] { result = histogram(device_.owner(), data, axes, device_.queue(), options); });
      truth_.check_histogram(result.counts, {});
    } else if (shape_.call == feature_call::digitize) {
      auto plan = plan_digitize(device_.owner(), data, axes, {.policy = options.policy});
      const digitize_output output = plan.make_output();
      milliseconds = device_.time_plan(plan, data, output);
      truth_.check_bins(download<std::int32_t>(output.bins, device_.queue()));
      written_bytes_ = 4 * output.bins.size();
    } else if (shape_.call == feature_call::gather || shape_.call == feature_call::reduce) {
      milliseconds = time_lists(data, axes);
    } else {
      milliseconds = time_histogram(data, axes);
    }
    return milliseconds;
  }

  /// The grouping is not timed. The floor counts its item numbers as written.
  double time_lists(const dataset& data, const axis_list& axes) {
    compute::command_queue& queue = device_.queue();
    auto grouping = plan_grouping(device_.owner(), data, axes);
    const groups lists = grouping.make_output();
    grouping.enqueue(queue, data, lists);
    const view samples = values(scalar_type::float32, 0, geometry_.items);
    const auto timed = [&](auto plan, const auto& check) {
      const list_output output = plan.make_output();
      const double milliseconds = median_milliseconds([&] {
        plan.enqueue(queue, samples, lists, output);
        queue.finish();
      });
      check(download<float>(output.values, queue));
      written_bytes_ = 4 * (lists.items.size() + output.values.size());
      return milliseconds;
    };
    const policy& chosen = device_.chosen_policy();
    if (shape_.call == feature_call::reduce) {
      return timed(plan_reduce(device_.owner(), samples, lists, maxima(), {.policy = chosen}),
                   [&](const std::vector<float>& found) { truth_.check_maxima(found); });
    }
    return timed(plan_gather(device_.owner(), samples, lists, {.policy = chosen}),
                 [&](const std::vector<float>& found) {
                   truth_.check_gathered(found, download<std::uint32_t>(lists.items, queue));
                 });
  }

  double time_histogram(const dataset& data, const axis_list& axes) {
    compute::command_queue& queue = device_.queue();
    auto plan =
        plan_histogram(device_.owner(), data, axes,
                       {.count_type = shape_.is_wide ? scalar_type::uint64 : scalar_type::uint32,
                        .policy = device_.chosen_policy()});
    const histogram_output output = plan.make_output();
    std::uint64_t times_counted = 0;
    const double milliseconds = median_milliseconds([&] {
      shape_.is_wide ? plan.accumulate(queue, data, output) : plan.enqueue(queue, data, output);
      times_counted = shape_.is_wide ? times_counted + 1 : 1;
      queue.finish();
    });
    check_status(output.status, queue);

    std::vector<std::uint64_t> counts = detail::download_widened(output.counts, queue);
    for (std::uint64_t& count : counts)
      count = count % times_counted == 0 ? count / times_counted : ~count;
    std::vector<double> sums;
    if (shape_.weights > 0) {
      for (const number& sum :
           detail::download_numbers(output.weights.back()[statistic::sum], queue)) {
        sums.push_back(sum.to_double());
      }
    }
    truth_.check_histogram(counts, sums);
    written_bytes_ = counts.size() * size_of(output.counts.type());
    return milliseconds;
  }

  contender& device_;
  const feature& shape_;
  const void* host_;
  feature_geometry geometry_;
  feature_oracle truth_;
  std::size_t written_bytes_ = 0;
};

}  // namespace

std::optional<measurement> measure_feature(contender& device, const feature& shape,
                                           const void* data, std::size_t bytes,
                                           std::string_view distribution) {
  if (shape.call == feature_call::search && distribution != "sorted") return std::nullopt;
  if (shape.layout == feature_layout::image_object &&
      device.owner().device().get_info<cl_bool>(CL_DEVICE_IMAGE_SUPPORT) == CL_FALSE) {
    return std::nullopt;
  }
  return feature_run(device, shape, data, bytes).measure(distribution);
}

}  // namespace histocl::bench
