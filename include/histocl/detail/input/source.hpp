#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <histocl/input/input.hpp>

namespace histocl::detail {

enum class arrangement : std::uint8_t {
  /// Each item's columns lie side by side, with no gap between items.
  records,
  /// Each column is packed on its own.
  planes,
  /// One column, with gaps that are not ours to read.
  strided
};

/// Where a source's values lie. All steps are in elements.
struct storage {
  /// Packed, from the first value to the last.
  view data;
  arrangement order = arrangement::records;
  std::size_t item_step = 1, column_step = 1;
  /// For an image: what lies between the end of a row and the start of the next.
  std::optional<std::size_t> row_gap = {};

  std::size_t index_of(std::size_t item, std::size_t row, std::size_t column = 0) const {
    return item * item_step + row * row_gap.value_or(0) + column * column_step;
  }

  /// The same in OpenCL C.
  std::string index_code() const {
    const std::string in_row = order == arrangement::records
                                   ? concat("i * ", item_step, " + histocl_column")
                               : order == arrangement::planes ? "i + histocl_column * plane"
                                                              : "i * step";
    return row_gap ? in_row + " + histocl_row * gap" : in_row;
  }
};

/// What remains of a source's layout once it is read through a list of item numbers.
struct picked_layout {
  bool is_interleaved, is_image;

  bool operator==(const picked_layout&) const = default;
};

/// Something that kernels read for each item: a view, an image or a computed value.
struct source {
  scalar_type type;
  std::size_t columns;
  /// The value in `histocl_column` of item `i`, which is in `histocl_row`.
  fragment element;
  std::optional<storage> stored = {};
  bool is_image_object = false;
  /// It then counts as computed.
  std::optional<picked_layout> picked = {};

  bool is_computed() const { return !stored && !is_image_object; }
};

inline source stored_source(storage place, std::size_t columns) {
  const scalar_type type = place.data.type();
  fragment element;
  element.code = read_view(place.data, "data", place.index_code(), element.arguments);
  const auto add = [&](const char* name, std::uint64_t elements) {
    element.arguments.push_back(value_argument(name, elements));
  };
  if (place.order == arrangement::planes) add("plane", place.column_step);
  if (place.order == arrangement::strided) add("step", place.item_step);
  if (place.row_gap) add("gap", *place.row_gap);
  return {type, columns, std::move(element), std::move(place)};
}

inline source source_of(const input& samples) {
  const input_state& state = state_of(samples);
  if (!state.stored) return {state.type, 1, state.element};
  const view& elements = *state.stored;
  return stored_source({reinterpret(elements, state.type),
                        elements.is_packed() ? arrangement::records : arrangement::strided,
                        elements.byte_stride() / size_of(state.type)},
                       1);
}

/// One column of one of a list of sources.
struct column {
  std::size_t source = 0, index = 0;

  bool operator==(const column&) const = default;
};

/// The size of an image, whose pixels are numbered row by row.
struct picture {
  std::size_t width, height;

  bool operator==(const picture&) const = default;

  friend std::string to_string(const picture& size) {
    return concat(size.width, " x ", size.height);
  }
};

inline void require_as_many(std::string_view what, std::size_t size, std::size_t wanted) {
  if (size != wanted)
    throw argument_error(concat(what, " must have ", wanted, " items, not ", size));
}

/// Sources that hold the same items.
struct source_list {
  std::vector<source> sources;
  std::size_t size = 0;
  std::optional<picture> image = {};
  /// Set where the device holds the number of items.
  std::optional<view> length = {};

  /// Adds those of `other`'s sources that `picked` refers to, and returns it renumbered.
  std::vector<column> take(const source_list& other, std::vector<column> picked,
                           std::string_view what) {
    if (sources.empty()) size = other.size;
    require_same_items(other, what);
    if (other.image) image = other.image;
    if (other.length) length = other.length;

    std::vector<std::optional<std::size_t>> places(other.sources.size());
    for (column& each : picked) {
      std::optional<std::size_t>& place = places[each.source];
      if (!place) {
        place = sources.size();
        sources.push_back(other.sources[each.source]);
      }
      each.source = *place;
    }
    return picked;
  }

 private:
  void require_same_items(const source_list& other, std::string_view what) const {
    if (image && other.image && image != other.image) {
      throw argument_error(concat(what, " must have ", *image, " pixels, not ", *other.image));
    }
    require_as_many(what, other.size, size);
    if (length && other.length && !memory_of(*length).overlaps(memory_of(*other.length))) {
      throw argument_error(concat(what, " must have the same length on the device, or none"));
    }
  }
};

struct columns_state {
  source_list items;
  std::vector<column> picked;
};

/// Whether an image's rows follow one another in every source, so that they can be read as one.
inline bool is_gapless(const source_list& items) {
  return std::ranges::none_of(items.sources, [](const source& each) {
    return each.is_image_object || (each.stored && each.stored->row_gap.value_or(0) != 0);
  });
}

}  // namespace histocl::detail
