#include "handles.hpp"

namespace {

hc::axis_options to_axis_options(const histocl_axis_options* options) {
  const histocl_axis_options given = read_options(options);
  return {to_bool(given.closed, "closed"), to_outside(given.outside)};
}

std::vector<hc::number> to_numbers(std::span<const histocl_number> values, std::string_view name) {
  std::vector<hc::number> numbers;
  for (const histocl_number& each : values) numbers.push_back(to_number(each, name));
  return numbers;
}

std::size_t edge_count_of(const hc::axis& axis) {
  return hc::detail::traits_of(axis.kind()).has_edges ? axis.bins() + 1 : 0;
}

}  // namespace

histocl_status histocl_axis_regular(size_t bins, histocl_number lo, histocl_number hi,
                                    const histocl_axis_options* options, histocl_axis** axis) {
  return create(axis, [&] {
    return hc::regular(bins, to_number(lo, "lo"), to_number(hi, "hi"), to_axis_options(options));
  });
}

histocl_status histocl_axis_integer(histocl_number lo, histocl_number hi,
                                    const histocl_axis_options* options, histocl_axis** axis) {
  return create(axis, [&] {
    return hc::integer(to_number(lo, "lo"), to_number(hi, "hi"), to_axis_options(options));
  });
}

histocl_status histocl_axis_variable(size_t edge_count, const double* edges,
                                     const histocl_axis_options* options, histocl_axis** axis) {
  return create(axis, [&] {
    return hc::variable(array_of(edges, edge_count, "edges"), to_axis_options(options));
  });
}

histocl_status histocl_axis_variable_numbers(size_t edge_count, const histocl_number* edges,
                                             const histocl_axis_options* options,
                                             histocl_axis** axis) {
  return create(axis, [&] {
    return hc::variable(to_numbers(array_of(edges, edge_count, "edges"), "an edge"),
                        to_axis_options(options));
  });
}

histocl_status histocl_axis_logarithmic(size_t bins, double lo, double hi,
                                        const histocl_axis_options* options, histocl_axis** axis) {
  return create(axis, [&] { return hc::logarithmic(bins, lo, hi, to_axis_options(options)); });
}

histocl_status histocl_axis_top_bits(size_t bins, unsigned significant_bits,
                                     const histocl_axis_options* options, histocl_axis** axis) {
  return create(axis, [&] {
    const auto bits = significant_bits == 0 ? std::nullopt : std::optional(significant_bits);
    return hc::top_bits(bins, bits, to_axis_options(options));
  });
}

histocl_status histocl_axis_custom(size_t bins, const histocl_expression* bin_of,
                                   const histocl_axis_options* options, histocl_axis** axis) {
  return create(axis, [&] {
    return hc::custom(bins, to_function(bin_of, "bin_of"), to_axis_options(options));
  });
}

histocl_status histocl_axis_category(size_t count, const histocl_number* values,
                                     const histocl_axis_options* options, histocl_axis** axis) {
  return create(axis, [&] {
    return hc::category(to_numbers(array_of(values, count, "values"), "a value"),
                        to_axis_options(options));
  });
}

void histocl_axis_release(histocl_axis* axis) { delete axis; }

histocl_status histocl_axis_describe(const histocl_axis* axis, histocl_axis_info* info) {
  return guarded([&] {
    const hc::axis& value = value_of(axis, "axis");
    write_info(info, {.struct_size = 0,
                      .bins = value.bins(),
                      .extent = value.extent(),
                      .edge_count = edge_count_of(value)});
  });
}

histocl_status histocl_axis_edges(const histocl_axis* axis, histocl_type sample_type,
                                  size_t capacity, histocl_number* edges) {
  return guarded([&] {
    const hc::axis& value = value_of(axis, "axis");
    const std::span target = room_for(edge_count_of(value), edges, capacity, "edges");
    std::ranges::transform(value.edges(to_type(sample_type, "sample_type")), target.begin(),
                           from_number);
  });
}
