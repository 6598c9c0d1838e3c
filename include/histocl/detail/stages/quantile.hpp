#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include <histocl/detail/stages/order.hpp>
#include <histocl/detail/stages/scan.hpp>

namespace histocl::detail {

/// As pass_t in kernels/quantile.cl.
struct quantile_pass {
  std::uint64_t prefix_mask;
  std::uint32_t shift, bits, rows, targets, local_segments, unused = 0;

  std::size_t counters() const { return std::size_t{rows} << bits; }
};

/// The most that a search for quantiles will be given, over all its chunks.
struct quantile_size {
  std::size_t items, segments, quantiles;
};

/// The table of wanted_t in kernels/parts/ranks.cl, for shares or else ranks.
inline std::vector<std::uint64_t> wanted_words(const std::vector<double>& shares,
                                               const std::vector<std::uint64_t>& ranks) {
  const ieee_defaults exactly;
  std::vector<std::size_t> places(shares.size() + ranks.size());
  std::iota(places.begin(), places.end(), std::size_t{0});
  std::ranges::sort(places, [&](std::size_t a, std::size_t b) {
    return ranks.empty() ? shares[a] < shares[b] : ranks[a] < ranks[b];
  });
  std::vector<std::uint64_t> words;
  for (const std::size_t k : places) {
    if (!ranks.empty() || shares[k] == 0 || shares[k] == 1) {
      words.insert(words.end(), {!ranks.empty()   ? ranks[k]
                                 : shares[k] == 0 ? 0
                                                  : ~std::uint64_t{0},
                                 0, k});
      continue;
    }
    int exponent = 0;
    const auto bits = static_cast<std::uint64_t>(std::ldexp(std::frexp(shares[k], &exponent), 64));
    words.insert(words.end(), {bits, static_cast<std::uint64_t>(1 - exponent), k});
  }
  return words;
}

/// Digits are as wide as local memory allows, but the counters shouldn't outnumber the items.
inline std::vector<quantile_pass> choose_passes(resolver& policy, const quantile_size& most,
                                                std::uint32_t key_bits,
                                                std::uint32_t local_counters) {
  const auto targets = static_cast<std::uint32_t>(2 * most.quantiles);
  const std::size_t useful = std::max<std::size_t>(most.items / 2, 1 << 13) / most.segments;
  const auto bits_for_rows = [&](std::uint32_t rows) {
    const bool fits_locally = local_counters / rows >= 16;
    const std::size_t digits =
        (fits_locally ? std::min<std::size_t>(useful, local_counters) : useful) / rows;
    return static_cast<std::uint32_t>(std::bit_width(
               std::clamp<std::size_t>(digits, 8, fits_locally ? 1 << 16 : 1 << 10))) -
           1;
  };
  const std::uint32_t later_bits = policy.choose("quantile.digit_bits", bits_for_rows(targets));
  const bool is_fixed = policy.is_asked_for("quantile.digit_bits");
  const std::uint32_t first_bits = is_fixed ? later_bits : bits_for_rows(1);
  // After two passes few items are left, and a GPU can afford a global atomic for each.
  const std::size_t thin_digits =
      is_fixed || policy.limits().is_cpu ? 1 : most.items / 64 / most.segments / targets;
  const auto last_bits = static_cast<std::uint32_t>(
      std::bit_width(std::clamp<std::size_t>(thin_digits, std::size_t{1} << later_bits, 1 << 16)) -
      1);
  std::vector<quantile_pass> passes;
  for (std::uint32_t left = key_bits; left > 0;) {
    const bool is_first = passes.empty();
    const std::uint32_t bits = (std::min)(is_first             ? first_bits
                                          : passes.size() == 1 ? later_bits
                                                               : last_bits,
                                          left);
    quantile_pass pass{is_first ? 0 : ~std::uint64_t{0} << left,
                       left - bits,
                       bits,
                       is_first ? 1 : targets,
                       targets,
                       0};
    pass.local_segments = static_cast<std::uint32_t>(local_counters / pass.counters());
    passes.push_back(pass);
    left -= bits;
  }
  return passes;
}

/// Finds the samples of given ranks in each segment. Each pass is `begin_pass`, `count` for every
/// chunk of the data, and `end_pass`.
class quantile_stage {
 public:
  quantile_stage(const planning& plan, const quantile_size& most,
                 std::optional<scalar_type> real_type)
      : launch_(choose_tallying(plan.policy, workload_of(plan.data))),
        local_counters_(local_counters_for(plan.policy.limits(), launch_)),
        passes_(
            choose_passes(plan.policy, most, order_bits(plan.data.sample_type()), local_counters_)),
        check_(plan),
        counts_(
            plan.scratch.reserve(most.items >> 32 != 0 ? scalar_type::uint64 : scalar_type::uint32,
                                 most_counters(most))),
        sizes_(plan.scratch.reserve(scalar_type::uint64, most.segments)),
        targets_(plan.scratch.reserve(scalar_type::uint64, 2 * target_words(most.segments))),
        scan_(plan.over(state_of(dataset(counts_.in({}, 0))), most_counters(most)),
              exclusive_sum(counts_.type)) {
    program_builder builder = check_.start_program(plan);
    add_counts(builder, counts_.type);
    add_order(builder, plan.data.sample_type());
    launch_.may_load_ahead = true;
    add_tile_loop(builder, plan.data, launch_);
    builder.set("IS_PER_CORE", launch_.per_core);
    builder.set("LOCAL_COUNTERS", local_counters_);
    builder.set("INTERPOLATES", real_type.has_value());
    builder.set("real_t", opencl_name(real_type.value_or(scalar_type::float32)));
    const program built(plan.owner, std::move(builder), "quantile.cl", launch_.work_group_size);
    check_.take_kernel(built);
    clear_ = built.make_kernel("clear");
    count_ = built.make_kernel("count_digits");
    choose_ = built.make_kernel("choose_digits");
    put_ = built.make_kernel("put_quantiles");
  }

  std::size_t passes() const { return passes_.size(); }

  void begin_pass(const running_call& call, std::size_t pass, std::size_t segments) {
    call.clear(clear_, counts_of(call, pass, segments), pass == 0);
  }

  /// The chunk's segments are those from `first_segment` on.
  void count(const running_call& call, std::size_t pass, std::size_t segments,
             std::size_t first_segment, bool checks_offsets) {
    const auto rest = [](const view& all, std::size_t first) {
      return all.slice(first, all.size() - first);
    };
    if (checks_offsets) check_.enqueue(call, false);
    const quantile_pass& digits = passes_[pass];
    call.launch(
        count_,
        launch_.groups_for(call.data.items.size, digits.local_segments > 0 ? digits.counters() : 0),
        check_.verdicts(call), digits,
        rest(targets_before(call, pass, segments), target_words(first_segment)),
        rest(counts_of(call, pass, segments), first_segment * digits.counters()));
  }

  void end_pass(const running_call& call, std::size_t pass, std::size_t segments,
                const view& wanted) {
    const view counts = counts_of(call, pass, segments);
    scan_.enqueue(call.quietly_over(state_of(dataset(counts))), counts);
    call.chain.launch(choose_, groups_for_targets(segments), static_cast<std::uint32_t>(segments),
                      wanted, sizes_.in(call.scratch, segments),
                      targets_before(call, pass, segments), passes_[pass], counts,
                      targets_before(call, pass + 1, segments));
  }

  /// `outputs` are as put_quantiles() takes them.
  template <class... Outputs>
  void finish(const running_call& call, std::size_t segments, const view& wanted,
              const Outputs&... outputs) {
    call.chain.launch(put_, groups_for_targets(segments), call.status, check_.verdicts(call),
                      static_cast<std::uint32_t>(segments), wanted,
                      sizes_.in(call.scratch, segments), targets_before(call, passes(), segments),
                      passes_[0].targets / 2, outputs...);
  }

 private:
  static std::uint32_t local_counters_for(const device_limits& limits,
                                          const launch_settings& launch) {
    const std::uint64_t bytes =
        launch.per_core && limits.is_cpu
            ? std::min<std::uint64_t>(limits.local_memory_bytes / 4 * 3, 5 << 17)
            : local_share_bytes(limits, launch);
    // Four counters come with an entry for a prefix.
    return static_cast<std::uint32_t>(std::bit_floor(bytes / 5));
  }

  std::size_t most_counters(const quantile_size& most) const {
    return most.segments * (std::ranges::max)(passes_, {}, &quantile_pass::counters).counters() + 1;
  }

  std::size_t target_words(std::size_t segments) const { return 2 * segments * passes_[0].targets; }

  /// A target takes as long as many items.
  std::size_t groups_for_targets(std::size_t segments) const {
    return launch_.groups_for(8 * target_words(segments));
  }

  /// With one more, for the sum of them all.
  view counts_of(const running_call& call, std::size_t pass, std::size_t segments) const {
    return counts_.in(call.scratch, segments * passes_[pass].counters() + 1);
  }

  /// A pass reads one side and writes the other.
  view targets_before(const running_call& call, std::size_t pass, std::size_t segments) const {
    const std::size_t words = target_words(segments);
    return targets_.in(call.scratch, 2 * words).slice(pass % 2 * words, words);
  }

  launch_settings launch_;
  std::uint32_t local_counters_;
  std::vector<quantile_pass> passes_;
  offsets_check check_;
  scratch_block counts_, sizes_, targets_;
  scan_stage scan_;
  kernel clear_, count_, choose_, put_;
};

}  // namespace histocl::detail
