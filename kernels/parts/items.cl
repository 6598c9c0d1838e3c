// An item is the values that kernels read under one item number: coordinates (x0, x1...), the
// values of conditions (c0...) and weights (w0...). An image's items are numbered row by row.

#include "parts/basics.cl"

// parameter FOR_EACH_FIELD(X)  X(field, type, its generated load function, column, item, row)
// parameter FOR_EACH_CONDITION(X)  X(its generated predicate, field)
// parameter HAS_CONDITIONS
// parameter HAS_ROWS  The items are pixels, in rows of bound->items_row_length.
// parameter HAS_SEGMENTS  There are bound->segments_count, of bound->segments_length items each,
// parameter HAS_OFFSETS  or else at bound->segments_offsets.
// parameter IS_INDEXED  Some fields are read where the generated picked_item() says.
// parameter IS_TILED  The rows are those of an image's tiles, one tile below the other.
// parameter IS_TABLE
// parameter ALL_CHANNELS
// The number of items is the generated item_count(bound).

// The channels that an item has fields for.
#define CHANNELS (IS_TABLE ? 1 : ALL_CHANNELS)

#define DECLARE_FIELD(field, type, load, column, its_item, its_row) type field;
#define LOAD_FIELD(field, type, load, column, its_item, its_row) \
  item.field = load(INPUT(bound), its_item, its_row, column);
#define TEST_CONDITION(holds, field) is_kept &= holds(bound, item.field);

typedef struct {
  FOR_EACH_FIELD(DECLARE_FIELD)
#if IS_TILED
  bool is_in_tile;
#endif
} item_t;

#if IS_TILED
typedef struct {
  ulong item, row;
  bool is_in_tile;
} pixel_t;

// A tile that is cut short on the right is read further left, so its rows are still contiguous.
INLINE pixel_t pixel_of(const bound_t* bound, ulong i, ulong row) {
  const uint width = bound->items_row_length, tile = (uint)row / bound->tiles_height;
  const uint left = tile % bound->tiles_across * width;
  const uint y = tile / bound->tiles_across * bound->tiles_height + (uint)row % bound->tiles_height;
  const ulong x = min(left, bound->tiles_image_width - width) + (i - row * width);
  const ulong image_row = min(y, bound->tiles_image_height - 1);
  const pixel_t pixel = {image_row * bound->tiles_image_width + x, image_row,
                         (x >= left) & (y == image_row)};
  return pixel;
}
#endif

INLINE item_t load_item(INPUT_PARAMETERS, ulong i, ulong row) {
#if IS_INDEXED
  const ulong picked = picked_item(bound, bound->items_first + i);
#endif
  item_t item;
#if IS_TILED
  const pixel_t pixel = pixel_of(bound, i, row);
  item.is_in_tile = pixel.is_in_tile;
#endif
  FOR_EACH_FIELD(LOAD_FIELD)
  return item;
}

// A division, so loops go row by row where they can.
INLINE ulong row_of(const bound_t* bound, ulong i) {
#if HAS_ROWS
  return i / bound->items_row_length;
#else
  return 0;
#endif
}

// Where the row ends, or `end` if that comes first.
INLINE ulong end_of_row(const bound_t* bound, ulong row, ulong end) {
#if HAS_ROWS
  return min((row + 1) * bound->items_row_length, end);
#else
  return end;
#endif
}

INLINE bool meets_conditions(const bound_t* bound, item_t item) {
  bool is_kept = true;
#if IS_TILED
  is_kept = item.is_in_tile;
#endif
  FOR_EACH_CONDITION(TEST_CONDITION)
  return is_kept;
}

// For kernels that don't go row by row, and for those whose items are one value each.
#define item_at(bound, i) load_item(INPUT(bound), i, row_of(bound, i))
#define load_sample(bound, i) item_at(bound, i).x0

// Until check_offsets() has passed them, offsets may be anything; a negative one arrives as huge.
INLINE ulong segment_start(const bound_t* bound, uint segment) {
#if HAS_OFFSETS
  return bound->segments_offsets[segment];
#elif HAS_SEGMENTS
  return min(segment * bound->segments_length, item_count(bound));
#else
  return segment == 0 ? 0 : item_count(bound);
#endif
}

INLINE uint segment_count(const bound_t* bound) {
#if HAS_SEGMENTS
  return bound->segments_count;
#else
  return 1;
#endif
}

// The items of the segments from `first` to `end - 1`.
INLINE chunk_t items_in_segments(const bound_t* bound, uint first, uint end) {
  const chunk_t items = {segment_start(bound, first), segment_start(bound, end)};
  return items;
}

// The segment of item `i`, which is one from `first` to `end - 1`.
INLINE uint segment_of(const bound_t* bound, ulong i, uint first, uint end) {
#if HAS_OFFSETS
  MOVE_TO_LAST(uint, first, end - 1, segment_start(bound, middle) <= i)
  return first;
#elif HAS_SEGMENTS
  return i / bound->segments_length;
#else
  return 0;
#endif
}

#if IS_TABLE
// A table has too many channels for each to have code of its own. A work-item instead keeps a copy
// of the bound values that stands for one channel, and reads it as if there were no others.
// parameter FOR_EACH_TABLE_COLUMN(X)  X(member of bound_t, its row in bound->table_columns)
#define SELECT_COLUMN(member, number) \
  selected.member = bound->table_columns[number * ALL_CHANNELS + channel];

INLINE bound_t with_columns_of(const bound_t* bound, uint channel) {
  bound_t selected = *bound;
  selected.channel = channel;
  FOR_EACH_TABLE_COLUMN(SELECT_COLUMN)
  return selected;
}
#endif
