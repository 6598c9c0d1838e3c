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
bool halve(dataset& data);

}  // namespace detail

/// A plan picks its kernels by the number of items, so this runs it on `data`, on half of that, on
/// a quarter and so on.
template <class Plan>
void warm_up(Plan& plan, queue_handle queue, const dataset& data, const wait_list& after = {}) {
  const auto output = plan.make_output();
  dataset part = data;
  do {
    detail::wait_for(plan.enqueue(queue, part, output, after));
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

#ifndef HISTOCL_COMPILED
#include <histocl/detail/warm_up.ipp>
#endif
