// An axis maps samples to bins: x is in bin i when edges[i] <= x < edges[i + 1] as real numbers.

#ifndef HISTOCL_C_AXIS_H
#define HISTOCL_C_AXIS_H

#include <histocl/c/expression.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

typedef struct histocl_axis histocl_axis;

/// What becomes of samples outside an axis.
typedef histocl_enum histocl_outside;
enum {
  HISTOCL_DROP = 0,
  /// An extra first bin takes those below, and an extra last bin those above and NaN.
  HISTOCL_FLOW = 1,
  HISTOCL_CLAMP = 2,
  HISTOCL_WRAP = 3
};

typedef struct histocl_axis_options {
  size_t struct_size;
  /// Puts a sample equal to the last edge in the last bin, as NumPy does.
  histocl_bool closed;
  histocl_outside outside;
} histocl_axis_options;

/// `bins` equal bins from `lo` to `hi`.
histocl_status histocl_axis_regular(size_t bins, histocl_number lo, histocl_number hi,
                                    const histocl_axis_options* options, histocl_axis** axis);

/// One bin for each integer from `lo` to `hi - 1`.
histocl_status histocl_axis_integer(histocl_number lo, histocl_number hi,
                                    const histocl_axis_options* options, histocl_axis** axis);

/// The bins between non-decreasing edges, of which the first and the last may be infinite.
histocl_status histocl_axis_variable(size_t edge_count, const double* edges,
                                     const histocl_axis_options* options, histocl_axis** axis);

/// The same, for edges that doubles can't hold.
histocl_status histocl_axis_variable_numbers(size_t edge_count, const histocl_number* edges,
                                             const histocl_axis_options* options,
                                             histocl_axis** axis);

/// Edges that grow by a constant factor.
histocl_status histocl_axis_logarithmic(size_t bins, double lo, double hi,
                                        const histocl_axis_options* options, histocl_axis** axis);

/// Bins an integer by the leading ceil(log2(bins)) of its low `significant_bits`; 0 means all bits.
histocl_status histocl_axis_top_bits(size_t bins, unsigned significant_bits,
                                     const histocl_axis_options* options, histocl_axis** axis);

/// Bins `x` by the result of `bin_of`. Negative is below the axis, `bins` or more above it.
histocl_status histocl_axis_custom(size_t bins, const histocl_expression* bin_of,
                                   const histocl_axis_options* options, histocl_axis** axis);

/// A bin for each of these distinct integers. HISTOCL_FLOW adds one last bin, for all other
/// samples.
histocl_status histocl_axis_category(size_t count, const histocl_number* values,
                                     const histocl_axis_options* options, histocl_axis** axis);

void histocl_axis_release(histocl_axis* axis);

typedef struct histocl_axis_info {
  size_t struct_size;
  size_t bins;
  /// The bins of a result: `bins`, and the extra ones of HISTOCL_FLOW.
  size_t extent;
  /// `bins + 1`, or 0 for top bits, custom and category axes.
  size_t edge_count;
} histocl_axis_info;

histocl_status histocl_axis_describe(const histocl_axis* axis, histocl_axis_info* info);

/// Writes the `edge_count` edges that decide the bins of samples of this type.
histocl_status histocl_axis_edges(const histocl_axis* axis, histocl_type sample_type,
                                  size_t capacity, histocl_number* edges);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
