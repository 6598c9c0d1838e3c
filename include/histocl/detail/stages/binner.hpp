#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <histocl/detail/stages/axis_table.hpp>
#include <histocl/detail/stages/loads.hpp>

namespace histocl::detail {

/// All of a dataset's axes, as kernels use them.
class binner {
 public:
  binner(const runtime& owner, const device_limits& limits, const dataset_state& data,
         const bin_layout& layout)
      : packs_values_(lacks_argument_room(limits, data)) {
    if (data.is_table()) {
      table_.emplace(owner, limits, data, layout);
      return;
    }
    arguments_.push_back(value_argument("slots", static_cast<std::uint32_t>(layout.slot_count())));
    for (std::size_t channel = 0; channel < data.channels; ++channel) {
      if (channel > 0) {
        arguments_.push_back(value_argument(
            concat("first", channel), static_cast<std::uint32_t>(layout.channel_offsets[channel])));
      }
      for (std::size_t dimension = 0; dimension < data.dimensions(); ++dimension) {
        add_axis(owner, limits, layout, layout.number_of(channel, dimension),
                 data.source_of(data.coordinate(channel, dimension)).type);
      }
    }
  }

  void bind(bindings& bound) const {
    if (table_) return table_->bind(bound);
    bound.add("axes", arguments_);
    for (std::size_t k = 0; k < axes_.size(); ++k) {
      bound.add(axis_prefix(concat("x", k)), axes_[k]->arguments);
      if (const fragment* function = axes_[k]->code.function()) {
        bound.add(axis_prefix(concat("x", k)) + "_function", function->arguments);
      }
    }
  }

  /// For parts/axes.cl.
  void add_source(program_builder& builder, const dataset_state& data) const {
    const std::vector<item_field> fields = coordinate_fields(data);
    if (table_) {
      table_->add_source(builder, data);
    } else {
      for (std::size_t k = 0; k < axes_.size(); ++k) {
        axes_[k]->code.add_source(builder, fields[k].name, fields[k].name,
                                  data.source_of(fields[k].values).is_computed());
      }
      std::string first_slot;
      for (std::size_t channel = 1; channel < data.channels; ++channel) {
        first_slot += concat("(channel) == ", channel, " ? bound->axes_first", channel, " : ");
      }
      builder.set("FIRST_SLOT", concat("(", first_slot, "0)"));
    }
    std::vector<std::string> entries(fields.size());
    for (std::size_t k = 0; k < fields.size(); ++k) {
      entries[k] = concat(fields[k].name, ", ", k / data.dimensions());
    }
    builder.set_list("FOR_EACH_AXIS", entries);
  }

 private:
  struct bound_axis {
    std::size_t number;
    scalar_type samples;
    locator code;
    argument_list arguments;
  };

  static bool lacks_argument_room(const device_limits& limits, const dataset_state& data) {
    // The most that an axis takes, and a kernel for itself.
    constexpr std::size_t axis_words = 18, own_words = 28;
    std::size_t words = own_words + axis_words * data.channels * data.dimensions();
    bind_items(data).for_each(
        [&](std::string_view, const argument& each) { words += each.kernel_words(); });
    return words > limits.argument_words;
  }

  /// Moves the values from the kernels' arguments into a buffer.
  static void pack(const runtime& owner, argument_list& values) {
    std::vector<std::uint64_t> words;
    for (argument& each : values) {
      const auto& bytes = std::get<std::vector<std::byte>>(each.value);
      each.word = words.size();
      std::memcpy(&words.emplace_back(), bytes.data(), bytes.size());
    }
    values.push_back(buffer_argument("words", upload(owner, words)));
  }

  /// Channels that share an axis and a type share its arrays.
  void add_axis(const runtime& owner, const device_limits& limits, const bin_layout& layout,
                std::size_t number, scalar_type samples) {
    const auto same = std::ranges::find_if(axes_, [&](const auto& each) {
      return each->number == number && each->samples == samples;
    });
    if (same != axes_.end()) return axes_.push_back(*same);

    const axis& bins = layout.given[number];
    locator code(limits, bins, samples);
    argument_list arguments = code.values();
    arguments.push_back(value_argument("extent", static_cast<std::uint32_t>(bins.extent())));
    if (packs_values_) pack(owner, arguments);
    for (const axis_array& each : code.take_arrays()) {
      arguments.push_back(
          buffer_argument(each.name, upload(owner, each.type, each.size, each.words.data())));
    }
    axes_.push_back(std::make_shared<const bound_axis>(
        bound_axis{number, samples, std::move(code), std::move(arguments)}));
  }

  bool packs_values_;
  std::vector<std::shared_ptr<const bound_axis>> axes_;
  argument_list arguments_;
  std::optional<axis_table> table_;
};

}  // namespace histocl::detail
