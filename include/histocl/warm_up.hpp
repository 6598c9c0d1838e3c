#pragma once

// Some drivers finish compiling a kernel at its first launch. These functions have that happen
// now, and not in the first frame. They block, and write only to outputs of their own.

#include <cstddef>

#include <histocl/bin_lists.hpp>
#include <histocl/library/container_plan.hpp>

namespace histocl {

namespace detail {

/// Leaves the first half of the items: of each row of a batch, or of an image's rows. Returns
/// false if there is nothing to leave out. Offsets or a length that then pass the end are a fault,
/// which kernels contain.
inline bool halve(dataset_state& data) {
  source_list& items = data.items;
  if (items.size == 0 || (items.image && data.rows)) return false;
  const std::size_t unit = items.image ? items.image->width : data.rows.value_or(1);
  items.size = items.size / unit / 2 * unit;
  if (items.image) items.image->height /= 2;
  return items.size > 0;
}

}  // namespace detail

/// A plan picks its kernels by the number of items, so this runs it on `data`, on half of that, on
/// a quarter and so on.
template <class Plan>
void warm_up(Plan& plan, queue_handle queue, const dataset& data, const wait_list& after = {}) {
  const auto output = plan.make_output();
  detail::dataset_state part = detail::state_of(data);
  do {
    detail::wait_for(plan.enqueue(queue, detail::access::make<dataset>(part), output, after));
  } while (detail::halve(part));
}

/// For the plan of a gather or a reduction.
template <class Plan, class Values>
void warm_up(Plan& plan, queue_handle queue, const Values& values, const bin_lists& lists,
             const wait_list& after = {}) {
  detail::wait_for(plan.enqueue(queue, values, lists, plan.make_output(), after));
}

inline void warm_up(container_plan& plan, queue_handle queue) {
  const container target = plan.make_output();
  plan.zero(queue, target);
  detail::wait_for(plan.finalize(queue, target));
}

}  // namespace histocl
