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
        truth_(shape, geometry_, data),
        data_(make_dataset()),
        axes_(std::vector(data_.dimensions(),
                          shape.is_of_bytes ? integer(0, 256) : regular(shape.bins, 0, 1))) {}

  contest make_contest(std::string_view distribution, bool has_peers) {
    contest row{shape_.name, std::string(distribution),
                [this](const policy& chosen) { return prepare(chosen); }};
    // Peers are prepared after histocl, whose output gives `written_bytes_`.
    row.peers.push_back(
        {"read",
         [this] { return device_.floor(geometry_.items * shape_.item_bytes(), written_bytes_); }});
    if (shape_.call == feature_call::stream && !device_.limits().shares_host_memory) {
      row.peers.push_back({"copy", [this] {
                             return shape_.copy_threads > 1 ? device_.pinned_copy(host_)
                                                            : device_.copy(host_);
                           }});
    }
    if (const std::optional<cub_peer>& cub = device_.cub(); cub && has_peers && shape_.has_peer) {
      const atomics_job task{
          geometry_.items, shape_.bins, shape_.is_joint, shape_.weights > 0,
          [this](const outcome& result) { return truth_.check_peer(result.values); }};
      row.peers.push_back(
          {"atomics", [task, prepare = cub->prepare_atomics] { return prepare(task); }});
    }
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
          !geometry_.own_weights.empty()
              ? upload(device_.owner(), geometry_.own_weights)
              : values(shape_.has_integer_weights ? scalar_type::int32 : scalar_type::float32,
                       geometry_.weight_index(0, 0), geometry_.items * shape_.weights);
      data = data.weighted(interleaved(weights, shape_.weights), shape_.weighting);
    }
    if (shape_.is_indexed) data = data.indexed(upload(device_.owner(), geometry_.numbers));
    if (shape_.segment_length > 0)
      return data.segmented(upload(device_.owner(), geometry_.offsets));
    if (shape_.segments > 0) return data.in_rows(shape_.segments);
    return shape_.call == feature_call::search ? data.sorted() : data;
  }

  trial prepare(const policy& chosen) {
    switch (shape_.call) {
      case feature_call::find_range:
        return prepare_range(chosen);
      case feature_call::stream:
        return prepare_stream(chosen);
      case feature_call::digitize:
        return prepare_digitize(chosen);
      case feature_call::gather:
      case feature_call::reduce:
        return prepare_lists(chosen);
      default:
        return prepare_histogram(chosen);
    }
  }

  trial prepare_range(const policy& chosen) {
    const auto range = std::make_shared<value_range>();
    return {
        [=, this] { *range = find_range(device_.owner(), data_, device_.queue(), {chosen}).at(0); },
        exactly([=, this] {
          const bounds found = range->value_or(bounds{1, 0});
          truth_.check_range(found.minimum.to_double(), found.maximum.to_double());
        })};
  }

  trial prepare_stream(const policy& chosen) {
    const auto result = std::make_shared<histogram_result>();
    return {[=, this] {
              *result = histogram(device_.owner(), data_, axes_, device_.queue(),
                                  {.policy = chosen, .copy_threads = shape_.copy_threads});
            },
            exactly([=, this] { truth_.check_histogram(result->counts, {}); })};
  }

  trial prepare_digitize(const policy& chosen) {
    auto plan = plan_digitize(device_.owner(), data_, axes_, {.policy = chosen});
    const digitize_output output = plan.make_output();
    device_.spoil(output.bins);
    written_bytes_ = 4 * output.bins.size();
    return {device_.runner(std::move(plan), data_, output), exactly([=, this] {
              truth_.check_bins(download<std::int32_t>(output.bins, device_.queue()));
            })};
  }

  /// The grouping is not timed. The floor counts its item numbers as written.
  trial prepare_lists(const policy& chosen) {
    if (lists_.items.empty()) {
      auto grouping = plan_grouping(device_.owner(), data_, axes_);
      lists_ = grouping.make_output();
      grouping.enqueue(device_.queue(), data_, lists_);
      device_.queue().finish();
    }
    const view samples = values(scalar_type::float32, 0, geometry_.items);
    const auto trial_of = [&](auto plan, const auto& check) {
      const list_output output = plan.make_output();
      device_.spoil(output.values);
      written_bytes_ = 4 * (lists_.items.size() + output.values.size());
      return trial{device_.runner(std::move(plan), samples, lists_, output),
                   exactly([=, this] { check(download<float>(output.values, device_.queue())); })};
    };
    if (shape_.call == feature_call::reduce) {
      return trial_of(plan_reduce(device_.owner(), samples, lists_, maxima(), {.policy = chosen}),
                      [this](const std::vector<float>& found) { truth_.check_maxima(found); });
    }
    return trial_of(plan_gather(device_.owner(), samples, lists_, {.policy = chosen}),
                    [this](const std::vector<float>& found) {
                      truth_.check_gathered(found,
                                            download<std::uint32_t>(lists_.items, device_.queue()));
                    });
  }

  trial prepare_histogram(const policy& chosen) {
    auto plan =
        plan_histogram(device_.owner(), data_, axes_,
                       {.count_type = shape_.is_wide ? scalar_type::uint64 : scalar_type::uint32,
                        .policy = chosen});
    const histogram_output output = plan.make_output();
    written_bytes_ = output.counts.size() * size_of(output.counts.type());
    if (!shape_.is_wide) {
      device_.spoil(output.counts);
      if (shape_.weights > 0) device_.spoil(output.weights.back()[statistic::sum]);
      return {device_.runner(std::move(plan), data_, output),
              exactly([=, this] { check_histogram(output, 1); })};
    }
    const auto held = std::make_shared<histogram_plan>(std::move(plan));
    const auto times_counted = std::make_shared<std::uint64_t>(0);
    return {[=, this] {
              held->accumulate(device_.queue(), data_, output);
              ++*times_counted;
              device_.queue().finish();
            },
            exactly([=, this] { check_histogram(output, *times_counted); })};
  }

  void check_histogram(const histogram_output& output, std::uint64_t times_counted) {
    compute::command_queue& queue = device_.queue();
    check_status(output.status, queue);
    std::vector<std::uint64_t> counts = detail::download_widened(output.counts, queue);
    if (times_counted > 1) {
      for (std::uint64_t& count : counts)
        count = count % times_counted == 0 ? count / times_counted : ~count;
    }
    std::vector<double> sums;
    if (shape_.weights > 0) {
      for (const number& sum :
           detail::download_numbers(output.weights.back()[statistic::sum], queue)) {
        const std::vector<fixed_step>& steps = shape_.weighting.steps;
        sums.push_back(sum.to_double() * (steps.empty() ? 1 : steps.back().size));
      }
    }
    truth_.check_histogram(counts, sums);
  }

  contender& device_;
  const feature& shape_;
  const void* host_;
  feature_geometry geometry_;
  feature_oracle truth_;
  dataset data_;
  axis_list axes_;
  groups lists_;
  std::size_t written_bytes_ = 0;
};

}  // namespace

void run_feature(referee& rows, contender& device, const feature& shape, const void* data,
                 std::size_t bytes, std::string_view distribution) {
  if (shape.call == feature_call::search && distribution != "sorted") return;
  if (shape.layout == feature_layout::image_object &&
      device.owner().device().get_info<cl_bool>(CL_DEVICE_IMAGE_SUPPORT) == CL_FALSE) {
    return;
  }
  rows.hold(feature_run(device, shape, data, bytes).make_contest(distribution, rows.has_peers()));
}

}  // namespace histocl::bench
