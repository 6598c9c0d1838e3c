#pragma once

#include <histocl/input/dataset_state.hpp>

namespace histocl::detail {

HISTOCL_INLINE bool halve(dataset& data) {
  dataset_state half = state_of(data);
  source_list& items = half.items;
  if (items.size == 0 || (items.image && half.rows)) return false;
  const std::size_t unit = items.image ? items.image->width : half.rows.value_or(1);
  items.size = items.size / unit / 2 * unit;
  if (items.image) items.image->height /= 2;
  data = access::make<dataset>(std::move(half));
  return data.size() > 0;
}

}  // namespace histocl::detail
