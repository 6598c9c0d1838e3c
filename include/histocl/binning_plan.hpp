#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <histocl/plan.hpp>
#include <histocl/stages/locator.hpp>

namespace histocl::detail {

/// One-call functions plan for this many bins, so that nearby bin counts share a program. Larger
/// counts step by less, as they may decide whether the counters fit in local memory.
constexpr std::size_t rounded_capacity(std::size_t bins) {
  return bins <= 8192 ? std::bit_ceil(bins) : round_up(bins, std::bit_floor(bins) / 4);
}

/// A plan with an axis.
class binning_plan : public plan_base {
 public:
  const histocl::axis& axis() const { return locator_->bins(); }
  std::size_t max_bins() const { return max_bins_; }

  /// Takes another axis of the same kind and outside rule, with up to `max_bins()` bins. Nothing
  /// is built, and calls that are already enqueued keep the axis they had.
  void rebind(const histocl::axis& bins) {
    locator_->require_same_shape_as(bins);
    require_capacity(bins);
    locator_ = locator(owner(), limits_, bins, sample_type());
  }

 protected:
  template <class Options>
  binning_plan(const runtime& owner, const input& samples, const histocl::axis& bins,
               const Options& options)
      : plan_base(owner, samples, options),
        max_bins_(options.max_bins != 0 ? options.max_bins : bins.bins()),
        limits_(resolver(options.policy, limits_of(owner)).limits()) {
    if (max_bins_ > bin_limit) {
      throw argument_error(concat("max_bins (", max_bins_, ") must be at most ", bin_limit));
    }
    require_capacity(bins);
    locator_.emplace(owner, limits_, bins, samples.type());
  }

  std::uint32_t max_slots() const {
    return static_cast<std::uint32_t>(max_bins_ + axis().extent() - axis().bins());
  }

  bindings bind(const input& samples) const { return locator_->bind(samples); }

  program_builder start_program(const input& samples) const {
    return locator_->start_program(limits_, samples);
  }

 private:
  void require_capacity(const histocl::axis& bins) const {
    if (bins.bins() > max_bins_) {
      throw argument_error(
          concat("the axis has ", bins.bins(), " bins, but the plan's max_bins is ", max_bins_));
    }
  }

  std::size_t max_bins_;
  device_limits limits_;
  std::optional<locator> locator_;
};

}  // namespace histocl::detail
