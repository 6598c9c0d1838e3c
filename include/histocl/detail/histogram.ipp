#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <utility>

#include <histocl/detail/one_call.hpp>
#include <histocl/detail/pinned_counts.hpp>
#include <histocl/detail/stages/boxes.hpp>
#include <histocl/detail/stages/count.hpp>
#include <histocl/detail/stages/search.hpp>
#include <histocl/detail/stages/subtract.hpp>
#include <histocl/detail/stages/unpack.hpp>
#include <histocl/detail/tuning/catalogue.hpp>
#include <histocl/detail/tuning/shape_log.hpp>

namespace histocl {
namespace detail {

template <class Visit>
void for_each_statistic(const dataset_state& data, const Visit& visit) {
  for (std::size_t column = 0; column < data.weights.size(); ++column) {
    const scalar_type type = summed_type(data.source_of(data.weights[column]).type, data.weighting);
    for (const statistic kind : data.weighting.statistics)
      visit(column, kind, statistic_type(kind, type, data.weighting.output_type));
  }
}

inline bool asks_for_exact_sums(const dataset_state& data) {
  return data.weighting.accumulation == accumulation::exact;
}

inline std::size_t unrounded_words_of(const dataset_state& data, std::size_t column) {
  return unrounded_words(data.source_of(data.weights[column]).type, data.weighting);
}

/// For the counts and each statistic of a histogram of `cells` bins, whose names start with
/// `prefix`.
inline std::vector<output_rule> rules_for(const histogram_output& output, std::string_view prefix,
                                          const dataset_state& shape, scalar_type count_type,
                                          std::size_t cells) {
  if (output.weights.size() != shape.weights.size()) {
    throw argument_error(concat("the output must have ", shape.weights.size(),
                                " weight columns, not ", output.weights.size()));
  }
  std::vector<output_rule> rules = {{concat(prefix, "counts"), output.counts, count_type, cells}};
  for_each_statistic(shape, [&](std::size_t column, statistic kind, scalar_type type) {
    rules.push_back({concat(prefix, "weights[", column, "][", kind, "]"),
                     output.weights[column][kind], type, cells});
  });
  return rules;
}

inline void add_unrounded_rules(std::vector<output_rule>& rules, const std::vector<view>& unrounded,
                                const dataset_state& shape, std::size_t cells) {
  if (unrounded.size() != shape.weights.size()) {
    throw argument_error(concat("the output must have unrounded sums for ", shape.weights.size(),
                                " weight columns, not ", unrounded.size()));
  }
  for (std::size_t k = 0; k < unrounded.size(); ++k) {
    rules.push_back({concat("unrounded[", k, "]"), unrounded[k], scalar_type::uint32,
                     cells * unrounded_words_of(shape, k)});
  }
}

inline void require_subtractable(const dataset_state& shape) {
  for_each_statistic(shape, [](std::size_t column, statistic kind, scalar_type type) {
    const bool is_sum = kind == statistic::sum || kind == statistic::sum_of_squares;
    if (is_sum && is_integer(type)) return;
    throw argument_error(concat("subtracts: only integer and fixed-point sums can be subtracted, ",
                                "not the ", type, " ", kind, " of column ", column));
  });
  if (asks_for_exact_sums(shape))
    throw argument_error(
        "subtracts: integers add exactly without accumulation::exact; leave it out");
}

/// Entries for weights are measured on the sums of one floating column.
inline std::optional<plan_key> histogram_key(const plan_state& plan) {
  const dataset_state& shape = plan.shape;
  if (shape.dimensions() == 2) return plan.key_if_plain("joint_histogram", {.dimensions = 2});
  if (shape.weights.empty()) return plan.key_if_plain("histogram");
  const accumulation kind = shape.weighting.accumulation;
  if (is_integer(shape.source_of(shape.weights.front()).type) ||
      shape.weighting.statistics != std::vector{statistic::sum}) {
    return std::nullopt;
  }
  if (kind == accumulation::exact ||
      (kind == accumulation::automatic && limits_of(plan.owner).retries_float_sums()))
    return plan.key_if_plain("exact_histogram", {.weights = 1});
  if (kind != accumulation::automatic && kind != accumulation::float64) return std::nullopt;
  return plan.key_if_plain("weighted_histogram", {.weights = 1});
}

/// What `histogram()` keeps: a plan, and an output that just fits the whole dataset.
class histogram_call : public histogram_plan {
 public:
  using histogram_plan::histogram_plan;

  /// All but `samples` and `dropped`.
  histogram_result count(const feed& input, const dataset_state& whole) {
    // Sums that are exact by default are so over all chunks.
    const auto make = [&](bool has_chunks) {
      return make_output(
          whole.segments(), channel_offsets().back(), has_chunks,
          has_chunks ? accumulation() == accumulation::exact : asks_for_exact_sums(whole));
    };
    if (input.is_whole) {
      if (kept_) {
        pin(kept_->counts);
      } else {
        kept_ = make(false);
      }
      histogram_result result;
      // An event would add a fifth to a small call on a GPU.
      state_->chain.is_read_next = !pinned_ || !pinned_->are_moved();
      // The read follows at once, so that host data too takes one wait for the device and not two.
      input.drain([&](const dataset& all, std::size_t, const wait_list& after) {
        const compute::event counted = enqueue(input.queue, all, *kept_, after);
        result = read(*kept_, whole, input.queue, counted);
        return counted;
      });
      return result;
    }
    const histogram_output sum = make(true);
    return read(sum, whole, input.queue,
                input.drain([&](const dataset& chunk, std::size_t segment, const wait_list& after) {
                  return accumulate(input.queue, chunk, from_segment(sum, segment), after);
                }));
  }

 private:
  bool only_stores_counts() const { return count_ && count_->has_ledger() && !unpack_; }

  /// Only a plan that is used again repays pinned memory.
  void pin(view& counts) {
    const std::size_t bytes = memory_of(counts).bytes;
    if (!pinned_ && bytes > 0 && bytes <= 64 << 10 && policy().values().at("zero_copy") == "off") {
      // `inline_ptx=off` stands for all that only NVIDIA has.
      const bool is_portable =
          limits_of(state_->owner).has_inline_ptx && policy().values().at("inline_ptx") == "off";
      pinned_ = std::make_shared<pinned_counts>(state_->owner, counts,
                                                only_stores_counts() && !is_portable);
    }
    if (pinned_) counts = pinned_->prepare();
  }

  histogram_output from_segment(histogram_output output, std::size_t segment) const {
    const auto skip = [&](view& values, std::size_t each) {
      if (!values.empty()) values = values.slice(segment * each, values.size() - segment * each);
    };
    skip(output.counts, channel_offsets().back());
    skip(output.offsets, channel_offsets().back() + 1);
    for (per_statistic<view>& column : output.weights) {
      for (const statistic kind : statistics) skip(column[kind], channel_offsets().back());
    }
    for (std::size_t k = 0; k < output.unrounded.size(); ++k)
      skip(output.unrounded[k], channel_offsets().back() * unrounded_words_of(state_->shape, k));
    return output;
  }

  histogram_result read(const histogram_output& output, const dataset_state& whole,
                        cl_command_queue queue, const wait_list& after) const {
    const dataset_state& shape = state_->shape;
    if (may_fault(shape) || output.counts.empty()) check_status(output.status, queue, after);
    histogram_result result{{}, {}, {}, channel_offsets()};
    if (whole.has_segments()) result.segments = whole.segments();
    for (std::size_t channel = 0; channel < shape.channels; ++channel) {
      for (std::size_t dimension = 0; dimension < shape.dimensions(); ++dimension) {
        result.axes.push_back(state_->axes->layout.at(channel, dimension));
        result.sample_types.push_back(shape.source_of(shape.coordinate(channel, dimension)).type);
      }
    }
    result.shape = shape_of(result);
    const bool is_pinned = pinned_ && &output == &kept_.value();
    result.counts =
        is_pinned ? pinned_->read(queue, after) : download_widened(output.counts, queue, after);
    result.offsets = download_widened(output.offsets, queue);
    for (const per_statistic<view>& column : output.weights) {
      weight_result& values = result.weights.emplace_back();
      for (const statistic kind : statistics) values[kind] = download_numbers(column[kind], queue);
    }
    for (const view& words : output.unrounded)
      result.unrounded.push_back(download<std::uint32_t>(words, queue));
    result.output_type = shape.weighting.output_type;
    return result;
  }

  std::optional<histogram_output> kept_;
  std::shared_ptr<pinned_counts> pinned_;
};

inline void set_samples(histogram_result& result, const dataset_state& data,
                        std::uint64_t samples) {
  const std::uint64_t counted = total_of(result.counts);
  result.samples = data.has_boxes() ? counted : samples;
  result.dropped = result.samples - counted;
}

/// A policy, a tuning entry and a recorded shape are each meant for the caller's own size and bins.
inline bool is_tuned_by_user(const feed& input) {
  return !input.options.policy.values().empty() || shapes_of(input.owner).is_recording() ||
         std::ranges::any_of(tuning_of(input.owner).entries(), [](const sourced_entry& entry) {
           return entry.key.operation == "histogram" &&
                  (entry.source == policy_source::named_file ||
                   entry.source == policy_source::user_file);
         });
}

/// A compile takes as long as counting a billion items. So up to 2^24, plain counts share two
/// general programs, whatever their size and their number of bins.
inline histogram_options options_for(const feed& input, const dataset& whole,
                                     const axis_list& axes) {
  const dataset_state& data = state_of(whole);
  histogram_options options{rounded_items(input.example.size()), rounded_capacity(whole, axes),
                            input.max_segments, type_to_count(whole.size()), input.options.policy};
  // A partition's scratch would be too large to keep for the next call.
  if (!options.policy.values().contains("count.partition"))
    options.policy.set("count.partition", "off");
  const bool is_plain = data.channels == 1 && data.weights.empty() && !data.has_segments();
  if (!is_plain || whole.size() > 1 << 24 || options.max_bins > 1 << 14 || is_tuned_by_user(input))
    return options;
  options.max_items = std::max<std::size_t>(options.max_items, 1 << 16);
  options.max_bins = options.max_bins <= 1024 ? 1024U : 1U << 14;
  if (limits_of(input.owner).is_cpu) return options;
  // Windows would save a second read of a short input, and triple the code.
  options.policy.set("count.windows", "off");
  if (size_of(data.sample_type()) < 4) return options;
  // A GPU's compiler takes time for each item that a work-item has in hand. For a short input one
  // will do, if there are more groups to wait for their loads together.
  const bool is_short = options.max_items < brief_items && options.max_bins == 1024;
  options.policy.set("count.items_per_work_item", is_short ? 1 : 4);
  if (is_short) options.policy.set("count.load_bytes", 1).set("count.groups_per_compute_unit", 4);
  return options;
}

inline histogram_result histogram_of(const feed& input, const dataset& whole,
                                     const axis_list& axes) {
  const scalar_type count_type = type_to_count(whole.size());
  const std::string name = concat(count_type, state_of(whole).segments(), " ", input.max_segments);
  histogram_result result;
  with_kept_plan(
      input.owner, plan_request{name, input.example, input.options}.add(axes),
      [&] {
        return histogram_call(input.owner, input.example, axes, options_for(input, whole, axes));
      },
      [&](histogram_plan& plan) { plan.rebind(axes); },
      [&](histogram_call& call) { result = call.count(input, state_of(whole)); });
  set_samples(result, state_of(whole), input.items() * result.channels());
  return result;
}

/// Chunks are added up in the output, so that keeps all the precision it can.
inline dataset with_double_output(const dataset& data) {
  dataset_state state = state_of(data);
  state.weighting.output_type = scalar_type::float64;
  return access::make<dataset>(std::move(state));
}

}  // namespace detail

HISTOCL_INLINE histogram_result histogram(const runtime& owner, const dataset& data,
                                          const axis_list& axes, queue_handle queue,
                                          const call_options& options) {
  if (detail::is_on_host(detail::state_of(data)))
    return histogram({{owner, detail::retained(queue)}}, data, axes, options);
  return detail::histogram_of({owner, queue, options, data}, data, axes);
}

HISTOCL_INLINE histogram_result histogram(const std::vector<device_queue>& devices,
                                          const dataset& data, const axis_list& axes,
                                          const call_options& options) {
  // Before the stream sets anything aside for each segment.
  detail::require_result_size(
      detail::state_of(data).segments(),
      detail::bin_layout(axes, data.channels(), data.dimensions()).slot_count());
  std::vector<histogram_result> results(devices.size());
  detail::feed_devices(devices, detail::with_double_output(data), options,
                       [&](const detail::feed& input) {
                         results[input.device_number] = detail::histogram_of(input, data, axes);
                       });
  histogram_result all = std::move(results.front());
  const std::uint64_t samples = all.samples;
  for (std::size_t k = 1; k < results.size(); ++k) all = merge(std::move(all), results[k]);
  detail::set_samples(all, detail::state_of(data), samples);
  all.output_type = detail::state_of(data).weighting.output_type;
  if (all.output_type != scalar_type::float64) detail::round_to_output_type(all);
  if (!detail::asks_for_exact_sums(detail::state_of(data))) all.unrounded.clear();
  return all;
}

HISTOCL_INLINE histogram_plan::histogram_plan(const runtime& owner, const dataset& data,
                                              const axis_list& axes,
                                              const histogram_options& options)
    : binning_plan(owner, data, options.max_items, options.max_segments, options.policy,
                   options.scratch),
      count_type_(options.count_type) {
  state_->take_axes(axes, options.max_bins, true);
  detail::refuse_payload(state_->shape, "a histogram");
  if (count_type_ != scalar_type::uint32 && count_type_ != scalar_type::uint64) {
    throw argument_error(detail::concat("count_type (", count_type_, ") must be uint32 or uint64"));
  }
  if (count_type_ == scalar_type::uint32 &&
      max_items() > (std::numeric_limits<std::uint32_t>::max)()) {
    throw argument_error(detail::concat(max_items(), " items could overflow uint32 counts; ",
                                        "set count_type to uint64"));
  }
  if (options.subtracts) detail::require_subtractable(state_->shape);
  if (state_->shape.has_boxes()) detail::require_fit_for_boxes(state_->shape, state_->axes->layout);
  state_->build(detail::histogram_key(*state_), [&](const detail::planning& plan) {
    if (options.subtracts) subtract_ = std::make_shared<detail::subtract_stage>(plan, count_type_);
    const detail::planned_axes& bins = *state_->axes;
    if (bins.searches) {
      search_ = std::make_shared<detail::search_stage>(plan, axis(), count_type_);
    } else if (plan.data.has_boxes()) {
      boxes_ = std::make_shared<detail::box_count_stage>(plan, state_->max_cells(), count_type_);
    } else {
      unpack_ = detail::unpack_stage::suits(plan, bins.max_slots)
                    ? std::make_shared<detail::unpack_stage>(plan)
                    : nullptr;
      const detail::count_capacity most{static_cast<std::uint32_t>(bins.max_slots),
                                        static_cast<std::uint32_t>(bins.layout.widest_channel),
                                        count_type_, unpack_ ? unpack_->scratch_bytes() : 0};
      const detail::dataset_state read = unpack_ ? unpack_->shape_of(plan.data) : plan.data;
      count_ = std::make_shared<detail::count_stage>(
          detail::planning{plan.owner, plan.policy, plan.scratch, read, state_->bind(read),
                           unpack_ ? unpack_->most_pixels() : plan.max_items, plan.max_segments,
                           plan.axes},
          most);
    }
  });
}

HISTOCL_INLINE accumulation histogram_plan::accumulation() const {
  return state_->shape.weights.empty() ? accumulation::automatic : count_->accumulation();
}

HISTOCL_INLINE histogram_output histogram_plan::make_output() const {
  return make_output(max_segments(), state_->axes->max_slots, true,
                     detail::asks_for_exact_sums(state_->shape));
}

HISTOCL_INLINE histogram_output histogram_plan::make_output(std::size_t segments,
                                                            std::size_t slot_count, bool is_zeroed,
                                                            bool keeps_unrounded) const {
  const auto make = [&](scalar_type type, std::size_t size) {
    return (is_zeroed ? detail::allocate_zeros : allocate)(state_->owner, type, size);
  };
  histogram_output output{make(count_type_, segments * slot_count), make(scalar_type::uint32, 1)};
  output.weights.resize(state_->shape.weights.size());
  detail::for_each_statistic(state_->shape,
                             [&](std::size_t column, statistic kind, scalar_type type) {
                               output.weights[column][kind] = make(type, segments * slot_count);
                             });
  for (std::size_t k = 0; keeps_unrounded && k < output.weights.size(); ++k) {
    output.unrounded.push_back(make(
        scalar_type::uint32, segments * slot_count * detail::unrounded_words_of(state_->shape, k)));
  }
  if (searches()) output.offsets = make(scalar_type::uint64, segments * (slot_count + 1));
  return output;
}

HISTOCL_INLINE call_event histogram_plan::run(queue_handle queue, const dataset& data,
                                              const histogram_output& output,
                                              const wait_list& after, bool accumulates) {
  const detail::dataset_state& shape = state_->shape;
  const std::size_t segments = detail::state_of(data).segments();
  const std::size_t cells = cells_of(data);
  std::vector<detail::output_rule> rules = detail::rules_for(output, "", shape, count_type_, cells);
  std::vector<per_statistic<view>> weights(output.weights.size());
  detail::for_each_statistic(shape, [&](std::size_t column, statistic kind, scalar_type) {
    weights[column][kind] = output.weights[column][kind];
  });
  if (!output.unrounded.empty() && accumulation() != accumulation::exact)
    throw argument_error("unrounded sums need weights with accumulation::exact");
  if (!output.unrounded.empty() || (accumulates && detail::asks_for_exact_sums(shape)))
    detail::add_unrounded_rules(rules, output.unrounded, shape, cells);
  if (!output.offsets.empty()) {
    if (!searches()) {
      throw argument_error(
          "offsets need sorted() samples on one axis that has edges and doesn't "
          "wrap, with no mask or weights");
    }
    rules.push_back({"offsets", output.offsets, scalar_type::uint64, cells + segments});
  }

  const detail::running_call call = state_->start_call(queue, after, data, rules, output.status);
  detail::count_request request{data.size(),   segments, channel_offsets().back(), accumulates,
                                output.counts, weights,  output.unrounded,         output.offsets};
  if (search_) search_->enqueue(call, request);
  if (boxes_) boxes_->enqueue(call, request, state_->axes->layout);
  if (unpack_) {
    unpack_->enqueue(call, [&](const detail::dataset_state& band) {
      request.items = band.items.size;
      count_->enqueue({call.chain, call.scratch, call.status, band, state_->bind(band)}, request);
      request.accumulates = true;
    });
  } else if (count_) {
    count_->enqueue(call, request);
  }
  return call.chain.end();
}

HISTOCL_INLINE call_event histogram_plan::subtract(queue_handle queue,
                                                   const histogram_difference& given,
                                                   const histogram_output& rest,
                                                   const wait_list& after) {
  if (!subtract_) throw argument_error("subtract needs a plan with the option subtracts");
  const std::size_t slot_count = channel_offsets().back();
  detail::require_result_size(given.segments, slot_count);
  const std::size_t whole_segments =
      given.parents.empty() ? given.segments
                            : std::max<std::size_t>(given.whole.counts.size() / slot_count, 1);
  const auto arrays = [&](const histogram_output& each, const char* name, std::size_t segments) {
    return detail::rules_for(each, name, state_->shape, count_type_, segments * slot_count);
  };
  const std::vector wholes = arrays(given.whole, "whole.", whole_segments);
  const std::vector parts = arrays(given.part, "part.", given.segments);
  const std::vector rests = arrays(rest, "rest.", given.segments);

  detail::argument_list read;
  const auto add_input = [&](const detail::output_rule& rule) {
    rule.require_fit();
    read.push_back(detail::buffer_argument(rule.name, rule.elements.slice(0, rule.size)));
  };
  std::ranges::for_each(wholes, add_input);
  std::ranges::for_each(parts, add_input);
  if (!given.parents.empty())
    add_input({"parents", given.parents, scalar_type::uint32, given.segments});
  const detail::running_call call = state_->start_call(queue, after, rests, rest.status, read);
  subtract_->reset_status(call);
  for (std::size_t k = 0; k < rests.size(); ++k) {
    subtract_->enqueue(call, {wholes[k].elements, parts[k].elements, rests[k].elements,
                              given.parents, whole_segments, given.segments, slot_count, k == 0});
  }
  return call.chain.end();
}

}  // namespace histocl
