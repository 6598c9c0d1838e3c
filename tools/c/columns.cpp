#include "handles.hpp"

histocl_status histocl_columns_from_views(size_t count, const histocl_view* views,
                                          histocl_columns** columns) {
  return create(columns, [&] {
    std::vector<hc::input> inputs;
    for (const histocl_view& each : array_of(views, count, "views")) {
      inputs.emplace_back(to_view(each, concat("views[", inputs.size(), "]")));
    }
    return inputs;
  });
}

histocl_status histocl_columns_computed(const histocl_expression* code, histocl_type type,
                                        size_t size, histocl_columns** columns) {
  return create(columns, [&] {
    return std::vector{hc::input(code_of(code, "code"), to_type(type, "type"), size)};
  });
}

histocl_status histocl_columns_indexed(histocl_view values, histocl_view indices,
                                       histocl_columns** columns) {
  return create(columns, [&] {
    return std::vector{hc::indexed(to_view(values, "values"), to_view(indices, "indices"))};
  });
}

histocl_status histocl_columns_join(size_t count, histocl_columns* const* parts,
                                    histocl_columns** columns) {
  return create(columns, [&] {
    std::vector<hc::input> inputs;
    for (const histocl_columns* part : array_of(parts, count, "parts")) {
      const std::vector<hc::input>& more = inputs_of(part, "a part");
      inputs.insert(inputs.end(), more.begin(), more.end());
    }
    return inputs;
  });
}

histocl_status histocl_columns_with_length(const histocl_columns* whole, histocl_view length,
                                           histocl_columns** columns) {
  return create(columns, [&] {
    std::vector<hc::input> inputs = inputs_of(whole, "whole");
    for (hc::input& each : inputs) each = each.with_length(to_view(length, "length"));
    return inputs;
  });
}

histocl_status histocl_columns_interleaved(histocl_view values, size_t count,
                                           histocl_columns** columns) {
  return create(columns, [&] { return hc::interleaved(to_view(values, "values"), count); });
}

histocl_status histocl_columns_planar(histocl_view values, size_t count,
                                      histocl_columns** columns) {
  return create(columns, [&] { return hc::planar(to_view(values, "values"), count); });
}

histocl_status histocl_columns_image(histocl_view values, const histocl_image_layout* layout,
                                     histocl_columns** columns) {
  return create(columns, [&] {
    const histocl_image_layout given = read_struct(layout, "layout");
    return hc::image(to_view(values, "values"),
                     {.width = given.width,
                      .height = given.height,
                      .channels = std::max<std::size_t>(given.channels, 1),
                      .row_bytes = given.row_bytes,
                      .is_planar = to_bool(given.is_planar, "is_planar"),
                      .plane_bytes = given.plane_bytes});
  });
}

histocl_status histocl_columns_image_object(cl_mem image, histocl_columns** columns) {
  return create(columns, [&] { return hc::image(non_null(image, "image")); });
}

histocl_status histocl_columns_region(const histocl_columns* image, size_t x, size_t y,
                                      size_t width, size_t height, histocl_columns** columns) {
  return create(columns, [&] { return value_of(image, "image").region({x, y, width, height}); });
}

histocl_status histocl_columns_select(const histocl_columns* all, size_t count,
                                      const size_t* numbers, histocl_columns** columns) {
  return create(columns, [&] {
    const std::span chosen = array_of(numbers, count, "numbers");
    // Separate columns go through this too, for its checks of the numbers.
    hc::columns selected = value_of(all, "all").select({chosen.begin(), chosen.end()});
    if (all->separate.empty()) return histocl_columns(std::move(selected));
    std::vector<hc::input> inputs;
    for (const std::size_t number : chosen) inputs.push_back(all->separate[number]);
    return histocl_columns(std::move(inputs));
  });
}

void histocl_columns_release(histocl_columns* columns) { delete columns; }
