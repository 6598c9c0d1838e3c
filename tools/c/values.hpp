#pragma once

// Turns the plain values of the C API into the library's, and refuses those that mean nothing.

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "boundary.hpp"

namespace histocl::c_api {

/// `choices` are in the order of the C constants, which can't change as the C++ ones may.
template <class Choice>
Choice choose(histocl_enum value, std::initializer_list<Choice> choices, std::string_view name) {
  if (value >= choices.size()) {
    throw argument_error(concat(name, " (", value, ") must be from 0 to ", choices.size() - 1));
  }
  return choices.begin()[value];
}

inline bool to_bool(histocl_bool value, std::string_view name) {
  return choose(value, {false, true}, name);
}

constexpr histocl_type from_type(scalar_type type) {
  return HISTOCL_INT8 + static_cast<histocl_type>(type);
}

static_assert(from_type(scalar_type::uint32) == HISTOCL_UINT32 &&
              from_type(scalar_type::float64) == HISTOCL_FLOAT64);

inline scalar_type to_type(histocl_type type, std::string_view name) {
  if (type < HISTOCL_INT8 || type > HISTOCL_FLOAT64) {
    throw argument_error(
        concat(name, " (", type, ") must be from HISTOCL_INT8 to HISTOCL_FLOAT64"));
  }
  return scalar_types.at(type - HISTOCL_INT8);
}

inline scalar_type to_type(histocl_type type, std::string_view name, scalar_type by_default) {
  return type == HISTOCL_DEFAULT_TYPE ? by_default : to_type(type, name);
}

inline outside to_outside(histocl_outside rule) {
  return choose(rule, {outside::drop, outside::flow, outside::clamp, outside::wrap}, "outside");
}

inline number to_number(const histocl_number& value, std::string_view name) {
  if (value.type == HISTOCL_INT64) return value.as.int64;
  if (value.type == HISTOCL_UINT64) return value.as.uint64;
  if (value.type == HISTOCL_FLOAT64) return value.as.float64;
  throw argument_error(concat(name, " has the type ", value.type,
                              "; make it with histocl_int64, histocl_uint64 or histocl_float64"));
}

inline histocl_number from_number(const number& value) {
  struct {
    histocl_number operator()(std::int64_t held) const { return histocl_int64(held); }
    histocl_number operator()(std::uint64_t held) const { return histocl_uint64(held); }
    histocl_number operator()(double held) const { return histocl_float64(held); }
  } make;
  return value.visit(make);
}

inline view to_view(const histocl_view& given, std::string_view name) try {
  const bool has_memory = given.buffer != nullptr || given.host != nullptr;
  if (!has_memory && given.size == 0 && given.type == HISTOCL_DEFAULT_TYPE) return {};
  if (!has_memory && given.size > 0) throw argument_error("buffer and host are both NULL");
  if (given.buffer != nullptr && given.host != nullptr) {
    throw argument_error("give buffer or host, not both");
  }
  const scalar_type type = to_type(given.type, "type");
  const view_layout layout{given.byte_offset, given.byte_stride};
  return given.host != nullptr ? host_view(type, given.size, given.host, layout)
                               : view(given.buffer, type, given.size, layout);
} catch (const argument_error& fault) {
  throw argument_error(concat(name, ": ", fault.what()));
}

inline std::vector<records> to_records(std::size_t count, const histocl_records* first,
                                       std::string_view name) {
  std::vector<records> all;
  for (const histocl_records& each : array_of(first, count, name))
    all.emplace_back(to_view(each.values, name), each.width);
  return all;
}

/// By the bit of their C constant.
inline constexpr std::array statistic_by_bit = {statistic::sum,     statistic::sum_of_squares,
                                                statistic::mean,    statistic::variance,
                                                statistic::minimum, statistic::maximum};

inline statistic to_statistic(histocl_statistic bit) {
  if (!std::has_single_bit(bit) || bit > HISTOCL_MAXIMUM) {
    throw argument_error(
        concat("statistic (", bit, ") must be one of HISTOCL_SUM to HISTOCL_MAXIMUM"));
  }
  return statistic_by_bit.at(std::countr_zero(bit));
}

inline void require_column(std::size_t column, std::size_t columns) {
  if (column >= columns) {
    throw argument_error(concat("there is no weight column ", column, " among ", columns));
  }
}

inline statistic kept_statistic(histocl_statistic given, std::size_t column, std::size_t columns,
                                const std::vector<statistic>& kept) {
  require_column(column, columns);
  const statistic kind = to_statistic(given);
  if (std::ranges::count(kept, kind) == 0) {
    throw argument_error(concat(kind, " is not among the statistics of the dataset's weights"));
  }
  return kind;
}

inline void write_statistic(const std::vector<weight_result>& weights,
                            const std::vector<statistic>& kept, std::size_t column,
                            histocl_statistic given, std::size_t capacity, histocl_number* values) {
  const statistic kind = kept_statistic(given, column, weights.size(), kept);
  const std::vector<number>& numbers = weights[column][kind];
  std::ranges::transform(numbers, room_for(numbers.size(), values, capacity, "values").begin(),
                         from_number);
}

inline policy to_policy(const char* text) { return text == nullptr ? policy() : policy(text); }

inline scratch_owner to_scratch_owner(histocl_bool is_callers) {
  return choose(is_callers, {scratch_owner::plan, scratch_owner::caller}, "caller_owns_scratch");
}

inline wait_list to_wait_list(std::size_t count, const cl_event* events) {
  return array_of(events, count, "waits");
}

inline call_options to_call_options(const histocl_call_options* options) {
  const histocl_call_options given = read_options(options);
  call_options result{to_policy(given.policy),
                      to_wait_list(given.wait_count, given.waits),
                      given.chunk_bytes,
                      {},
                      given.copy_threads};
  if (given.on_progress == nullptr) return result;
  result.on_progress = [given](std::uint64_t done, std::uint64_t items) {
    if (given.on_progress(done, items, given.user_data) == 0) return;
    throw stopped_error(
        concat("on_progress stopped the call after ", done, " of ", items, " items"));
  };
  return result;
}

inline container to_container(const histocl_container* target) {
  const histocl_container given = read_struct(target, "container");
  return {to_view(given.offsets, "offsets"), to_view(given.items, "items"),
          to_view(given.work, "work"), to_view(given.status, "status")};
}

}  // namespace histocl::c_api
