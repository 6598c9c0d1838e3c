#include <bench/report.hpp>

#include <boost/format.hpp>
#include <nlohmann/json.hpp>

namespace histocl::bench {
namespace {

using json = nlohmann::ordered_json;

std::string row_start(const std::string& workload, const std::string& distribution,
                      std::string policy, const table_columns& shown) {
  policy.resize(shown.policy_width == 0 ? 0 : shown.policy_width + 1, ' ');
  return str(boost::format("%-24s %-9s %s") % workload % distribution % policy);
}

bool has_time(const std::optional<timing>& time) { return time && time->failure.empty(); }

std::string peer_cell(const timing& peer, const timing& ours) {
  if (!has_time(peer)) return "   no peer (" + peer.name + ": " + peer.failure + ")";
  return str(
      boost::format("   %s %.3f (%.2fx%s)") % peer.name % peer.milliseconds %
      (peer.milliseconds / ours.milliseconds) %
      (peer.inexact_bins == 0 ? "" : ", " + std::to_string(peer.inexact_bins) + " bins inexact"));
}

json time_or_null(const std::optional<timing>& time) {
  return time && time->failure.empty() ? json(time->milliseconds) : json();
}

json entry_of(const measurement& row, const timing& peer) {
  json entry = {{"workload", row.workload},
                {"distribution", row.distribution},
                {"policy", row.ours.name},
                {"ms", time_or_null(row.ours)},
                {"portable_ms", time_or_null(row.portable)},
                {"peer", peer.name},
                {"peer_ms", time_or_null(peer)},
                {"ratio", has_time(row.ours) && has_time(peer)
                              ? json(peer.milliseconds / row.ours.milliseconds)
                              : json()}};
  if (row.grid) {
    entry["grid"] = {{"type", row.grid->type},
                     {"bins", row.grid->bins},
                     {"samples", row.grid->samples},
                     {"offset", row.grid->offset}};
  }
  if (!has_time(row.ours)) entry["failure"] = row.ours.failure;
  if (row.portable && !has_time(row.portable)) entry["portable_failure"] = row.portable->failure;
  if (!has_time(peer)) entry["peer_failure"] = peer.failure;
  return entry;
}

}  // namespace

std::string table_heading(const table_columns& shown) {
  return row_start("workload", "data", "policy", shown) + "       ms" +
         (shown.has_portable ? "  portable" : "") +
         "   each peer's ms (histocl's speed over the peer's)\n";
}

std::string table_row(const measurement& row, const table_columns& shown) {
  std::string text = row_start(row.workload, row.distribution, row.ours.name, shown);
  if (!has_time(row.ours)) return text + row.ours.failure + "\n";
  text += str(boost::format("%9.3f") % row.ours.milliseconds);
  if (row.portable && row.portable->failure.empty()) {
    text += str(boost::format(" %9.3f") % row.portable->milliseconds);
  } else if (shown.has_portable) {
    text += "         -";
  }
  for (const timing& peer : row.peers) text += peer_cell(peer, row.ours);
  if (row.portable && !has_time(row.portable)) text += "   portable: " + row.portable->failure;
  return text + "\n";
}

std::string to_json(const std::vector<measurement>& rows) {
  json entries = json::array();
  for (const measurement& row : rows) {
    for (const timing& peer : row.peers) entries.push_back(entry_of(row, peer));
  }
  // A compiler's log need not be UTF-8.
  return entries.dump(1, ' ', false, json::error_handler_t::replace) + "\n";
}

}  // namespace histocl::bench
