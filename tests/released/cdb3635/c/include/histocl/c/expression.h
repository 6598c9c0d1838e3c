// OpenCL C with named values. Its text is compiled into kernels; new values build nothing.

#ifndef HISTOCL_C_EXPRESSION_H
#define HISTOCL_C_EXPRESSION_H

#include <histocl/c/status.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

typedef struct histocl_expression histocl_expression;

/// The code is over `x` for a predicate or a custom axis, over `a` and `b` for a scan, and over the
/// item number `i` for a computed column. Whatever takes an expression copies it as it is then.
histocl_status histocl_expression_create(const char* code, histocl_expression** expression);

/// A predicate for samples equal to `value` as real numbers. Nothing can be added to it.
histocl_status histocl_expression_equals(histocl_number value, histocl_type sample_type,
                                         histocl_expression** expression);

void histocl_expression_release(histocl_expression* expression);

/// Names a copy of the one `type` at `value`, but no float16. Binding a name again replaces it.
histocl_status histocl_expression_bind_value(histocl_expression* expression, const char* name,
                                             histocl_type type, const void* value);

/// Names a packed view, which the code sees as a `__global const` pointer.
histocl_status histocl_expression_bind_view(histocl_expression* expression, const char* name,
                                            histocl_view view);

/// Adds OpenCL C types or functions for the code to use.
histocl_status histocl_expression_define(histocl_expression* expression, const char* source);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
