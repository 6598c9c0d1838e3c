#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include <histocl/detail/one_call.hpp>
#include <histocl/detail/stages/quantile.hpp>

namespace histocl {
namespace detail {

inline constexpr std::size_t quantile_limit = (std::size_t{1} << 20) + 1;

/// By NumPy's arithmetic, unless that would make a NaN or an infinity of the two's distance.
inline double interpolated(double lower, double upper, double share) {
  if (lower == upper) return lower;
  if (std::isinf(upper - lower)) return lower * (1 - share) + upper * share;
  // Volatile, as a fused multiply-add would round differently.
  const volatile double step = (upper - lower) * (share < 0.5 ? share : share - 1);
  return (share < 0.5 ? lower : upper) + step;
}

inline std::vector<double> values_of(const quantile_result& found, const quantile_list& wanted) {
  const ieee_defaults exactly;
  const std::vector<double>& shares = state_of(wanted).shares;
  std::vector<double> values(found.lower.size(), std::numeric_limits<double>::quiet_NaN());
  for (std::size_t k = 0; k < values.size(); ++k) {
    const std::uint64_t count = found.counts[k / wanted.size()];
    if (count == 0) continue;
    const volatile double rank =
        shares.empty() ? 0 : static_cast<double>(count - 1) * shares[k % wanted.size()];
    values[k] = interpolated(found.lower[k].to_double(), found.upper[k].to_double(),
                             rank - std::floor(rank));
  }
  return values;
}

/// With the items of all its segments in one.
inline dataset joined(const runtime& owner, const dataset& data, cl_command_queue queue,
                      const wait_list& after) {
  dataset_state state = state_of(data);
  state.join_tiles();
  state.rows.reset();
  if (state.offsets) {
    const std::vector<std::uint64_t> all = download_widened(*state.offsets, queue, after);
    // Offsets that decrease stay, to be reported as in any other call.
    if (std::ranges::is_sorted(all))
      state.offsets = upload(owner, std::vector{all.front(), all.back()});
  }
  return access::make<dataset>(std::move(state));
}

/// What `find_quantiles()` keeps.
class quantile_call : public quantile_plan {
 public:
  quantile_call(const feed& input, const dataset& whole, const quantile_list& wanted)
      : quantile_plan(input.owner, input.example, whole, wanted,
                      {.max_items = rounded_items(input.example.size()),
                       .max_segments = state_of(whole).segments(),
                       .policy = input.options.policy}) {}

  /// All but the `values`.
  quantile_result find(const feed& input, const dataset& whole) {
    const compute::event done =
        input.is_whole ? input.drain([&](const dataset& all, std::size_t, const wait_list& after) {
          return enqueue(input.queue, all, output_, after);
        })
                       : stream(input, whole);
    check_status(output_.status, input.queue, done);
    if (state_of(whole).segments() == 0) return {};
    return {download_numbers(output_.lower, input.queue),
            download_numbers(output_.upper, input.queue),
            download<std::uint64_t>(output_.counts, input.queue),
            {}};
  }

 private:
  compute::event stream(const feed& first, const dataset& whole) {
    const std::size_t segments = state_of(whole).segments();
    const auto resume = [&] { return state_->start_call(first.queue, {}, {}, output_.status, {}); };
    for (std::size_t pass = 0; pass < quantile_->passes(); ++pass) {
      quantile_->begin_pass(resume(), pass, segments);
      state_->chain.end();
      const auto count = [&](const dataset& chunk, std::size_t segment, const wait_list& after) {
        quantile_->count(state_->start_call(first.queue, after, chunk, {}, output_.status), pass,
                         segments, segment, true);
        return state_->chain.end();
      };
      feed_device(first.owner, first.queue, whole, first.options,
                  [&](const feed& input) { input.drain(count); });
      quantile_->end_pass(resume(), pass, segments, wanted_);
      state_->chain.end();
    }
    quantile_->finish(resume(), segments, wanted_, output_.lower, output_.upper, output_.counts,
                      view());
    return state_->chain.end();
  }

  quantile_output output_ = make_output();
};

}  // namespace detail

HISTOCL_INLINE quantile_list::quantile_list(detail::quantile_list_state state)
    : state_(std::move(state)) {
  if (size() < 1 || size() > detail::quantile_limit) {
    throw argument_error(detail::concat("there must be from 1 to ", detail::quantile_limit,
                                        " quantiles, not ", size()));
  }
  std::ranges::for_each(state_.shares, detail::require_share);
}

HISTOCL_INLINE quantile_result find_quantiles(const runtime& owner, const dataset& data,
                                              const quantile_list& wanted, queue_handle queue,
                                              const call_options& options) {
  const std::size_t segments = detail::state_of(data).segments();
  const std::string name =
      detail::concat(wanted.size(), " ", segments, " ", detail::rounded_items(data.size()));
  quantile_result result;
  detail::feed_device(owner, queue, data, options, [&](const detail::feed& input) {
    detail::with_kept_plan(
        owner, {name, input.example, options, 24 * segments * wanted.size()},
        [&] { return detail::quantile_call(input, data, wanted); },
        [&](quantile_plan& plan) { plan.rebind(wanted); },
        [&](detail::quantile_call& call) { result = call.find(input, data); });
  });
  result.values = detail::values_of(result, wanted);
  return result;
}

HISTOCL_INLINE axis equal_frequency(const runtime& owner, const dataset& data, std::size_t bins,
                                    queue_handle queue, const call_options& options) {
  if (bins < 1 || bins >= detail::quantile_limit)
    detail::refuse_axis("equal_frequency", "bins (", bins, ") must be from 1 to 2^20");
  const detail::ieee_defaults exactly;
  std::vector<double> shares(bins + 1);
  for (std::size_t k = 0; k <= bins; ++k)
    shares[k] = static_cast<double>(k) / static_cast<double>(bins);
  quantile_result found = find_quantiles(owner, detail::joined(owner, data, queue, options.after),
                                         at_shares(shares), queue, options);
  if (found.counts.front() == 0) detail::refuse_axis("equal_frequency", "there are no samples");
  return variable(std::move(found.upper), {.closed = true});
}

HISTOCL_INLINE quantile_plan::quantile_plan(const runtime& owner, const dataset& chunk,
                                            const dataset& whole, const quantile_list& wanted,
                                            const quantile_options& options)
    : plan_base(owner, chunk, options.max_items, options.max_segments, options.policy,
                options.scratch),
      quantiles_(wanted.size()),
      value_type_(options.value_type) {
  using detail::concat;
  detail::require_one_column(state_->shape, "a quantile");
  detail::refuse_weights(state_->shape, "a quantile");
  detail::refuse_payload(state_->shape, "a quantile");
  if (value_type_ && *value_type_ < scalar_type::float32)
    throw argument_error(concat("value_type (", *value_type_, ") must be float32 or float64"));
  detail::require_result_size(state_->max_segments, quantiles_);
  rebind(wanted);
  const detail::quantile_size most{(std::max)(max_items(), whole.size()), state_->max_segments,
                                   quantiles_};
  state_->build({}, [&](const detail::planning& plan) {
    if (value_type_ && (std::max)(*value_type_, plan.data.sample_type()) == scalar_type::float64)
      detail::require_fp64(plan.policy.limits(), "interpolating float64");
    quantile_ = std::make_shared<detail::quantile_stage>(plan, most, value_type_);
  });
}

HISTOCL_INLINE void quantile_plan::rebind(const quantile_list& wanted) {
  if (wanted.size() != quantiles_) {
    throw argument_error(
        detail::concat("rebind: the plan has ", quantiles_, " quantiles, not ", wanted.size()));
  }
  const detail::quantile_list_state& list = detail::state_of(wanted);
  wanted_ = upload(state_->owner, detail::wanted_words(list.shares, list.ranks));
}

HISTOCL_INLINE quantile_output quantile_plan::make_output() const {
  const auto each = [&](scalar_type type) {
    return allocate(state_->owner, type, state_->max_segments * quantiles_);
  };
  return {each(state_->shape.sample_type()), each(state_->shape.sample_type()),
          allocate(state_->owner, scalar_type::uint64, state_->max_segments),
          value_type_ ? each(*value_type_) : view(), state_->make_status()};
}

HISTOCL_INLINE call_event quantile_plan::enqueue(queue_handle queue, const dataset& data,
                                                 const quantile_output& output,
                                                 const wait_list& after) {
  const std::size_t segments = detail::state_of(data).segments(), size = segments * quantiles_;
  std::vector<detail::output_rule> rules = {
      {"lower", output.lower, state_->shape.sample_type(), size},
      {"upper", output.upper, state_->shape.sample_type(), size},
      {"counts", output.counts, scalar_type::uint64, segments}};
  if (value_type_) rules.push_back({"values", output.values, *value_type_, size});
  if (!value_type_ && !output.values.empty())
    throw argument_error("the output has values, but the plan lacks a value_type");
  const detail::running_call call = state_->start_call(queue, after, data, rules, output.status);
  for (std::size_t pass = 0; pass < quantile_->passes(); ++pass) {
    quantile_->begin_pass(call, pass, segments);
    quantile_->count(call, pass, segments, 0, pass == 0);
    quantile_->end_pass(call, pass, segments, wanted_);
  }
  quantile_->finish(call, segments, wanted_, output.lower, output.upper, output.counts,
                    output.values);
  return call.chain.end();
}

HISTOCL_INLINE quantile_list at_shares(std::vector<double> shares) {
  return detail::access::make<quantile_list>(detail::quantile_list_state{std::move(shares), {}});
}

HISTOCL_INLINE quantile_list at_ranks(std::vector<std::uint64_t> ranks) {
  return detail::access::make<quantile_list>(detail::quantile_list_state{{}, std::move(ranks)});
}

}  // namespace histocl
