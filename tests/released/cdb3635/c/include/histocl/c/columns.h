// Columns are one or more values for each item, which kernels read where they lie.

#ifndef HISTOCL_C_COLUMNS_H
#define HISTOCL_C_COLUMNS_H

#include <histocl/c/expression.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

typedef struct histocl_columns histocl_columns;

// Separate columns. Only these can be joined, given a length, carried or scanned.

histocl_status histocl_columns_from_views(size_t count, const histocl_view* views,
                                          histocl_columns** columns);

/// The value of `code` for each item number `i` below `size`, converted to `type`.
histocl_status histocl_columns_computed(const histocl_expression* code, histocl_type type,
                                        size_t size, histocl_columns** columns);

/// `values[indices[i]]`.
histocl_status histocl_columns_indexed(histocl_view values, histocl_view indices,
                                       histocl_columns** columns);

/// The columns of each part in turn.
histocl_status histocl_columns_join(size_t count, histocl_columns* const* parts,
                                    histocl_columns** columns);

/// The first `length[0]` items, where `length` is one integer on the device.
histocl_status histocl_columns_with_length(const histocl_columns* whole, histocl_view length,
                                           histocl_columns** columns);

// Columns that share their memory.

/// `count` values for each item, side by side: points, pixels, or the rows of a table.
histocl_status histocl_columns_interleaved(histocl_view values, size_t count,
                                           histocl_columns** columns);

/// `count` equally long columns, one after another.
histocl_status histocl_columns_planar(histocl_view values, size_t count, histocl_columns** columns);

typedef struct histocl_image_layout {
  size_t struct_size;
  size_t width;
  size_t height;
  /// By default 1.
  size_t channels;
  /// From one row to the next; by default there is no padding.
  size_t row_bytes;
  /// Each channel is an image of its own, and they follow one another.
  histocl_bool is_planar;
  /// From one plane to the next; by default `height` rows.
  size_t plane_bytes;
} histocl_image_layout;

/// The channels of an image that starts at the first element of a packed view.
histocl_status histocl_columns_image(histocl_view values, const histocl_image_layout* layout,
                                     histocl_columns** columns);

/// The channels of an `image2d_t`, in the order red, green, blue, alpha.
histocl_status histocl_columns_image_object(cl_mem image, histocl_columns** columns);

/// A part of an image, in pixels, which are then numbered from 0, row by row.
histocl_status histocl_columns_region(const histocl_columns* image, size_t x, size_t y,
                                      size_t width, size_t height, histocl_columns** columns);

// Columns of either kind.

/// The columns with these numbers, in this order.
histocl_status histocl_columns_select(const histocl_columns* all, size_t count,
                                      const size_t* numbers, histocl_columns** columns);

void histocl_columns_release(histocl_columns* columns);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
