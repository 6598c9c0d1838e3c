#pragma once

// A random shape, which fixes a plan, and any number of random cases for it.

#include <histocl/detail/tuning/parameters.hpp>

#include "support/hard_samples.hpp"
#include "support/lottery.hpp"

enum class reading : std::uint8_t { packed, strided, indexed, computed, with_length };

struct random_case {
  reference::axis bins;
  sample_set samples;
  hc::input input;
  /// Without segments, 0 and the number of samples.
  std::vector<std::uint64_t> offsets;
  hc::dataset data;

  /// Each sample's place in the result.
  std::vector<std::int64_t> slots() const {
    std::vector<std::int64_t> all =
        reference::slots(samples.values, bins, hc::is_integer(samples.type));
    for (std::size_t i = 0; i < all.size(); ++i) {
      const auto segment = std::ranges::upper_bound(offsets, i) - offsets.begin() - 1;
      const bool is_kept = all[i] != reference::dropped && segment >= 0 && i < offsets.back();
      all[i] = is_kept ? segment * static_cast<std::int64_t>(bins.extent()) + all[i]
                       : reference::dropped;
    }
    return all;
  }

  reference::grouping group() const {
    return reference::group(slots(), (offsets.size() - 1) * bins.extent());
  }
};

class random_shape : public lottery {
 public:
  static constexpr std::size_t max_segments = 40;

  /// A simulator is slow, and so gets small cases, as does a device with a limit on loops.
  random_shape(const on_device& test, unsigned seed, bool may_segment, bool has_few_bins = false)
      : lottery(seed),
        test_(test),
        has_loop_limit_(hc::detail::limits_of(test.runtime).has_loop_limit),
        is_small_(has_loop_limit_ || test.device.name().starts_with("Oclgrind")),
        has_segments_(may_segment && chance(3)),
        max_bins_(is_small_ || has_segments_ || has_few_bins ? one_of({5, 70})
                                                             : one_of({5, 256, 1000, 20000})) {
    if (kind_ == hc::axis_kind::variable && rule_ == hc::outside::wrap) rule_ = hc::outside::drop;
    const bool can_compute =
        type_ != hc::scalar_type::float16 && (type_ != hc::scalar_type::float64 || test.has_fp64());
    if (reading_ == reading::computed && !can_compute) reading_ = reading::packed;
  }

  hc::scalar_type type() const { return type_; }
  std::size_t max_items() const { return is_small_ ? 600 : 150000; }
  std::size_t max_bins() const { return max_bins_; }
  bool has_segments() const { return has_segments_; }

  hc::axis axis_of(const random_case& drawn) const {
    const reference::axis& bins = drawn.bins;
    return kind_ == hc::axis_kind::integer
               ? hc::integer(to_number(bins.lo), to_number(bins.hi), bins.options)
               : to_axis(bins);
  }

  /// Any values of the declared keys, which the device may refuse.
  hc::policy draw_policy() {
    hc::policy policy;
    for (const hc::detail::parameter& each : hc::detail::parameters) {
      const std::string_view key = each.key;
      if (!chance(each.is_strategy() ? 1 : 3) || key == "scan.reverses_tiles") continue;
      if (each.stage().empty()) {
        if (key != "fp64" || reading_ != reading::computed) policy.set(key, "off");
      } else if (!each.choices.empty()) {
        policy.set(key, each.choices[below(each.choices.size())]);
      } else {
        // Long unrolled loops take long to build, and many groups or slices to run.
        const std::size_t most = key.find("_per_") != key.npos ? 9 : std::min(each.highest, 4096U);
        const std::size_t least = key.ends_with("slice_bins") ? max_bins_ / 16 + 1 : each.lowest;
        const std::size_t value = std::max(least, up_to(most));
        policy.set(key,
                   static_cast<long long>(each.is_power_of_two ? std::bit_ceil(value) : value));
      }
    }
    if (has_loop_limit_) policy.set("accept_loop_limit", "on");
    return policy;
  }

  random_case draw_case() {
    const reference::axis bins = draw_axis();
    const sample_set pool = hard_samples(type_, bins);
    const std::vector<std::size_t> picks = draw_picks(pool);
    const hc::input input = draw_input(pool, picks);
    std::vector<std::uint64_t> offsets = {0, picks.size()};
    if (has_segments_) {
      offsets.resize(1 + up_to(max_segments));
      for (std::uint64_t& each : offsets) each = chance(4) ? picks.size() : up_to(picks.size());
      std::ranges::sort(offsets);
    }
    return {bins, picked(pool, picks), input, offsets,
            has_segments_ ? hc::dataset(input).segmented(test_.upload(offsets)) : input};
  }

  static sample_set picked(const sample_set& pool, const std::vector<std::size_t>& picks) {
    sample_set samples{pool.type};
    const std::size_t bytes = hc::size_of(pool.type);
    for (const std::size_t each : picks) {
      samples.values.push_back(pool.values[each]);
      samples.bytes.insert(samples.bytes.end(), &pool.bytes[each * bytes],
                           &pool.bytes[each * bytes] + bytes);
    }
    return samples;
  }

 private:
  /// Mostly where the type has values, and sometimes at the ends of the doubles.
  real draw_bound() {
    const auto bits = static_cast<int>(8 * hc::size_of(type_));
    const int exponent = chance(12)              ? static_cast<int>(below(2090)) - 1070
                         : hc::is_integer(type_) ? static_cast<int>(below(bits + 2))
                                                 : static_cast<int>(below(30)) - 14;
    const double bound = std::ldexp(static_cast<double>(below(2001)) / 1000 - 1, exponent);
    return chance(6) ? 0 : chance(2) && hc::is_integer(type_) ? std::floor(bound) : bound;
  }

  reference::axis draw_axis() {
    const auto bins =
        static_cast<std::int64_t>(1 + (chance(30) ? max_bins_ - 1 : up_to(max_bins_ - 1)));
    const hc::axis_options options{rule_ != hc::outside::wrap && chance(2), rule_};
    std::vector<real> edges(kind_ == hc::axis_kind::variable ? bins + 1 : 2);
    std::ranges::generate(edges, [&] { return draw_bound(); });
    std::ranges::sort(edges);
    if (kind_ == hc::axis_kind::variable) {
      if (chance(5)) edges.front() = -infinity;
      if (chance(5)) edges.back() = infinity;
      return listed(edges, options);
    }
    if (kind_ == hc::axis_kind::integer) {
      const real lo = std::clamp(std::floor(edges[0]), -0x1p63L, 0x1p64L - 30000);
      return {bins, lo, lo + static_cast<real>(bins), options};
    }
    return edges[0] < edges[1] ? reference::axis{bins, edges[0], edges[1], options} : draw_axis();
  }

  /// Places in the pool: all of it, or some at random with runs, a hot one, or in order.
  std::vector<std::size_t> draw_picks(const sample_set& pool) {
    const std::size_t choices = pool.values.size();
    const bool takes_all = choices <= max_items() && chance(choices > 10000 ? 12 : 4);
    std::vector<std::size_t> picks(takes_all ? choices : up_to(max_items()));
    std::iota(picks.begin(), picks.end(), 0);
    if (takes_all) return picks;
    const std::size_t hot = below(choices);
    const auto hot_tenths = one_of<std::size_t>({0, 0, 5, 9, 10});
    for (std::size_t& each : picks) each = below(10) < hot_tenths ? hot : below(choices);
    if (chance(4)) std::ranges::sort(picks);
    return picks;
  }

  /// Other values of the pool lie before, between and after the samples.
  hc::input draw_input(const sample_set& pool, const std::vector<std::size_t>& picks) {
    if (reading_ == reading::indexed)
      return hc::indexed(pool.upload(test_.runtime), test_.upload(picks));
    const std::size_t first = below(18);
    const std::size_t step = reading_ == reading::strided ? 2 + below(3) : 1;
    const std::size_t size =
        std::min(picks.size() + (reading_ == reading::with_length ? below(99) : 0), max_items());
    std::vector<std::size_t> all(first + size * step + below(3), below(pool.values.size()));
    for (std::size_t i = 0; i < picks.size(); ++i) all[first + i * step] = picks[i];
    const hc::view stored = picked(pool, all).upload(test_.runtime).slice(first, size, step);
    if (reading_ == reading::computed)
      return {hc::expression("x[i]").bind("x", stored), type_, size};
    if (reading_ != reading::with_length) return stored;
    return hc::input(stored).with_length(test_.upload(std::vector{picks.size()}));
  }

  const on_device& test_;
  bool has_loop_limit_, is_small_, has_segments_;
  std::size_t max_bins_;
  hc::scalar_type type_ = hc::scalar_types.at(below(hc::scalar_types.size()));
  hc::axis_kind kind_ = one_of({hc::axis_kind::regular, hc::axis_kind::regular,
                                hc::axis_kind::variable, hc::axis_kind::integer});
  hc::outside rule_ = static_cast<hc::outside>(below(4));
  reading reading_ = chance(3) ? reading::packed : static_cast<reading>(below(5));
};
