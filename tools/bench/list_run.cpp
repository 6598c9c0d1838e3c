#include <bench/list_run.hpp>

#include <cmath>
#include <map>
#include <numeric>

#include <boost/format.hpp>

#include <bench/list_oracle.hpp>
#include <bench/neighbour_run.hpp>

namespace histocl::bench {
namespace {

constexpr std::size_t roomy_items = 1 << 24;

/// A job on the device, and histocl's ways to do it.
class list_trials {
 public:
  list_trials(contender& device, const list_job& task)
      : device_(device),
        task_(task),
        axes_(task.shape.dimensions, regular(task.shape.side, 0, 1)),
        data_(points(planar(detail::reinterpret(device.data(), scalar_type::float32),
                            task.shape.dimensions))) {
    if (task.shape.segments > 0)
      data_ = data_.segmented(upload(device.owner(), task.segment_offsets));
  }

  trial plain(const policy& chosen) { return of(data_, chosen); }

  trial with_extra(const policy& chosen) {
    switch (task_.shape.extra) {
      case list_extra::spare_room:
        return of(data_, chosen, roomy_items);
      case list_extra::device_length: {
        std::vector<float> padded = task_.samples;
        padded.resize(roomy_items);
        const view length = upload(device_.owner(), std::array{task_.items});
        return of(dataset(upload(device_.owner(), padded)).with_length(length), chosen);
      }
      case list_extra::payload:
        return of(data_.carrying(numbered(1).values()), chosen);
      case list_extra::records:
        return of(data_.moving({numbered(4), numbered(4)}), chosen);
      default:
        return plain(chosen);
    }
  }

  trial with_gathers() {
    const std::array values = {numbered(4), numbered(4)};
    auto plan = plan_grouping(device_.owner(), data_, axes_);
    const groups lists = plan.make_output();
    auto gathering = plan_gather(device_.owner(), values[0], lists);
    const std::array outputs = {gathering.make_output(), gathering.make_output()};
    const auto plans = std::make_shared<std::pair<grouping_plan, gather_plan>>(
        std::move(plan), std::move(gathering));
    return {[=, this] {
              plans->first.enqueue(device_.queue(), data_, lists);
              for (const std::size_t k : {0, 1})
                plans->second.enqueue(device_.queue(), values.at(k), lists, outputs.at(k));
              device_.queue().finish();
            },
            [=, this] {
              return check_records({outputs[0].values, 4}) + check_records({outputs[1].values, 4});
            }};
  }

 private:
  /// Each word of a record is its item's number.
  records numbered(std::size_t width) const {
    std::vector<std::uint32_t> words(task_.items * width);
    for (std::size_t k = 0; k < words.size(); ++k) words[k] = static_cast<std::uint32_t>(k / width);
    return {upload(device_.owner(), words), width};
  }

  std::size_t check_records(const records& moved) const {
    const auto words = download<std::uint32_t>(moved.values(), device_.queue());
    outcome result{std::vector<std::uint32_t>(task_.items)};
    for (std::size_t k = 0; k < task_.items; ++k)
      result.values[k] = words[4 * k] == words[4 * k + 3] ? words[4 * k] : UINT32_MAX;
    return task_.check(result);
  }

  trial of(const dataset& data, const policy& chosen, std::size_t max_items = 0) {
    auto plan = plan_grouping(device_.owner(), data, axes_,
                              {.max_items = max_items,
                               .policy = chosen,
                               .order = task_.shape.is_stable ? order::stable : order::any});
    const groups output = plan.make_output();
    device_.spoil(output.offsets);
    device_.spoil(output.items);
    for (const records& each : output.moved) device_.spoil(each.values());
    return {device_.runner(std::move(plan), data, output), [=, this] {
              for (const records& each : output.moved) check_records(each);
              return task_.check(
                  {download<std::uint32_t>(output.items.slice(0, task_.items), device_.queue()),
                   download<std::uint32_t>(output.offsets, device_.queue())});
            }};
  }

  contender& device_;
  const list_job& task_;
  std::vector<axis> axes_;
  dataset data_;
};

void add_list_peers(contest& row, const contender& device, const list_job& task) {
  if (device.is_cpu())
    row.peers.push_back({"counting sort", [&] { return prepare_counting_sort(task); }});
  const std::optional<cub_peer>& cub = device.cub();
  if (!cub) return;
  const auto add = [&, prepare = cub->prepare_lists](const char* name, list_peer peer) {
    row.peers.push_back({name, [=, &task] { return prepare(task, peer); }});
  };
  add("CUB", list_peer::sort);
  if (!task.shape.is_stable) add("atomics", list_peer::atomics);
}

}  // namespace

void run_list_case(referee& rows, contender& device, const list_case& shape,
                   std::string_view distribution, const files::array& image) {
  list_job task = make_list_job(shape, distribution, image);
  const outcome truth = true_lists(task);
  task.check = exactly([&](const outcome& result) { check_lists(truth, result, shape.is_stable); });
  device.load(task.samples.data(), task.samples.size() * sizeof(float));
  if (shape.extra == list_extra::cursor || shape.extra == list_extra::ranges) {
    // A full cell has pairs without end.
    if (distribution == "uniform") run_neighbours(rows, device, task, truth);
    return;
  }
  list_trials ours(device, task);
  contest row{shape.name, std::string(distribution),
              [&](const policy& chosen) { return ours.with_extra(chosen); }};
  row.is_brief = task.items <= 1 << 20;
  row.peers.push_back({"read", [&] {
                         return device.floor(task.samples.size() * sizeof(float),
                                             4 * (task.items + shape.bins()));
                       }});
  if (rows.has_peers() && shape.extra == list_extra::none) add_list_peers(row, device, task);
  if (rows.has_peers() && shape.extra != list_extra::none)
    row.peers.push_back({"plain", [&] { return ours.plain({}); }});
  if (rows.has_peers() && shape.extra == list_extra::records)
    row.peers.push_back({"gathers", [&] { return ours.with_gathers(); }});
  rows.hold(row);
}

std::string list_summary(const std::vector<measurement>& rows) {
  std::map<std::string, std::vector<std::pair<double, std::string>>> columns;
  for (const measurement& row : rows) {
    const std::size_t grid = row.workload.find("-grid-");
    double best = INFINITY;
    for (const timing& peer : row.peers) {
      if (peer.name != "read" && peer.failure.empty()) best = std::min(best, peer.milliseconds);
    }
    if (grid == std::string::npos || std::isinf(best)) continue;
    const auto add = [&](const timing& ours, const char* path) {
      if (!ours.failure.empty()) return;
      columns[detail::concat(row.workload.substr(0, grid), ", ", row.distribution, ", ",
                             row.ours.name, path)]
          .emplace_back(best / ours.milliseconds, row.workload);
    };
    add(row.ours, "");
    if (row.portable) add(*row.portable, ", portable");
  }
  std::string text;
  for (const auto& [title, speeds] : columns) {
    double logarithms = 0;
    for (const auto& each : speeds) logarithms += std::log(each.first);
    const auto lowest = std::ranges::min(speeds);
    text += str(
        boost::format(
            "%s\n  geometric mean over the best peer: %.2fx in %d cases\n  lowest: %.2fx, %s\n") %
        title % std::exp(logarithms / static_cast<double>(speeds.size())) % speeds.size() %
        lowest.first % lowest.second);
  }
  return text;
}

}  // namespace histocl::bench
