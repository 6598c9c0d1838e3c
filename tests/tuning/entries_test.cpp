#include <filesystem>
#include <fstream>
#include <random>

#include <histocl/detail/jit/identity.hpp>
#include <histocl/detail/tuning/catalogue.hpp>

#include "support/device.hpp"

// This would be ambiguous if the JSON parser had brought the _1 of Boost.Bind along.
using boost::compute::_1;  // NOLINT(bugprone-reserved-identifier)

namespace entries_test {

using hc::policy_source;
using hc::detail::concat;
using lines = std::vector<std::string>;

std::string entry(std::string_view scope, std::string_view name, std::string_view policy,
                  std::string_view plans = R"("operation": "histogram", "sample_bytes": 4)") {
  return concat("{\"", scope, "\": \"", name, "\", ", plans, ", \"policy\": {", policy, "}}");
}

std::string file_of(const lines& entries) {
  std::string listed;
  for (const std::string& each : entries) listed += concat(listed.empty() ? "" : ",\r\n", each);
  return concat("\xef\xbb\xbf{\"version\": 1, \"entries\": [", listed, "]}\r\n");
}

bool mentions(const lines& notes, std::string_view part) {
  return std::ranges::any_of(
      notes, [&](const std::string& note) { return note.find(part) != std::string::npos; });
}

struct scratch_file {
  std::filesystem::path path =
      std::filesystem::temp_directory_path() / concat("histocl-", std::random_device()(), ".json");

  explicit scratch_file(const std::string& text) { std::ofstream(path, std::ios::binary) << text; }
  ~scratch_file() { std::remove(path.c_str()); }
};

const hc::detail::device_identity card = {"H100", "hopper", "nvidia", "1"};

TEST_CASE("entries come in the order of their sources", "[tuning]") {
  const auto ranked = [](const char* scope, const char* name, int rank) {
    return entry(scope, name, concat("\"count.slice_bins\": ", rank));
  };
  const scratch_file named(file_of({ranked("vendor", "nvidia", 1)}));
  const scratch_file users(file_of({ranked("device", "H100", 3), ranked("device", "H100", 2),
                                    ranked("device", "A100", 99), ranked("vendor", "nvidia", 4)}));
  const std::array built_in = {
      hc::detail::parse_tuning(
          "a", file_of({ranked("vendor", "nvidia", 7), ranked("architecture", "hopper", 6)})),
      hc::detail::parse_tuning(
          "b", file_of({ranked("device", "H100", 5), ranked("architecture", "ada", 99)}))};

  const hc::detail::tuning_catalogue all(card, named.path, users.path, built_in);
  lines order;
  for (const auto& each : all.entries())
    order.push_back(concat(each.policy.values().begin()->second, " ", each.source));
  CHECK(order == lines{"1 named_file", "2 user_file", "3 user_file", "4 user_file",
                       "5 built_in_device", "6 built_in_architecture", "7 built_in_vendor"});
  CHECK(all.notes().empty());
}

TEST_CASE("a damaged or newer file is an error only if it was named", "[tuning]") {
  const auto [text, reason] = GENERATE(values<std::pair<std::string, std::string>>(
      {{"", "not JSON"},
       {R"({"version": 1, "entries": [{)", "not JSON (line 1"},
       {std::string(200000, '['), "nested too deep"},
       {"[]", "\"version\" must be a whole number"},
       {R"({"version": 1, "entries": 3})", "no list of \"entries\""},
       {R"({"version": 2, "entries": []})", "has version 2, but"}}));
  const scratch_file file(text);
  CHECK(mentions(hc::detail::tuning_catalogue(card, {}, file.path, {}).notes(), reason));
  const auto name_it = [&] { return hc::detail::tuning_catalogue(card, file.path, {}, {}); };
  const std::string refusal = message_of<hc::argument_error>(name_it);
  CHECK(mentions({refusal}, reason));
}

TEST_CASE("a bad entry is skipped, and an unknown key left out", "[tuning]") {
  const hc::detail::tuning_file file = hc::detail::parse_tuning(
      "f",
      file_of({entry("device", "H100", R"("count.strategy": "future")"), "7",
               entry("device", "H100", "", R"("operation": "scan", "sample_bytes": -4)"),
               entry("device", "H100", R"("count.new": 1, "fp64": "off", "count.copies": 2)")}));
  CHECK(mentions(file.notes, "f: entry 1 is skipped: policy: count.strategy (future)"));
  CHECK(mentions(file.notes, "f: entry 2 is skipped: it needs one of"));
  CHECK(mentions(file.notes, "f: entry 3 is skipped: \"sample_bytes\" must be"));
  REQUIRE(file.entries.size() == 1);
  CHECK(to_string(file.entries[0].policy) == "count.copies=2");
  CHECK(mentions(file.entries[0].notes, "count.new is ignored"));
}

TEST_CASE("the built-in files have nothing that this release would skip", "[tuning]") {
  lines notes;
  for (const hc::detail::tuning_file& file : hc::detail::built_in_tuning()) {
    notes.insert(notes.end(), file.notes.begin(), file.notes.end());
    for (const auto& each : file.entries)
      notes.insert(notes.end(), each.notes.begin(), each.notes.end());
  }
  CAPTURE(notes);
  CHECK(notes.empty());
}

TEST_CASE("architectures and vendors have short names", "[tuning]") {
  CHECK(hc::detail::nvidia_architecture(9, 0) == "hopper");
  CHECK(hc::detail::nvidia_architecture(8, 9) == "ada");
  CHECK(hc::detail::vendor_name("Advanced Micro Devices, Inc.", false) == "amd");
  CHECK(hc::detail::vendor_name("GenuineIntel", true) == "intel-cpu");
}

struct with_entries : on_device {
  hc::view floats = upload(std::vector<float>(100, 0.5F));
  hc::axis axis = hc::regular(16384, 0, 1);

  std::string mine(std::string_view policy, std::string_view operation = "histogram",
                   std::string_view bands = "") const {
    return entry("device", hc::detail::trim(device.name()), policy,
                 concat("\"operation\": \"", operation, R"(", "sample_bytes": 4)", bands));
  }

  hc::runtime runtime_with(const lines& entries,
                           const std::function<void(std::string_view)>& on_build = {}) const {
    const scratch_file file(file_of(entries));
    return hc::runtime(queue, {.on_build = on_build,
                               .tuning_file = file.path,
                               .use_user_tuning = false,
                               .use_built_in_tuning = false});
  }
};

TEST_CASE_METHOD(with_entries, "a plan takes the first entry that it can use", "[tuning]") {
  const hc::runtime tuned = runtime_with(
      {mine(R"("count.groups_per_compute_unit": 3, "count.scratch_kib": 999, "count.new": 1)",
            "histogram", R"(, "min_bins": 9, "max_bins": 16384, "max_items": 100)"),
       mine(R"("count.strategy": "per_core", "count.copies": 32, "count.scratch_kib": 64)")});
  const auto plan_with = [&](const hc::histogram_options& options) {
    return hc::plan_histogram(tuned, floats, axis, options);
  };
  const auto source_for = [&](const hc::dataset& data, const hc::axis& bins) {
    return hc::plan_histogram(tuned, data, bins).policy_origin().source;
  };

  const hc::histogram_plan plan = plan_with({.policy = "count.scratch_kib=888"});
  CHECK(plan.policy_origin().source == policy_source::named_file);
  CHECK(plan.policy().values().at("count.groups_per_compute_unit") == "3");
  CHECK(plan.policy().values().at("count.scratch_kib") == "888");
  CHECK(mentions(plan.policy_origin().notes, "entry 2 is skipped: policy: 32 copies"));
  CHECK(mentions(plan.policy_origin().notes, "entry 1: count.new is ignored"));
  CHECK(hc::histogram(tuned, floats, axis, queue).counts[8192] == 100);

  const std::string usual = plan.policy().values().at("count.strategy");
  CHECK(plan_with({.policy = concat("count.strategy=", usual)}).policy_origin().source ==
        policy_source::named_file);
  const hc::policy_origin forced = plan_with({.policy = "count.strategy=direct"}).policy_origin();
  CHECK(forced.source == policy_source::computed);
  CHECK(mentions(forced.notes, concat("entry 1 is skipped: it is for count.strategy=", usual)));

  CHECK(plan_with({.max_items = 101}).policy_origin().source == policy_source::computed);
  CHECK(plan_with({.max_bins = 16385}).policy_origin().source == policy_source::computed);
  CHECK(source_for(hc::dataset(floats).weighted(floats), axis) == policy_source::computed);
  CHECK(source_for(floats.slice(0, 50, 2), axis) == policy_source::computed);
  CHECK(source_for(floats, hc::logarithmic(16, 0.1, 1)) == policy_source::computed);
}

TEST_CASE_METHOD(with_entries, "an entry that doesn't build is passed over", "[tuning]") {
  const hc::runtime tuned =
      runtime_with({mine(R"("count.strategy": "direct")")}, [](std::string_view source) {
        if (source.find("count_direct.cl") != std::string_view::npos)
          throw hc::build_error("this device", "", "out of registers", "");
      });
  CHECK(
      mentions(hc::plan_histogram(tuned, floats, axis).policy_origin().notes, "out of registers"));
  CHECK(hc::histogram(tuned, floats, axis, queue).counts[8192] == 100);
}

TEST_CASE_METHOD(with_entries, "each operation finds its own entry", "[tuning]") {
  const hc::runtime tuned =
      runtime_with({mine("", "grouping"), mine("", "scan"), mine("", "count_if")});
  const auto is_tuned = [](const auto& plan) {
    return plan.policy_origin().source == policy_source::named_file;
  };
  CHECK(is_tuned(hc::plan_grouping(tuned, floats, axis)));
  CHECK(is_tuned(hc::plan_scan(tuned, upload<std::uint8_t>({1}), hc::exclusive())));
  CHECK(is_tuned(hc::plan_count_if(tuned, floats, _1 > 0)));
  CHECK(!is_tuned(hc::plan_histogram(tuned, floats, axis)));
  CHECK_REFUSED(hc::argument_error, "tuning file missing.json",
                hc::runtime(queue, {.tuning_file = "missing.json"}));
}

TEST_CASE_METHOD(with_entries, "each kind of grouping finds its own entry", "[tuning]") {
  const std::string kind = GENERATE("", "unordered_", "segmented_", "moving_", "cell_");
  const hc::runtime tuned = runtime_with({mine("", kind + "grouping")});
  const hc::axis few = hc::regular(4, 0, 1);
  const auto is_tuned = [&](const hc::dataset& data, const hc::grouping_options& options = {}) {
    const hc::grouping_plan plan =
        hc::plan_grouping(tuned, data, std::vector(data.dimensions(), few), options);
    return plan.policy_origin().source == policy_source::named_file;
  };
  const hc::dataset samples(floats);
  CAPTURE(kind);
  CHECK(is_tuned(samples) == kind.empty());
  CHECK(is_tuned(samples, {.order = hc::order::any}) == (kind == "unordered_"));
  CHECK(is_tuned(samples, {.max_items = 1 << 22, .order = hc::order::any}) == kind.empty());
  CHECK(is_tuned(samples.in_rows(2)) == (kind == "segmented_"));
  CHECK(!is_tuned(samples.in_rows(2), {.max_items = 1 << 16}));
  CHECK(is_tuned(samples.moving({floats})) == (kind == "moving_"));
  CHECK(is_tuned(hc::interleaved(floats.slice(0, 99), 3)) == (kind == "cell_"));
}

TEST_CASE_METHOD(on_device, "a fast path that a file switches off stays off unless a call asks",
                 "[tuning]") {
  const scratch_file file(
      file_of({concat(R"({"device": ")", hc::detail::tuning_of(runtime).identity().device,
                      R"(", "switched_off": ["scan.one_pass", "atomics64", "warp_drive"]})"),
               R"({"device": "another", "switched_off": ["fp64"]})"}));
  runtime = hc::runtime(queue, {.tuning_file = file.path});
  const auto value_under = [&](const std::string& policy, const char* key) {
    return hc::plan_scan(runtime, upload<int>({1}), hc::exclusive(),
                         {.policy = "scan.strategy=work_group" + policy})
        .policy()
        .values()
        .at(key);
  };
  CHECK(value_under("", "atomics64") == "off");
  CHECK(value_under("", "scan.one_pass") == "off");
  CHECK(value_under("", "fp64") == (has_fp64() ? "on" : "off"));
  CHECK(value_under(",atomics64=on", "atomics64") == "on");
  CHECK(mentions(hc::detail::tuning_of(runtime).entries().front().notes, "warp_drive is ignored"));
}

}  // namespace entries_test
