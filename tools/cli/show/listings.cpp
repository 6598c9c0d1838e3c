// Groupings, values and devices, listed for a terminal.

#include <algorithm>

#include <cli/show/labels.hpp>
#include <cli/show/show.hpp>
#include <cli/show/tuning.hpp>

namespace histocl::cli::show {
namespace {

std::string slot_label(const dimension& axis, std::size_t slot) {
  if (axis.is_flow(slot)) return slot == 0 ? "below" : "above, NaN";
  const std::size_t bin = axis.bin_of(slot);
  if (axis.edges.empty()) return axis.name_of(bin);
  return detail::concat("[", edge_text(axis, bin), ", ", edge_text(axis, bin + 1),
                        axis.is_closed && bin + 1 == axis.bins ? "]" : ")");
}

std::string first_items(const std::uint64_t* items, std::uint64_t count, std::size_t width) {
  std::string text;
  for (std::uint64_t k = 0; k < count; ++k) {
    const std::string next = detail::concat(k == 0 ? "" : " ", items[k]);
    if (k > 0 && text.size() + next.size() + 4 > width) return text + " ...";
    text += next;
  }
  return text;
}

}  // namespace

std::string terminal(const report& sizes, const std::vector<std::uint64_t>& items) {
  constexpr std::size_t most_rows = 256;
  struct row {
    std::string label;
    std::uint64_t count;
  };
  std::vector<row> rows;
  std::size_t left_out = 0;
  for (std::size_t part = 0; part < sizes.segments.value_or(1) * sizes.channels(); ++part) {
    const std::size_t segment = part / sizes.channels();
    const std::size_t channel = part % sizes.channels();
    sizes.for_each_bin(
        segment, channel, [&](std::size_t index, const std::vector<std::size_t>& slots) {
          const auto count = sizes[measure::count].front().at<std::uint64_t>(index);
          if (count == 0) return;
          if (rows.size() == most_rows) {
            ++left_out;
            return;
          }
          std::vector<std::string> sides(slots.size());
          std::ranges::transform(sizes.axes_of(channel), slots, sides.begin(), slot_label);
          rows.push_back({joined({segment_label(sizes, segment), channel_label(sizes, channel),
                                  joined(sides, " × ")}),
                          count});
        });
  }

  std::size_t label_width = 0;
  std::size_t count_width = 0;
  for (const row& each : rows) {
    label_width = std::max(label_width, width_of(each.label));
    count_width = std::max(count_width, with_commas(each.count).size());
  }
  const std::size_t used = label_width + count_width + 5;
  const std::size_t room = std::max(terminal_width(), used + 10) - used;

  std::string text = detail::concat(printable(sizes.title), ": ", summary(sizes), "\n");
  const std::uint64_t* next = items.data();
  for (const row& each : rows) {
    text += detail::concat(right_aligned(each.label, label_width), "  ",
                           right_aligned(with_commas(each.count), count_width), "  ",
                           first_items(next, each.count, room), "\n");
    next += each.count;
  }
  if (left_out == 0) return text;
  return detail::concat(text, "Not shown: ", counted(left_out, "more bin"),
                        ". JSON and npy hold every item.\n");
}

std::string terminal(const report& parts, const value_table& table) {
  std::string text;
  for (std::size_t part = 0; part < table.parts.size(); ++part) {
    const std::string heading = joined({segment_label(parts, part / parts.channels()),
                                        channel_label(parts, part % parts.channels())});
    if (!heading.empty()) text += heading + "\n";
    const auto& [left, right] = table.parts[part];
    for (std::size_t row = 0; row < left.size(); ++row)
      text += detail::concat(left[row], "\t", right[row], "\n");
  }
  return text;
}

std::string terminal(const std::vector<device>& devices, bool lists_entries) {
  std::string text;
  for (std::size_t index = 0; index < devices.size(); ++index) {
    const device& each = devices[index];
    const detail::device_limits& limits = each.limits;
    text += detail::concat(
        each.is_chosen ? "* " : "  ", index, "  ", printable(limits.name), " (", each.type,
        ")\n     ", printable(each.platform), ", driver ", printable(each.driver), "\n     ",
        limits.compute_units, " compute units, ", with_commas(each.memory_bytes >> 20), " MiB, ",
        limits.local_memory_bytes >> 10, " KiB local, groups of up to ", limits.max_work_group_size,
        limits.has_fp64 ? ", fp64" : "", limits.has_inline_ptx ? ", inline PTX" : "", "\n",
        entry_lines(each.tuning, lists_entries));
  }
  return text;
}

}  // namespace histocl::cli::show
