#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include <histocl/axis/axis_list.hpp>
#include <histocl/detail/stages/locator.hpp>
#include <histocl/transfer.hpp>

namespace histocl::detail {

/// A table's axes, as one buffer: a row of 64-bit words for each channel, and then the axes'
/// arrays. A row has the channel's first slot and, for each dimension, a variant's number, the
/// extent, that variant's values, and where its arrays start.
class axis_table {
 public:
  axis_table(const runtime& owner, const device_limits& limits, const dataset_state& data,
             const bin_layout& layout)
      : variants_(layout.dimensions), row_words_(1 + layout.dimensions * words_per_axis) {
    std::vector<std::uint64_t> words(layout.channels() * row_words_);
    for (std::size_t channel = 0; channel < layout.channels(); ++channel) {
      const std::size_t row = channel * row_words_;
      const bool is_repeat = channel > 0 && layout.given.size() == layout.dimensions;
      if (is_repeat) std::copy_n(words.begin(), row_words_, &words[row]);
      put(words[row], layout.channel_offsets[channel]);
      for (std::size_t dimension = 0; !is_repeat && dimension < layout.dimensions; ++dimension) {
        add_axis(limits, layout.at(channel, dimension),
                 data.source_of(data.coordinate(0, dimension)).type, variants_[dimension], words,
                 row + first_word_of(dimension));
      }
    }
    arguments_ = {buffer_argument("words", upload(owner, words)),
                  value_argument("slots", static_cast<std::uint32_t>(layout.slot_count()))};
  }

  void bind(bindings& bound) const {
    bound.add("axes", arguments_);
    for (std::size_t dimension = 0; dimension < variants_.size(); ++dimension) {
      for (std::size_t number = 0; number < variants_[dimension].size(); ++number) {
        if (const fragment* function = variants_[dimension][number].code.function()) {
          bound.add(axis_prefix(instance_of(dimension, number)) + "_function", function->arguments);
        }
      }
    }
  }

  /// For parts/axes.cl.
  void add_source(program_builder& builder, const dataset_state& data) const {
    selection entries{builder};
    entries.add("uint", "first_slot", 0, false);
    for (std::size_t dimension = 0; dimension < variants_.size(); ++dimension) {
      add_dimension(entries, dimension, data.source_of(data.coordinate(0, dimension)).type);
    }
    builder.set("FIRST_SLOT", "bound->first_slot");
    builder.set("AXIS_ROW_WORDS", row_words_);
    builder.set_list("FOR_EACH_AXIS_VALUE", entries.values);
    builder.set_list("FOR_EACH_AXIS_ARRAY", entries.arrays);
  }

 private:
  static constexpr std::size_t words_per_axis = 20;

  /// The axes of one dimension that one piece of code serves.
  struct variant {
    axis example;
    locator code;
    std::vector<axis_array> arrays;
  };

  /// The members of bound_t that select_channel() sets.
  struct selection {
    program_builder& builder;
    std::vector<std::string> values = {}, arrays = {};

    void add(const std::string& type, const std::string& member, std::size_t word, bool is_array) {
      builder.add_member(is_array ? concat("__global const ", type, "*") : type, member);
      (is_array ? arrays : values).push_back(concat(member, ", ", type, ", ", word));
    }
  };

  static std::size_t first_word_of(std::size_t dimension) { return 1 + dimension * words_per_axis; }

  /// At the start of the word in either byte order.
  static void put(std::uint64_t& word, std::size_t value) {
    const auto narrow = static_cast<std::uint32_t>(value);
    std::memcpy(&word, &narrow, sizeof narrow);
  }

  static void add_axis(const device_limits& limits, const axis& bins, scalar_type samples,
                       std::vector<variant>& variants, std::vector<std::uint64_t>& words,
                       std::size_t word) {
    locator found(limits, bins, samples);
    std::vector<axis_array> arrays = found.take_arrays();
    // A function's arguments are the kernel's, so one that has any can't be shared.
    const bool is_shared = found.function() == nullptr || found.function()->arguments.empty();
    const auto match = std::ranges::find_if(
        variants, [&](const variant& each) { return is_shared && same_shape(each.example, bins); });
    put(words[word++], match - variants.begin());
    put(words[word++], bins.extent());
    for (const argument& each : found.values()) {
      const auto& bytes = std::get<std::vector<std::byte>>(each.value);
      std::memcpy(&words[word++], bytes.data(), bytes.size());
    }
    for (axis_array& each : arrays) {
      words[word++] = words.size();
      const std::vector<std::uint64_t> elements = std::exchange(each.words, {});
      words.insert(words.end(), elements.begin(), elements.end());
    }
    if (match == variants.end()) variants.push_back({bins, std::move(found), std::move(arrays)});
  }

  std::string instance_of(std::size_t dimension, std::size_t number) const {
    return concat("x", dimension, variants_[dimension].size() > 1 ? concat("v", number) : "");
  }

  void add_dimension(selection& entries, std::size_t dimension, scalar_type samples) const {
    const std::string field = concat("x", dimension);
    const std::string name = axis_prefix(field);
    entries.add("uint", name + "_variant", first_word_of(dimension), false);
    entries.add("uint", name + "_extent", first_word_of(dimension) + 1, false);
    std::vector<std::string> numbered;
    for (const variant& each : variants_[dimension]) {
      const std::string own = instance_of(dimension, numbered.size());
      const std::string prefix = axis_prefix(own);
      std::size_t word = first_word_of(dimension) + 2;
      for (const argument& value : each.code.values()) {
        entries.add(value.type, concat(prefix, "_", value.name), word++, false);
      }
      for (const axis_array& array : each.arrays) {
        entries.add(opencl_name(array.type), concat(prefix, "_", array.name), word++, true);
      }
      each.code.add_source(entries.builder, own, field, true);
      numbered.push_back(concat(prefix, "_slot, ", prefix, "_quick_slot, ", numbered.size()));
    }
    if (numbered.size() == 1) return;
    kernel_parameters& choice = add_axis_instance(entries.builder, field, field, samples);
    choice.set("AXIS_HAS_EDGES", false);
    choice.set("AXIS_HAS_VARIANTS", true);
    choice.set_list("AXIS_FOR_EACH_VARIANT", numbered);
  }

  std::vector<std::vector<variant>> variants_;
  std::size_t row_words_;
  argument_list arguments_;
};

}  // namespace histocl::detail
