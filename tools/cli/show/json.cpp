#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include <cli/show/show.hpp>

namespace histocl::cli::show {
namespace {

using json_value = nlohmann::ordered_json;

std::string dump(const json_value& value) {
  return value.dump(-1, ' ', false, json_value::error_handler_t::replace) + "\n";
}

/// The writer turns NaN into null.
json_value json_number(const number& value) {
  if (std::isinf(value.to_double())) return to_string(value);
  return value.visit([](auto held) { return json_value(held); });
}

/// Null if there are none.
template <class Numbers>
json_value json_numbers(const Numbers& values) {
  json_value listed;
  for (const auto& value : values) listed.push_back(json_number(value));
  return listed;
}

template <class Element>
json_value json_array(std::size_t size, Element element) {
  json_value listed = json_value::array();
  for (std::size_t index = 0; index < size; ++index) listed.push_back(element(index));
  return listed;
}

/// A dimension appears only if there are several of its kind.
template <class Element>
json_value one_or_array(std::size_t size, Element element) {
  return size == 1 ? element(0) : json_array(size, element);
}

template <class Part>
json_value by_segment_and_channel(const report& result, Part part) {
  const auto by_channel = [&](std::size_t segment) {
    return one_or_array(result.channels(),
                        [&](std::size_t channel) { return part(segment, channel); });
  };
  return result.segments ? json_array(*result.segments, by_channel) : by_channel(0);
}

/// Takes values from `next` on.
json_value nested(const files::array& values, std::span<const dimension> axes, std::size_t& next) {
  if (axes.empty()) return json_number(values[next++]);
  return json_array(axes.front().slots(),
                    [&](std::size_t) { return nested(values, axes.subspan(1), next); });
}

json_value json_entry(const detail::sourced_entry& entry) {
  const auto end_of = [](const detail::band& values) {
    return values.highest == detail::band::unbounded ? json_value() : json_value(values.highest);
  };
  return {{"source", to_string(entry.source)},
          {"file", entry.file},
          {"operation", entry.key.operation},
          {"sample_bytes", entry.key.sample_bytes},
          {"min_bins", entry.key.bins.lowest},
          {"max_bins", end_of(entry.key.bins)},
          {"min_items", entry.key.items.lowest},
          {"max_items", end_of(entry.key.items)},
          {"policy", to_string(entry.policy)},
          {"switched_off", entry.switched_off},
          {"driver", entry.driver},
          {"notes", entry.notes}};
}

}  // namespace

std::string json(const report& result) {
  json_value fields;
  fields["edges"] = json_array(
      result.axes.size(), [&](std::size_t axis) { return json_numbers(result.axes[axis].edges); });
  for (const quantity& each : result.quantities) {
    const auto column = [&](std::size_t weight) {
      return by_segment_and_channel(result, [&](std::size_t segment, std::size_t channel) {
        std::size_t next = result.first_index(segment, channel);
        return nested(each.columns[weight], result.axes_of(channel), next);
      });
    };
    fields[std::string(names_of(each.kind).json)] = one_or_array(each.columns.size(), column);
  }
  if (!result.quantile_levels.empty()) {
    fields["quantiles"] =
        by_segment_and_channel(result, [&](std::size_t segment, std::size_t channel) {
          return json_numbers(result.quantiles_of(segment, channel));
        });
    fields["quantile_intervals"] =
        by_segment_and_channel(result, [&](std::size_t segment, std::size_t channel) {
          return json_array(result.quantile_levels.size(), [&](std::size_t level) {
            const auto [low, high] =
                result.quantile_intervals[result.first_quantile(segment, channel) + level];
            return json_numbers(std::array{low, high});
          });
        });
  }
  fields["samples"] = result.samples;
  fields["dropped"] = result.dropped;
  return dump(fields);
}

std::string json(const report& parts, const value_table& table) {
  json_value fields;
  for (std::size_t column = 0; column < table.names.size(); ++column) {
    if (table.names.at(column).empty()) continue;
    fields[table.names.at(column)] = by_segment_and_channel(parts, [&](std::size_t segment,
                                                                       std::size_t channel) {
      const std::vector<number>& values =
          table.parts[segment * parts.channels() + channel].at(column);
      return json_array(values.size(), [&](std::size_t row) { return json_number(values[row]); });
    });
  }
  return dump(fields);
}

std::string json(const std::vector<std::uint64_t>& offsets,
                 const std::vector<std::uint64_t>& items) {
  return dump({{"offsets", offsets}, {"items", items}});
}

std::string json(const std::vector<device>& devices) {
  json_value listed = json_value::array();
  for (const device& each : devices) {
    const std::vector<detail::sourced_entry>& entries = each.tuning.entries();
    listed.push_back({{"index", listed.size()},
                      {"name", each.limits.name},
                      {"type", each.type},
                      {"platform", each.platform},
                      {"driver", each.driver},
                      {"compute_units", each.limits.compute_units},
                      {"memory_bytes", each.memory_bytes},
                      {"local_memory_bytes", each.limits.local_memory_bytes},
                      {"max_work_group_size", each.limits.max_work_group_size},
                      {"fp64", each.limits.has_fp64},
                      {"inline_ptx", each.limits.has_inline_ptx},
                      {"architecture", each.tuning.identity().architecture},
                      {"vendor", each.tuning.identity().vendor},
                      {"tuning", json_array(entries.size(),
                                            [&](std::size_t k) { return json_entry(entries[k]); })},
                      {"tuning_notes", each.tuning.notes()},
                      {"selected", each.is_chosen}});
  }
  return dump(listed);
}

std::string printable(const std::string& text) {
  // The JSON writer replaces whatever is not UTF-8.
  auto valid = json_value::parse(dump(text)).get<std::string>();
  std::ranges::replace_if(
      valid, [](unsigned char c) { return c < ' ' || c == 127; }, ' ');
  // A terminal obeys U+0080 to U+009F too.
  for (std::size_t at = 0; (at = valid.find('\xc2', at)) != std::string::npos; ++at) {
    if (static_cast<unsigned char>(valid[at + 1]) < 0xa0) valid.replace(at, 2, " ");
  }
  return valid;
}

}  // namespace histocl::cli::show
