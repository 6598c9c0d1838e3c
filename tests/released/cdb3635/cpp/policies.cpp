// A policy changes how a histogram is counted, and never its counts.

#include "example.hpp"

void policies(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::view keys = hc::upload(runtime, std::vector{0, 0, 0, 1});
  hc::policy policy = "count.strategy=work_group,count.counters=blended,count.shares=stealing";
  policy.set("count.load_pattern", "blocked").set("count.merge_runs", "on");
  policy.set("count.work_group_size", 32).set("count.scratch_kib", 1024);

  print("counts", hc::histogram(runtime, keys, hc::integer(0, 2), queue, {policy}).counts);
}

// > counts: 3 1
