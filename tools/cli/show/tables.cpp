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

json_value json_edges(const std::vector<number>& edges) {
  json_value listed;
  for (const number& edge : edges) {
    listed.push_back(std::isinf(edge.to_double())
                         ? json_value(to_string(edge))
                         : edge.visit([](auto value) { return json_value(value); }));
  }
  return listed;
}

}  // namespace

std::string json(const binned& result) {
  return dump({{"edges", json_value::array({json_edges(result.edges)})},
               {"counts", result.counts},
               {"samples", result.samples},
               {"dropped", result.dropped()}});
}

std::string json(const std::vector<std::uint64_t>& offsets,
                 const std::vector<std::uint64_t>& items) {
  return dump({{"offsets", offsets}, {"items", items}});
}

std::string json(const std::vector<device>& devices) {
  json_value listed = json_value::array();
  for (const device& each : devices) {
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
                      {"selected", each.is_chosen}});
  }
  return dump(listed);
}

std::string csv(const binned& result) {
  const std::vector<number>& edges = result.edges;
  std::string text = edges.empty() ? "bin,count\n" : "low,high,count\n";
  const auto add = [&](const std::string& bin, std::uint64_t count) {
    text += detail::concat(bin, ",", count, "\n");
  };
  if (result.has_flow)
    add(edges.empty() ? "below" : detail::concat("-inf,", edges.front()), result.counts.front());
  for (std::size_t bin = 0; bin < result.bins(); ++bin) {
    add(edges.empty() ? detail::concat(bin) : detail::concat(edges[bin], ",", edges[bin + 1]),
        result.count(bin));
  }
  if (result.has_flow)
    add(edges.empty() ? "above" : detail::concat(edges.back(), ",inf"), result.counts.back());
  return text;
}

std::string printable(const std::string& text) {
  // The JSON writer replaces whatever is not UTF-8.
  auto valid = json_value::parse(dump(text)).get<std::string>();
  std::ranges::replace_if(
      valid, [](unsigned char c) { return c < ' ' || c == 127; }, ' ');
  return valid;
}

}  // namespace histocl::cli::show
