#pragma once

#include <algorithm>
#include <cmath>

namespace histocl {
namespace detail {

inline void check_bounds(std::string_view kind, const number& lo, const number& hi) {
  const ieee_defaults exactly;
  if (!std::isfinite(lo.to_double()) || !std::isfinite(hi.to_double())) {
    refuse_axis(kind, "lo (", lo, ") and hi (", hi, ") must be finite");
  }
  if (lo >= hi) refuse_axis(kind, "lo (", lo, ") must be below hi (", hi, ")");
}

inline axis make_axis(axis_state state) {
  const auto [kind, has_edges, is_even] = traits_of(state.kind);
  const bool wraps = state.options.outside == outside::wrap;
  check_bins(kind, state.bins);
  if (wraps && !is_even) refuse_axis(kind, "only regular and integer axes can wrap");
  if (wraps && state.options.closed) refuse_axis(kind, "an axis that wraps can't be closed");
  if (state.options.closed && !has_edges) {
    refuse_axis(kind, "it has no edges, so it can't be closed");
  }
  return access::make<axis>(std::move(state));
}

HISTOCL_INLINE axis nearly_regular(std::vector<number> edges, axis_options options) {
  axis_state state = state_of(variable(std::move(edges), options));
  check_bounds("regular", state.lo, state.hi);
  state.kind = axis_kind::regular;
  return make_axis(std::move(state));
}

}  // namespace detail

HISTOCL_INLINE axis regular(std::size_t bins, number lo, number hi, axis_options options) {
  detail::check_bounds("regular", lo, hi);
  return detail::make_axis({axis_kind::regular, bins, options, lo, hi});
}

HISTOCL_INLINE axis integer(number lo, number hi, axis_options options) {
  detail::check_bounds("integer", lo, hi);
  const std::optional<std::size_t> bins = detail::whole_span(lo, hi);
  if (!bins) {
    detail::refuse_axis("integer", "lo (", lo, ") and hi (", hi, ") must be whole numbers at most ",
                        bin_limit, " apart");
  }
  return detail::make_axis({axis_kind::integer, *bins, options, lo, hi});
}

HISTOCL_INLINE axis variable(std::vector<number> edges, axis_options options) {
  const detail::ieee_defaults exactly;
  if (edges.size() < 2) {
    detail::refuse_axis("variable", "it needs at least 2 edges, not ", edges.size());
  }
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const double edge = edges[i].to_double();
    if (std::isnan(edge)) detail::refuse_axis("variable", "edge ", i, " is NaN");
    if (std::isinf(edge) && i != (edge < 0 ? 0 : edges.size() - 1)) {
      detail::refuse_axis("variable", "edge ", i, " is ", edge,
                          "; only the first can be -inf and only the last inf");
    }
    if (i > 0 && edges[i] < edges[i - 1]) {
      detail::refuse_axis("variable", "edge ", i, " (", edges[i], ") must not be below edge ",
                          i - 1, " (", edges[i - 1], ")");
    }
  }
  detail::axis_state state{axis_kind::variable, edges.size() - 1, options, edges.front(),
                           edges.back()};
  state.listed_edges = std::make_shared<const std::vector<number>>(std::move(edges));
  return detail::make_axis(std::move(state));
}

HISTOCL_INLINE axis logarithmic(std::size_t bins, double lo, double hi, axis_options options) {
  const detail::ieee_defaults exactly;
  detail::check_bins("logarithmic", bins);
  detail::check_bounds("logarithmic", lo, hi);
  if (lo <= 0) detail::refuse_axis("logarithmic", "lo (", lo, ") must be above 0");

  // In base ten, so that whole decades come out as the numbers people expect.
  const double decades = std::log10(hi) - std::log10(lo);
  std::vector<number> edges = {lo};
  for (std::size_t i = 1; i < bins; ++i) {
    const double power = decades * static_cast<double>(i) / static_cast<double>(bins);
    edges.emplace_back(
        std::clamp(std::pow(10.0, std::log10(lo) + power), edges.back().to_double(), hi));
  }
  edges.emplace_back(hi);
  return variable(std::move(edges), options);
}

HISTOCL_INLINE axis top_bits(std::size_t bins, std::optional<unsigned> significant_bits,
                             axis_options options) {
  detail::check_bins("top_bits", bins);
  if (significant_bits && (*significant_bits < detail::bits_for(bins) || *significant_bits > 64)) {
    detail::refuse_axis("top_bits", "significant_bits (", *significant_bits, ") must be from ",
                        detail::bits_for(bins), " to 64 for ", bins, " bins");
  }
  return detail::make_axis({.kind = axis_kind::top_bits,
                            .bins = bins,
                            .options = options,
                            .significant_bits = significant_bits});
}

HISTOCL_INLINE axis custom(std::size_t bins, unary_function bin_of, axis_options options) {
  return detail::make_axis(
      {.kind = axis_kind::custom, .bins = bins, .options = options, .function = std::move(bin_of)});
}

HISTOCL_INLINE axis category(std::vector<number> values, axis_options options) {
  const detail::ieee_defaults exactly;
  if (options.outside == outside::clamp)
    detail::refuse_axis("category", "its bins have no order, so it can't clamp");
  for (const number& each : values) {
    const double nearest = each.to_double();
    if (!std::isfinite(nearest) || nearest != std::floor(nearest))
      detail::refuse_axis("category", "each value must be an integer, not ", each);
  }
  std::vector<number> ascending = values;
  std::ranges::sort(ascending);
  if (const auto twice = std::ranges::adjacent_find(ascending); twice != ascending.end())
    detail::refuse_axis("category", *twice, " is listed twice");
  detail::axis_state state{axis_kind::category, values.size(), options};
  state.categories = std::make_shared<const std::vector<number>>(std::move(values));
  return detail::make_axis(std::move(state));
}

}  // namespace histocl
