// Clang reads every entry file of kernels/ with its warnings on, which drivers' builds have off.

#include <cstdio>
#include <set>

#include <histocl/detail/library/container.hpp>

#include "support/scenario.hpp"

namespace {

/// What clang finds goes to stderr.
bool parses_cleanly(std::string_view source) {
  FILE* const clang =  // NOLINTNEXTLINE(bugprone-command-processor): the command is a constant.
      popen(
          "clang -x cl -cl-std=CL1.2 -fsyntax-only -Wall -Wextra -Werror -Wno-unused-function "
          "-Wno-unused-parameter -Wno-missing-field-initializers -Wno-constant-logical-operand -",
          "w");
  REQUIRE(clang != nullptr);
  CHECK(std::fwrite(source.data(), 1, source.size(), clang) == source.size());
  return pclose(clang) == 0;
}

void build_operations(on_device& on, const std::string& shape) {
  std::string policy;
  for (const char* stage : {"count", "count_if", "scan", "fill", "reduce", "sort"})
    policy += hc::detail::concat(stage, ".strategy=", shape, ",");
  policy.pop_back();
  const hc::runtime& runtime = on.runtime;
  const hc::view values = on.upload<float>({1, 2, 3, 4}), output = on.upload<float>({0, 0, 0, 0});
  const hc::axis bins = hc::regular(3, 0, 5);
  hc::plan_histogram(runtime, values, bins, {.policy = policy});
  hc::plan_histogram(runtime, on.upload<std::uint8_t>({1}), hc::variable({0, 1, 5}),
                     {.policy = policy});
  hc::count_if(runtime, values, "x > 0", on.queue, {policy});
  hc::find_range(runtime, values, on.queue, {policy});
  hc::digitize(runtime, values, bins, on.queue, {policy});
  hc::scan(runtime, values, output, hc::inclusive(), on.queue, {policy});
  hc::plan_grouping(runtime, hc::dataset(values).moving({output}), bins,
                    {.policy = policy, .order = hc::order::any});
  hc::plan_grouping(runtime, hc::dataset(values).moving({output}), hc::regular(100000, 0, 5),
                    {.max_items = 1 << 23, .policy = policy + ",pieces.meet=on"});
  auto plan = hc::plan_grouping(runtime, values, hc::regular(100000, 0, 5), {.policy = policy});
  const hc::groups lists = plan.make_output();
  plan.enqueue(on.queue, values, lists);
  hc::gather(runtime, values, lists, output, on.queue, {policy});
  hc::reduce(runtime, values, lists, on.upload(std::vector<float>(100000)), hc::sums(), on.queue,
             {policy});
  const hc::dataset rows = hc::dataset(values).in_rows(2);
  hc::plan_sort(runtime, rows.masked(values), {.policy = policy});
  hc::plan_scan(runtime, rows.masked(values), hc::exclusive(), {.policy = policy});
  hc::plan_quantiles(runtime, hc::dataset(hc::image(values, {2, 2})).in_tiles(1, 2),
                     hc::at_shares({0.5}),
                     {.value_type = hc::scalar_type::float32, .policy = policy});
  hc::plan_sparse(runtime, values, {}, {.policy = policy});
  hc::plan_sparse(runtime, values, bins,
                  {.with_bins = true, .policy = hc::policy(policy).set("sparse.buckets", "4")});
  hc::plan_sparse(runtime, rows, hc::category({1, 3}), {.with_bins = true, .policy = policy});
  hc::plan_histogram(runtime, hc::boxes(values, values), bins, {.policy = policy});
  hc::plan_grouping(runtime, hc::boxes(values, values),
                    hc::regular(3, 0, 5, {.outside = hc::outside::wrap}), {.policy = policy});
  const hc::dataset weighted = hc::dataset(values).weighted(
      {values, on.upload<double>({1, 2, 3, 4}), on.upload<int>({1, 2, 3, 4})},
      {all_statistics, hc::accumulation::exact});
  hc::plan_histogram(runtime, weighted, bins, {.policy = policy});
  const hc::dataset fixed = hc::dataset(values).weighted(
      values, {.accumulation = hc::accumulation::fixed_point, .steps = {{1}}});
  hc::plan_histogram(runtime, fixed.indexed(on.upload<int>({0})), bins,
                     {.policy = policy, .subtracts = true});
  check_scenario(on, {.width = 5,
                      .height = 3,
                      .layout = placed::interleaved,
                      .is_region = true,
                      .channels = 6,
                      .types = {hc::scalar_type::float32},
                      .has_own_axes = true,
                      .is_masked = true,
                      .weight_types = {hc::scalar_type::float32, hc::scalar_type::int32},
                      .weighting = {{hc::statistic::variance, hc::statistic::minimum}},
                      .segments = batch::ragged,
                      .policy = "count.strategy=" + shape});
}

}  // namespace

TEST_CASE_METHOD(on_device, "clang has no warning about any entry file", "[.clang]") {
  std::set<std::string> sources;
  runtime = hc::runtime(queue, {.on_build = [&](std::string_view text) { sources.emplace(text); }});
  build_operations(*this, "work_group");
  build_operations(*this, "per_core");
  const hc::view words = upload<std::uint32_t>({1, 2});
  for (const char* policy : {"count.strategy=direct", "count.strategy=direct,count.partition=on",
                             "count.strategy=work_group,count.slice_bins=4,count.counter_bits=8"}) {
    hc::plan_histogram(runtime, words, hc::integer(0, 9), {.policy = policy});
  }
  hc::plan_histogram(runtime, hc::dataset(words).sorted(), hc::integer(0, 9));
  hc::scan(runtime, words, words, hc::inclusive(), queue,
           {"scan.strategy=work_group,scan.one_pass=on"});
  hc::scan(runtime, words, words, hc::inclusive(), queue, {"scan.strategy=per_core"});
  // Only a device without 64-bit atomics builds this one.
  hc::detail::program_builder lists({}, {});
  hc::detail::add_containers(lists, {});
  lists.set("WORK_GROUP_SIZE", 64);
  sources.insert(lists.source("container.cl"));
  sources.insert(hc::kernel_library(runtime, "bins",
                                    {std::vector{hc::regular(3, 0, 5)}, {hc::scalar_type::float32}})
                     .source());
  sources.insert(hc::work_group_library(runtime, "block", {.max_work_group_size = 64}).source());

  for (const std::string& source : sources) CHECK(parses_cleanly(source));
  for (const hc::detail::embedded_file& file : hc::detail::embedded_kernels()) {
    if (file.name.find('/') != std::string_view::npos) continue;
    CAPTURE(file.name);
    CHECK(std::ranges::any_of(sources, [&](const std::string& source) {
      return source.find(hc::detail::concat(" \"", file.name, "\"\n")) != std::string::npos;
    }));
  }
}
