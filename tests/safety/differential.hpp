#pragma once

// Each seed draws a type, an axis, a kind of input and a policy for one operation, and then runs
// HISTOCL_CASES cases of any bounds, size and offset through that plan. HISTOCL_SEEDS=FIRST-LAST
// runs other seeds. Every output lies between guards.

#include <functional>

#include "random_cases.hpp"

using case_check = std::function<void(const random_case&)>;

/// Runs the plan in the caller's scratch, between guards too.
template <class Plan, class Check>
case_check with_guarded_scratch(const on_device& test, Plan plan, const Check& check) {
  const auto kept = std::make_shared<Plan>(std::move(plan));
  const guarded scratch(test, hc::scalar_type::uint8, kept->scratch_bytes());
  kept->set_scratch(scratch.view());
  return [=](const random_case& drawn) {
    check(*kept, drawn);
    scratch.check_guards();
  };
}

/// `make` gets the policy, which it may add to.
template <class Make>
void run_seeds(const on_device& test, unsigned seeds,
               const std::function<bool(unsigned)>& may_segment, const Make& make,
               const std::function<bool(unsigned)>& has_few_bins = {}) {
  const auto [first, last] = seeds_to_run(seeds);
  const char* const wanted = std::getenv("HISTOCL_CASES");
  const int cases = wanted != nullptr ? std::stoi(wanted) : 12;
  for (unsigned seed = first; seed <= last; ++seed) {
    random_shape shape(test, seed, may_segment(seed), has_few_bins && has_few_bins(seed));
    const random_case example = shape.draw_case();
    hc::policy policy;
    case_check check;
    for (int refusals = 0; !check; ++refusals) {
      try {
        policy = shape.draw_policy();
        check = make(seed, shape, example, policy);
      } catch (const hc::unsupported_error&) {
        if (refusals == 40) throw;
      }
    }
    for (int number = 0; number < cases; ++number) {
      const random_case drawn = shape.draw_case();
      CAPTURE(seed, number, to_string(policy), to_string(shape.type()), drawn.bins.bins,
              drawn.bins.lo, drawn.bins.hi, drawn.data.size(), drawn.offsets.size());
      check(drawn);
    }
  }
  std::cout << "cases: " << (last + 1 - first) * cases << '\n';
}
