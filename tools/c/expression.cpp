#include "handles.hpp"

histocl_status histocl_expression_create(const char* code, histocl_expression** expression) {
  return create(expression, [&] { return hc::expression(non_null(code, "code")); });
}

histocl_status histocl_expression_equals(histocl_number value, histocl_type sample_type,
                                         histocl_expression** expression) {
  return create(expression, [&] {
    return hc::equals(to_number(value, "value"), to_type(sample_type, "sample_type"));
  });
}

void histocl_expression_release(histocl_expression* expression) { delete expression; }

histocl_status histocl_expression_bind_value(histocl_expression* expression, const char* name,
                                             histocl_type type, const void* value) {
  return guarded([&] {
    hc::visit_type(to_type(type, "type"), [&]<class T>(T copy) {
      if constexpr (std::is_same_v<T, hc::half>) {
        throw hc::argument_error("kernels take no float16 values; bind a float32");
      } else {
        std::memcpy(&copy, non_null(value, "value"), sizeof copy);
        code_of(expression, "expression").bind(non_null(name, "name"), copy);
      }
    });
  });
}

histocl_status histocl_expression_bind_view(histocl_expression* expression, const char* name,
                                            histocl_view view) {
  return guarded([&] {
    code_of(expression, "expression").bind(non_null(name, "name"), to_view(view, "view"));
  });
}

histocl_status histocl_expression_define(histocl_expression* expression, const char* source) {
  return guarded([&] { code_of(expression, "expression").define(non_null(source, "source")); });
}
