#include <algorithm>
#include <array>
#include <cmath>

#include <cli/axes/choice.hpp>
#include <cli/commands/commands.hpp>
#include <cli/data/dataset.hpp>
#include <cli/describe.hpp>
#include <cli/lists.hpp>
#include <cli/notes.hpp>
#include <cli/show/labels.hpp>
#include <cli/show/show.hpp>
#include <files/formats.hpp>
#include <files/read.hpp>

namespace histocl::cli {
namespace {

using show::measure;

measure measure_of(statistic kind) {
  return std::array{measure::sum,      measure::sum_of_squares, measure::mean,
                    measure::variance, measure::minimum,        measure::maximum}
      .at(static_cast<std::size_t>(kind));
}

std::vector<double> quantile_levels(const options& given, std::size_t dimensions) {
  if (given.quantiles.empty()) return {};
  if (dimensions > 1)
    throw argument_error(detail::concat("--quantiles needs one axis, not ", dimensions));
  return shares_from("--quantiles", given.quantiles);
}

/// In the type that the first of them has.
files::array packed(const std::vector<number>& values) {
  return values.at(0).visit([&]<class T>(T) {
    std::vector<T> all(values.size());
    std::ranges::transform(values, all.begin(), [](const number& value) {
      return value.visit([](auto held) { return static_cast<T>(held); });
    });
    return files::array::of(all);
  });
}

/// Adds what the options ask for beside the counts, and features it.
void add_quantities(show::report& shown, const histogram_result& result, const options& given) {
  std::vector<measure> asked;
  for (const statistic kind : given.statistics) {
    if (std::ranges::count(asked, measure_of(kind)) == 0) asked.push_back(measure_of(kind));
  }
  for (const statistic kind : statistics) {
    const bool is_wanted =
        kind == statistic::sum || std::ranges::count(asked, measure_of(kind)) > 0;
    if (result.weights.empty() || !is_wanted) continue;
    show::quantity& added = shown.quantities.emplace_back(show::quantity{measure_of(kind), {}});
    for (const weight_result& column : result.weights)
      added.columns.push_back(packed(column[kind]));
  }
  if (given.cumulative) {
    shown.quantities.push_back(
        {measure::cumulative, {files::array::of(cumulative_counts(result))}});
    asked.push_back(measure::cumulative);
  }
  if (given.density) {
    shown.quantities.push_back({measure::density, {files::array::of(density(result))}});
    asked.push_back(measure::density);
  }
  if (asked.empty()) asked.push_back(result.weights.empty() ? measure::count : measure::sum);
  shown.featured = asked;
}

/// Several columns get a leading dimension and, if their types differ, become doubles.
void write_columns(files::pending_files& outputs, const std::string& path,
                   const std::vector<files::array>& columns, std::vector<std::size_t> shape) {
  const scalar_type type = columns.front().type;
  const bool is_mixed =
      std::ranges::count(columns, type, &files::array::type) < std::ssize(columns);
  if (columns.size() > 1) shape.insert(shape.begin(), columns.size());
  outputs.write(path, files::encode_npy_header(is_mixed ? scalar_type::float64 : type, shape));
  for (const files::array& column : columns) {
    std::vector<double> doubles(is_mixed ? column.size() : 0);
    for (std::size_t index = 0; index < doubles.size(); ++index)
      doubles[index] = column[index].to_double();
    outputs.write(path, is_mixed ? files::bytes_of(doubles) : column.bytes.text());
  }
}

show::report count_and_report(job& work, const std::vector<axis>& axes,
                              const std::vector<double>& levels) {
  const options& given = work.given();
  const dataset samples = make_dataset(work.data(), given);
  const histogram_result result = work.timed(
      "count", [&] { return histogram(work.devices(), samples, axes, work.call("counting")); });
  show::report shown = describe(work.data(), given, axes, result.counts);
  shown.shape = result.shape;
  add_quantities(shown, result, given);
  shown.quantile_levels = levels;
  if (levels.empty()) return shown;
  shown.quantiles = quantiles(result, levels);
  shown.quantile_intervals = quantile_intervals(result, levels);
  return shown;
}

bool is_drawing(const std::string& path) { return files::extension_of(path) == ".svg"; }

}  // namespace

void run_hist(job& work) {
  const options& given = work.given();
  const std::vector<double> levels = quantile_levels(given, work.data().coordinates.size());
  const bool wants_data = given.json || !std::ranges::all_of(given.outputs, is_drawing);
  axis_chooser chooser(work);
  const std::vector<axis> axes = chooser.axes_for(wants_data ? purpose::data : purpose::drawing);
  const show::report shown = count_and_report(work, axes, levels);

  std::optional<show::report> redrawn;
  if (std::ranges::any_of(given.outputs, is_drawing)) {
    const std::vector<axis> drawn = chooser.axes_for(purpose::drawing);
    const auto is_same = [](const axis& a, const axis& b) {
      return a.kind() == axis_kind::custom || detail::same_bins(a, b);
    };
    if (!std::ranges::equal(axes, drawn, is_same)) redrawn = count_and_report(work, drawn, {});
  }
  for (const std::string& path : given.outputs) {
    if (is_drawing(path)) {
      work.outputs().write(path, show::svg(redrawn ? *redrawn : shown));
    } else if (files::extension_of(path) == ".csv") {
      work.outputs().write(path, show::csv(shown));
    } else {
      write_columns(work.outputs(), path, shown[shown.featured.front()], shown.shape);
    }
  }
  if (wants_data) notes.add(show::left_out_of_quantiles(shown));
  work.finish(given.json ? show::json(shown) : given.outputs.empty() ? show::terminal(shown) : "");
}

}  // namespace histocl::cli
