// A dataset says what an operation reads: coordinates, and any masks, weights and segments.

#ifndef HISTOCL_C_DATASET_H
#define HISTOCL_C_DATASET_H

#include <histocl/c/columns.h>
#include <histocl/c/weights.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

typedef struct histocl_dataset histocl_dataset;

/// One histogram with one axis.
histocl_status histocl_dataset_from_view(histocl_view samples, histocl_dataset** dataset);

/// One histogram with an axis for each column.
histocl_status histocl_dataset_points(const histocl_columns* coordinates,
                                      histocl_dataset** dataset);

/// A histogram for each column, all in one pass.
histocl_status histocl_dataset_channels(const histocl_columns* samples, histocl_dataset** dataset);

/// Items that reach from `lows` to `highs` on each axis, and are in every bin that they overlap.
histocl_status histocl_dataset_boxes(const histocl_columns* lows, const histocl_columns* highs,
                                     histocl_bool is_half_open, histocl_dataset** dataset);

void histocl_dataset_release(histocl_dataset* dataset);

// These change the dataset, or leave it as it was if they fail. All of them combine.

/// Adds a coordinate: a column for each channel, or one for all.
histocl_status histocl_dataset_against(histocl_dataset* dataset, const histocl_columns* coordinate);

/// Drops the items whose mask is zero: a column for each channel, or one for all.
histocl_status histocl_dataset_mask(histocl_dataset* dataset, const histocl_columns* mask);

/// Keeps the items for whose value the predicate holds: in a column for each channel, or in one for
/// all. NULL `values` are each channel's samples, where there is one axis.
histocl_status histocl_dataset_where(histocl_dataset* dataset, const histocl_columns* values,
                                     const histocl_expression* predicate);

/// A histogram then keeps statistics of each of up to 8 columns in each bin.
histocl_status histocl_dataset_weights(histocl_dataset* dataset, const histocl_columns* weights,
                                       const histocl_weight_options* options);

/// A grouping then lists each item's value of this column in place of its number.
histocl_status histocl_dataset_payload(histocl_dataset* dataset, const histocl_columns* payload);

/// Values of any width, one for each item, which are moved whole and never looked into.
typedef struct histocl_records {
  /// Packed.
  histocl_view values;
  /// The elements of each: 4 floats for a float4, or so many uint8 for a struct.
  size_t width;
} histocl_records;

/// A grouping then also moves each of these into the order of its bins, in the same fill.
histocl_status histocl_dataset_moving(histocl_dataset* dataset, size_t count,
                                      const histocl_records* payloads);

/// Item `k` is then the one that was item `numbers[k]`, with all its columns. What is added
/// afterwards goes by `k`, and that must include any length, segments or payload.
histocl_status histocl_dataset_indexed(histocl_dataset* dataset, histocl_view numbers);

/// The first `length[0]` items, where `length` is one integer on the device.
histocl_status histocl_dataset_length(histocl_dataset* dataset, histocl_view length);

/// A batch: segment `s` is the items from `offsets[s]` to `offsets[s + 1] - 1`.
histocl_status histocl_dataset_segments(histocl_dataset* dataset, histocl_view offsets);

/// A batch of equally long segments.
histocl_status histocl_dataset_rows(histocl_dataset* dataset, size_t rows);

/// A batch with a segment for each tile of an image, row by row.
histocl_status histocl_dataset_tiles(histocl_dataset* dataset, size_t width, size_t height);

/// Promises that each segment's samples ascend, so that a histogram may search for its edges.
histocl_status histocl_dataset_sorted(histocl_dataset* dataset);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
