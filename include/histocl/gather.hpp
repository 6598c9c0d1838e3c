#pragma once

#include <concepts>
#include <memory>

#include <histocl/bin_lists.hpp>

namespace histocl {

namespace detail {

class gather_stage;

/// A view is an input, and takes the other overload.
template <class Values>
concept only_records =
    std::convertible_to<const Values&, records> && !std::convertible_to<const Values&, input>;

template <class Values>
dataset entries_of(const bin_lists& lists, const Values& values) {
  return dataset_of({lists.offsets, lists.items}, values);
}

void gather_entries(const runtime& owner, const dataset& entries, const view& output,
                    queue_handle queue, const call_options& options);

}  // namespace detail

/// Compiled kernels that copy values into bin order: `output[k] = values[lists.items[k]]` for each
/// entry `k` of any bin. One thread uses a plan at a time.
class gather_plan : public detail::plan_base {
 public:
  gather_plan(const runtime& owner, const input& values, const bin_lists& lists,
              const list_options& options = {})
      : gather_plan(owner, detail::entries_of(lists, values), options) {}

  template <detail::only_records Records>
  gather_plan(const runtime& owner, const Records& values, const bin_lists& lists,
              const list_options& options = {})
      : gather_plan(owner, detail::entries_of(lists, records(values)), options) {}

  /// Of the values' type, with room for every entry. It is the elements of any records.
  list_output make_output() const;

  /// Never blocks, builds or allocates.
  call_event enqueue(queue_handle queue, const input& values, const bin_lists& lists,
                     const list_output& output, const wait_list& after = {}) {
    return run(queue, detail::entries_of(lists, values), output, after);
  }

  /// The output may be of any type that has room for the records' bytes.
  template <detail::only_records Records>
  call_event enqueue(queue_handle queue, const Records& values, const bin_lists& lists,
                     const list_output& output, const wait_list& after = {}) {
    return run(queue, detail::entries_of(lists, records(values)), output, after);
  }

 protected:
  gather_plan(const runtime& owner, const dataset& entries, const list_options& options);
  call_event run(queue_handle queue, const dataset& entries, const list_output& output,
                 const wait_list& after);

 private:
  std::shared_ptr<detail::gather_stage> gather_;
};

inline gather_plan plan_gather(const runtime& owner, const input& values, const bin_lists& lists,
                               const list_options& options = {}) {
  return {owner, values, lists, options};
}

template <detail::only_records Records>
gather_plan plan_gather(const runtime& owner, const Records& values, const bin_lists& lists,
                        const list_options& options = {}) {
  return {owner, values, lists, options};
}

/// Copies `values` into `output` in bin order. Blocks, and compiles on first use.
inline void gather(const runtime& owner, const input& values, const bin_lists& lists,
                   const view& output, queue_handle queue, const call_options& options = {}) {
  detail::gather_entries(owner, detail::entries_of(lists, values), output, queue, options);
}

template <detail::only_records Records>
void gather(const runtime& owner, const Records& values, const bin_lists& lists,
            const records& output, queue_handle queue, const call_options& options = {}) {
  detail::gather_entries(owner, detail::entries_of(lists, records(values)), output.values(), queue,
                         options);
}

}  // namespace histocl

#ifndef HISTOCL_COMPILED
#include <histocl/detail/gather.ipp>
#endif
