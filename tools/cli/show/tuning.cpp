#include <cli/show/tuning.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <utility>

#include <nlohmann/json.hpp>

#include <cli/show/labels.hpp>
#include <cli/show/show.hpp>

namespace histocl::cli::show {
namespace {

using tune::final_times;
using tune::tuning_job;

/// The geometric mean of a time over the tuned time, among the jobs that have both.
template <class Time>
std::optional<double> mean_over_tuned(const tuning_summary& summary, Time final_times::*time) {
  double log_sum = 0;
  double count = 0;
  for (const tuning_job& job : summary.jobs) {
    if (!job.times) continue;
    if (const std::optional<double> other = (*job.times).*time) {
      log_sum += std::log(*other / job.times->tuned_ms);
      ++count;
    }
  }
  return count > 0 ? std::optional(std::exp(log_sum / count)) : std::nullopt;
}

std::string decimals(std::optional<double> value, int digits) {
  if (!value) return "-";
  std::array<char, 32> text{};
  return {
      text.data(),
      std::to_chars(text.data(), text.data() + 32, *value, std::chars_format::fixed, digits).ptr};
}

std::string state_of_job(const tuning_job& job) {
  if (job.failure) return std::string(to_string(job.failure->result));
  if (!job.times) return "not_reached";
  return job.is_settled ? "settled" : "tuned";
}

std::string remark_on(const tuning_job& job) {
  if (job.failure) return detail::concat(job.failure->result, ": ", printable(job.failure->reason));
  if (!job.times) return job.state ? "not reached; its entry stays" : "not reached";
  return job.state->leader.empty() ? "the defaults" : to_string(tune::as_policy(job.state->leader));
}

std::string table_of(const tuning_summary& summary) {
  const bool has_built_in = mean_over_tuned(summary, &final_times::built_in_ms).has_value();
  std::size_t width = 8;
  for (const tuning_job& job : summary.jobs) width = std::max(width, job.work.name.size());
  const auto line = [&](std::string name, const std::array<std::string, 5>& cells,
                        const std::string& remark) {
    name.resize(width, ' ');
    return detail::concat(name, right_aligned(cells[0], 12),
                          has_built_in ? right_aligned(cells[1], 13) : "",
                          right_aligned(cells[2], 10), right_aligned(cells[3], 9),
                          right_aligned(cells[4], 12), "  ", remark, "\n");
  };
  std::string text = line(
      "workload", {"default ms", "built-in ms", "tuned ms", "speedup", "over floor"}, "policy");
  for (const tuning_job& job : summary.jobs) {
    std::array<std::string, 5> cells = {"-", "-", "-", "-", "-"};
    if (const std::optional<final_times>& times = job.times) {
      cells = {decimals(times->default_ms, 3), decimals(times->built_in_ms, 3),
               decimals(times->tuned_ms, 3), decimals(times->default_ms / times->tuned_ms, 2),
               decimals(job.state->over_floor, 1)};
    }
    text += line(job.work.name, cells, remark_on(job));
  }
  return text;
}

/// A wrong result is a bug in the library or the driver, so each gets a line.
std::string tally_of(const tuning_summary& summary) {
  std::map<tune::outcome, std::size_t> counts;
  std::string wrong;
  for (const tuning_job& job : summary.jobs) {
    for (const tune::candidate_record& each : job.candidates) {
      ++counts[each.result];
      if (each.result != tune::outcome::wrong) continue;
      wrong += detail::concat("Rejected for ", job.work.name, ": ", tune::as_policy(each.values),
                              ": ", each.reason, "\n");
    }
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [result, count] : counts) parts.push_back(detail::concat(count, " ", result));
  return detail::concat("Candidates in ", decimals(summary.seconds, 0),
                        " s: ", parts.empty() ? "none" : joined(parts), "\n", wrong);
}

std::string band_text(const detail::band& values, std::string_view noun) {
  if (values == detail::band{}) return "";
  if (values.highest == detail::band::unbounded)
    return detail::concat("from ", counted(values.lowest, noun));
  return detail::concat(values.lowest == 0 ? "up" : with_commas(values.lowest), " to ",
                        counted(values.highest, noun));
}

std::string entry_text(const detail::tuning_entry& entry) {
  const detail::entry_key& key = entry.key;
  if (key.operation.empty())
    return "switched off: " + (entry.switched_off.empty() ? "nothing" : joined(entry.switched_off));
  return detail::concat(joined({key.operation, detail::concat(8 * key.sample_bytes, "-bit"),
                                band_text(key.bins, "bin"), band_text(key.items, "item")}),
                        ": ",
                        entry.policy.values().empty() ? "the defaults" : to_string(entry.policy));
}

}  // namespace

std::string entry_lines(const detail::tuning_catalogue& tuning, bool lists_all) {
  std::string text;
  const auto add = [&](std::size_t indent, const auto&... parts) {
    text += detail::concat(std::string(indent, ' '), printable(detail::concat(parts...)), "\n");
  };
  const auto place_of = [](const detail::sourced_entry& entry) {
    return detail::concat("tuned by ", entry.file, " (", entry.source, "): ");
  };
  std::string heading;
  for (const detail::sourced_entry& entry : tuning.entries()) {
    const std::string place = place_of(entry);
    if (place != std::exchange(heading, place)) {
      const auto count = std::ranges::count(tuning.entries(), place, place_of);
      add(5, place, count, count == 1 ? " entry" : " entries");
    }
    // An entry that switches something off, or has a fault, is worth a line in any case.
    if (lists_all || entry.key.operation.empty() || !entry.notes.empty()) add(7, entry_text(entry));
    for (const std::string& note : entry.notes) add(9, note);
  }
  add(5, tuning.entries().empty() ? "all" : "other", " policies are computed from its limits");
  for (const std::string& note : tuning.notes()) add(5, note);
  return text;
}

std::string file_switching_off(const std::string& device, const std::set<std::string>& keys) {
  using value = nlohmann::ordered_json;
  const value file = {{"version", detail::tuning_version},
                      {"entries", value::array({{{"device", device}, {"switched_off", keys}}})}};
  return file.dump(-1, ' ', false, value::error_handler_t::replace) + "\n";
}

std::string terminal(const tuning_summary& summary) {
  std::string text = detail::concat(printable(summary.device.device), ", driver ",
                                    printable(summary.device.driver), "\n", table_of(summary));
  if (const auto mean = mean_over_tuned(summary, &final_times::default_ms))
    text += detail::concat("Geometric mean of default over tuned: ", decimals(mean, 3), "\n");
  if (const auto mean = mean_over_tuned(summary, &final_times::built_in_ms))
    text += detail::concat("Geometric mean of built-in over tuned: ", decimals(mean, 3), "\n");

  const auto is_done = [](const tuning_job& job) { return job.is_settled || job.failure; };
  const bool has_saved =
      std::ranges::any_of(summary.jobs, [](const auto& job) { return job.times.has_value(); });
  return detail::concat(
      text, tally_of(summary), summary.was_interrupted ? "Interrupted. " : "",
      has_saved ? "Saved in " : "Nothing new to save in ", printable(summary.file),
      std::ranges::all_of(summary.jobs, is_done) ? "\n" : "; another run goes on from there\n");
}

std::string json(const tuning_summary& summary) {
  using value = nlohmann::ordered_json;
  const auto or_null = [](std::optional<double> given) { return given ? value(*given) : value(); };
  const auto text_of = [](const tune::settings& keys) { return to_string(tune::as_policy(keys)); };
  value workloads = value::array();
  for (const tuning_job& job : summary.jobs) {
    value candidates = value::array();
    for (const tune::candidate_record& each : job.candidates) {
      candidates.push_back({{"policy", text_of(each.values)},
                            {"status", to_string(each.result)},
                            {"reason", each.reason}});
    }
    workloads.push_back({{"name", job.work.name},
                         {"items", job.work.items},
                         {"status", state_of_job(job)},
                         {"reason", job.failure ? job.failure->reason : ""},
                         {"default_ms", job.times ? value(job.times->default_ms) : value()},
                         {"built_in_ms", job.times ? or_null(job.times->built_in_ms) : value()},
                         {"tuned_ms", job.times ? value(job.times->tuned_ms) : value()},
                         {"over_floor", job.state ? or_null(job.state->over_floor) : value()},
                         {"policy", job.state ? value(text_of(job.state->leader)) : value()},
                         {"passes", job.state ? job.state->passes : 0},
                         {"candidates", candidates}});
  }
  const value all = {
      {"device", summary.device.device},
      {"driver", summary.device.driver},
      {"file", summary.file},
      {"seconds", summary.seconds},
      {"interrupted", summary.was_interrupted},
      {"default_over_tuned", or_null(mean_over_tuned(summary, &final_times::default_ms))},
      {"built_in_over_tuned", or_null(mean_over_tuned(summary, &final_times::built_in_ms))},
      {"workloads", workloads}};
  return all.dump(-1, ' ', false, value::error_handler_t::replace) + "\n";
}

}  // namespace histocl::cli::show
