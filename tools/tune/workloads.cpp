#include <tune/workloads.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include <histocl/axis/axis.hpp>

namespace histocl::tune {
namespace {

using detail::band;
using detail::concat;

struct size_band {
  const char* name;
  band items;
};

// Launches decide the time of a small input, and memory that of a large one.
constexpr size_band small_sizes{"small", {0, 1 << 18}};
constexpr size_band medium_sizes{"medium", {(1 << 18) + 1, (1 << 22) - 1}};
constexpr size_band large_sizes{"large", {1 << 22, band::unbounded}};

// Powers of two, which one-call functions round their capacity up to.
constexpr std::array<std::size_t, 5> histogram_tops = {256, 1024, 8192, 65536, 1 << 20};
constexpr std::array<std::size_t, 4> grouping_tops = {256, 4096, 65536, 1 << 20};
constexpr std::array<std::size_t, 2> weighted_tops = {1024, 8192};
constexpr std::array<std::size_t, 2> joint_tops = {4096, 65536};
constexpr std::array<std::size_t, 2> cell_tops = {1 << 12, 1 << 18};

std::span<const std::size_t> band_tops(operation kind) {
  if (kind == operation::cell) return cell_tops;
  if (kind == operation::joint) return joint_tops;
  if (has_two_columns(kind)) return weighted_tops;
  if (kind == operation::histogram) return histogram_tops;
  if (is_grouping(kind)) return grouping_tops;
  return {};
}

constexpr auto operation_names =
    std::to_array<std::string_view>({"histogram", "scan", "count_if", "weighted", "exact", "joint",
                                     "grouping", "unordered", "segmented", "moving", "cell"});

/// As an entry names it.
std::string entry_operation(std::size_t kind) {
  const auto named = static_cast<operation>(kind);
  return concat(operation_names.at(kind), has_two_columns(named) ? "_histogram" : "",
                named > operation::grouping ? "_grouping" : "");
}

workload make_workload(operation kind, scalar_type type, std::size_t bins, std::size_t items) {
  const auto index = static_cast<std::size_t>(kind);
  const size_band& sizes = small_sizes.items.contains(items)    ? small_sizes
                           : medium_sizes.items.contains(items) ? medium_sizes
                                                                : large_sizes;
  // A scan's entry goes by the width of its sums.
  const std::size_t bytes = std::max<std::size_t>(size_of(type), kind == operation::scan ? 4 : 1);
  detail::entry_key key{
      .operation = entry_operation(index), .sample_bytes = bytes, .items = sizes.items};
  for (const std::size_t top : band_tops(kind)) {
    if (top < bins) key.bins.lowest = top + 1;
    key.bins.highest = bins;
  }
  const std::string name =
      concat(operation_names.at(index), "-", to_string(type).substr(0, 1), 8 * size_of(type),
             band_tops(kind).empty() ? "" : concat("-", bins), "-", sizes.name);
  return {name, kind, type, bins, items, key};
}

}  // namespace

std::vector<workload> standard_workloads(std::size_t large_bytes, bool is_cpu, bool has_doubles) {
  using enum operation;
  using enum scalar_type;
  const auto large = [&](operation kind, scalar_type type, std::size_t bins = 1) {
    // A CPU takes ten times as long to group as to count, and moves several times the input.
    const std::size_t bytes = is_cpu && kind == grouping ? large_bytes / 4
                              : has_two_columns(kind)    ? large_bytes / 2
                                                         : large_bytes;
    return make_workload(kind, type, bins,
                         std::max<std::size_t>(bytes / size_of(type), large_sizes.items.lowest));
  };
  std::vector all = {large(histogram, float32, 256),
                     large(histogram, uint8, 256),
                     large(grouping, float32, 256),
                     large(scan, uint32),
                     large(count_if, float32),
                     large(histogram, float32, 1024),
                     make_workload(histogram, float32, 256, 1 << 16),
                     large(weighted, float32, 1024),
                     large(exact, float32, 1024),
                     large(joint, float32, 4096),
                     large(histogram, float32, 8192),
                     large(grouping, float32, 4096),
                     large(histogram, float32, 65536),
                     large(grouping, float32, 65536),
                     large(histogram, uint16, 65536),
                     large(histogram, float64, 256),
                     large(histogram, float32, 1 << 20),
                     large(grouping, float32, 1 << 20),
                     make_workload(grouping, float32, 256, 1 << 16),
                     make_workload(grouping, float32, 4096, 1 << 14),
                     make_workload(grouping, float32, 1 << 20, 1 << 17),
                     make_workload(grouping, float32, 4096, 1 << 20),
                     make_workload(grouping, float32, 1 << 20, 1 << 20),
                     make_workload(unordered, float32, 4096, 1 << 17),
                     make_workload(unordered, float32, 4096, 1 << 20),
                     make_workload(segmented, float32, 256, 1 << 21),
                     make_workload(moving, float32, 4096, 1 << 20),
                     make_workload(cell, float32, 1 << 18, 1 << 17),
                     make_workload(cell, float32, 1 << 18, 1 << 20),
                     make_workload(histogram, float32, 256, 1 << 20),
                     large(histogram, uint16, 256),
                     large(scan, uint64),
                     large(joint, float32, 65536),
                     large(weighted, float32, 8192),
                     large(exact, float32, 8192)};
  std::erase_if(all, [&](const workload& each) { return each.kind == weighted && !has_doubles; });
  return all;
}

std::vector<workload> input_workloads(scalar_type type, std::size_t items) {
  std::vector<workload> all;
  for (const operation kind : {operation::histogram, operation::grouping}) {
    for (const std::size_t bins : band_tops(kind)) {
      const bool has_more_bins_than_values = size_of(type) <= 2 && bins > 1U << 8 * size_of(type);
      if (!has_more_bins_than_values) all.push_back(make_workload(kind, type, bins, items));
    }
  }
  std::ranges::stable_sort(all, {}, &workload::bins);
  all.insert(all.begin() + 2, {make_workload(operation::scan, type, 1, items),
                               make_workload(operation::count_if, type, 1, items)});
  for (workload& each : all) each.is_on_input = true;
  return all;
}

workload workload_like(const detail::plan_key& shape, std::size_t large_bytes) {
  using enum scalar_type;
  std::size_t index = 0;
  while (index < operation_names.size() && entry_operation(index) != shape.operation) ++index;
  if (index == operation_names.size())
    throw argument_error(concat("no operation is named ", shape.operation));
  const auto kind = static_cast<operation>(index);
  const bool has_weights = kind == operation::weighted || kind == operation::exact;
  const std::size_t bytes = shape.sample_bytes;
  if (!std::has_single_bit(bytes) || bytes > 8 || (has_weights && bytes < 4))
    throw argument_error(
        concat(shape.operation, " can't be tuned for samples of ", bytes, " bytes"));
  if (shape.bins == 0 || shape.bins > bin_limit)
    throw argument_error(concat("\"bins\" must be from 1 to ", bin_limit));
  const std::array types = {uint8, uint16, kind == operation::scan ? uint32 : float32,
                            kind == operation::scan ? uint64 : float64};

  const std::size_t most_items = large_bytes / bytes / samples_per_item(kind);
  const std::size_t items = std::clamp<std::uint64_t>(shape.items, 1, most_items);
  workload work = make_workload(kind, types.at(std::countr_zero(bytes)), shape.bins, items);
  work.name = concat(work.name.substr(0, work.name.rfind('-') + 1), items);
  if (!band_tops(kind).empty()) work.key.bins.lowest = shape.bins;
  // Between two powers of two, so that no two shapes' bands overlap.
  const std::size_t top = std::bit_ceil(items);
  work.key.items = {top / 2 + 1, top >= most_items ? band::unbounded : top};
  return work;
}

std::vector<trial> trials_of(const workload& work) {
  using enum trial_role;
  const bool has_bins = !band_tops(work.kind).empty();
  std::vector<trial> trials;
  if (work.is_on_input) trials.push_back({"input", work.bins, work.items, scored});
  for (const char* const samples : {"uniform", "peak", "hot"})
    trials.push_back({samples, work.bins, work.items, work.is_on_input ? guard : scored});
  if (has_bins) {
    for (const char* const samples : {"constant", "zipf", "sorted"})
      trials.push_back({samples, work.bins, work.items, guard});
    // Not a power of two, so that edges must be looked up.
    const std::size_t fewest_bins = std::max<std::size_t>(work.key.bins.lowest, 10);
    for (const char* const samples : {"uniform", "hot"})
      trials.push_back({samples, fewest_bins, work.items, band_end});
  }
  const band& items = work.key.items;
  for (const std::size_t end :
       {std::clamp<std::uint64_t>(items.lowest, 1000, large_sizes.items.lowest), items.highest}) {
    if (end != work.items && end != band::unbounded)
      trials.push_back({"uniform", work.bins, end, band_end});
  }
  // Segments are cut for a plan's own size.
  if (work.items > large_sizes.items.lowest && work.kind != operation::segmented)
    trials.push_back({trials.front().samples, work.bins, large_sizes.items.lowest, probe});
  return trials;
}

std::string to_string(const trial& input) {
  return concat(input.items, " ", input.samples, " samples",
                input.bins > 1 ? concat(" in ", input.bins, " bins") : "");
}

}  // namespace histocl::tune
