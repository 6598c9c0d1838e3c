// A policy changes how a histogram is counted, and never its counts.

#include "example.hpp"

void policies(const hc::runtime& runtime, compute::command_queue& queue) {
  const hc::view keys = hc::upload(runtime, std::vector{0, 0, 0, 1});
  const hc::axis axis = hc::integer(0, 2);

  hc::policy policy = "count.strategy=work_group,count.copies=4";
  policy.set("count.work_group_size", 32);
  print("counts", hc::histogram(runtime, keys, axis, queue, {.policy = policy}).counts);

  const auto plan = hc::plan_histogram(runtime, keys, axis, {.policy = policy});
  std::cout << "counters: " << plan.policy().values().at("count.counters") << '\n';

  const hc::runtime untuned(queue, {.use_user_tuning = false, .use_built_in_tuning = false});
  const auto plain = hc::plan_histogram(untuned, keys, axis);
  std::cout << "source: " << to_string(plain.policy_origin().source) << '\n';
}

// > counts: 3 1
// > counters: local
// > source: computed
