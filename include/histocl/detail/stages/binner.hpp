#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <histocl/axis/axis_list.hpp>
#include <histocl/detail/stages/locator.hpp>
#include <histocl/transfer.hpp>

namespace histocl::detail {

/// All of a dataset's axes, as kernels/parts/axes.cl uses them. An axis is a list of values, and
/// its arrays are in the one buffer axes_words. The values are the kernel's arguments or, where
/// those would be too many, stand at the start of that buffer, in a row for each channel.
class binner {
 public:
  binner(const runtime& owner, const device_limits& limits, const dataset_state& data,
         const bin_layout& layout)
      : fields_(coordinate_fields(data).size()),
        has_rows_(data.is_table() || lacks_argument_room(limits, data)) {
    const std::size_t axes = data.channels * data.dimensions();
    std::vector<std::uint64_t> words(has_rows_ ? axes * words_per_axis : 0);
    // Channels that share an axis and a type share its arrays.
    std::map<std::pair<std::size_t, scalar_type>, locator> located;
    for (std::size_t k = 0; k < axes; ++k) {
      const std::size_t channel = k / data.dimensions(), dimension = k % data.dimensions();
      const std::size_t number = layout.number_of(channel, dimension);
      const scalar_type samples = data.source_of(data.coordinate(channel, dimension)).type;
      const axis& bins = layout.given[number];
      const locator& code =
          located.try_emplace({number, samples}, limits, bins, samples, words).first->second;
      field& own = fields_[k % fields_.size()];
      own.values = {small_value("axis_first_slot", layout.channel_offsets[channel]),
                    small_value("axis_extent", bins.extent()),
                    small_value("axis_variant", own.variant_for(number, code))};
      if (own.values.size() + code.values().size() > words_per_axis)
        throw std::logic_error("an axis has more values than a row has room for");
      if (has_rows_) write(code.values(), write(own.values, &words[k * words_per_axis]));
    }
    bound_.add("axes", {buffer_argument("words", upload(owner, words)),
                        small_value("slots", layout.slot_count())});
    for (std::size_t k = 0; k < fields_.size(); ++k) bind_field(k);
    if (!data.has_boxes()) return;
    const auto is_out = [](const auto& each) { return each.second.is_out_of_reach(); };
    bound_.add("axes",
               {small_value("are_in_reach", std::ranges::none_of(located, is_out) ? 1 : 0)});
  }

  const bindings& bound() const { return bound_; }

  void add_source(program_builder& builder, const dataset_state& data) const {
    std::vector<std::string> entries;
    for (const item_field& each : coordinate_fields(data)) {
      add_field(builder, entries.size(), data.source_of(each.values));
      entries.push_back(concat(each.name, ", ", entries.size() / data.dimensions()));
    }
    builder.set_list("FOR_EACH_AXIS", entries);
    if (!data.is_table()) return;
    entries.clear();
    bound_.for_each([&](std::string_view prefix, const argument& each) {
      if (each.word)
        entries.push_back(concat(prefix, "_", each.name, ", ", each.type, ", ", *each.word));
    });
    builder.set_list("FOR_EACH_AXIS_VALUE", entries);
    builder.set("AXIS_ROW_WORDS", fields_.size() * words_per_axis);
  }

 private:
  /// The most values that an axis has.
  static constexpr std::size_t words_per_axis = 18;

  /// A coordinate of item_t. In a table its axis may differ in kind from channel to channel, and
  /// each kind is a variant with code of its own.
  struct field {
    argument_list values;
    std::vector<std::pair<std::size_t, locator>> variants;

    std::size_t variant_for(std::size_t axis_number, const locator& code) {
      const auto match = std::ranges::find_if(variants, [&](const auto& each) {
        return each.first == axis_number || each.second.can_serve(code);
      });
      if (match != variants.end()) return match - variants.begin();
      variants.emplace_back(axis_number, code);
      return variants.size() - 1;
    }
  };

  static argument small_value(const char* name, std::size_t value) {
    return value_argument(name, static_cast<std::uint32_t>(value));
  }

  static bool lacks_argument_room(const device_limits& limits, const dataset_state& data) {
    constexpr std::size_t kernels_own_words = 30;
    std::size_t words = kernels_own_words + words_per_axis * data.channels * data.dimensions();
    bind_items(data).for_each(
        [&](std::string_view, const argument& each) { words += each.kernel_words(); });
    return words > limits.argument_words;
  }

  /// Each at the start of a word, in either byte order. Returns the next word.
  static std::uint64_t* write(const argument_list& values, std::uint64_t* word) {
    for (const argument& each : values) {
      const auto& bytes = std::get<std::vector<std::byte>>(each.value);
      std::memcpy(word++, bytes.data(), bytes.size());
    }
    return word;
  }

  std::string instance_of(std::size_t k, std::size_t variant) const {
    return concat("x", k, fields_[k].variants.size() > 1 ? concat("v", variant) : "");
  }

  void bind_field(std::size_t k) {
    const auto bind = [&](const std::string& prefix, argument_list values, std::size_t word) {
      for (std::size_t n = 0; has_rows_ && n < values.size(); ++n) values[n].word = word + n;
      bound_.add(prefix, std::move(values));
    };
    const field& own = fields_[k];
    bind(concat("x", k), own.values, k * words_per_axis);
    for (std::size_t variant = 0; variant < own.variants.size(); ++variant) {
      const locator& code = own.variants[variant].second;
      const std::string name = instance_of(k, variant);
      bind(name, code.values(), k * words_per_axis + own.values.size());
      if (code.function() != nullptr)
        bound_.add(name + "_axis_function", argument_list(code.function()->arguments));
    }
  }

  void add_field(program_builder& builder, std::size_t k, const source& samples) const {
    const std::string name = concat("x", k);
    std::vector<std::string> variants;
    for (const auto& [number, code] : fields_[k].variants) {
      const std::string own = instance_of(k, variants.size());
      code.add_source(builder, own, name, samples.is_computed());
      variants.push_back(concat(own, ", ", variants.size()));
    }
    if (variants.size() == 1) return;
    kernel_parameters& choice = add_axis_instance(builder, name, name, samples.type);
    choice.set("AXIS_HAS_EDGES", false);
    choice.set("AXIS_HAS_VARIANTS", true);
    choice.set_list("AXIS_FOR_EACH_VARIANT", variants);
  }

  std::vector<field> fields_;
  bool has_rows_;
  bindings bound_;
};

}  // namespace histocl::detail
