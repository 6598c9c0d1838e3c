#include <bench/report.hpp>

#include <boost/format.hpp>
#include <nlohmann/json.hpp>

namespace histocl::bench {

std::string table_heading() {
  return str(boost::format("%-20s %-9s %9s   %s\n") % "workload" % "data" % "ms" %
             "each peer's ms (histocl's speed over the peer's)");
}

std::string table_row(const measurement& row) {
  std::string text =
      str(boost::format("%-20s %-9s %9.3f") % row.workload % row.distribution % row.milliseconds);
  for (const peer_time& peer : row.peers) {
    text += str(boost::format("   %s %.3f (%.2fx") % peer.name % peer.milliseconds %
                (peer.milliseconds / row.milliseconds));
    text +=
        peer.inexact_bins == 0 ? ")" : str(boost::format(", %d bins inexact)") % peer.inexact_bins);
  }
  return text + "\n";
}

std::string to_json(const std::vector<measurement>& rows) {
  auto entries = nlohmann::ordered_json::array();
  for (const measurement& row : rows) {
    for (const peer_time& peer : row.peers) {
      entries.push_back({{"workload", row.workload},
                         {"distribution", row.distribution},
                         {"ms", row.milliseconds},
                         {"peer", peer.name},
                         {"peer_ms", peer.milliseconds},
                         {"ratio", peer.milliseconds / row.milliseconds}});
    }
  }
  return entries.dump(1) + "\n";
}

}  // namespace histocl::bench
