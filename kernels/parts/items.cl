// An item is the values that kernels read under one item number: coordinates (x0, x1...), the
// values of conditions (c0...) and weights (w0...). An image's items are numbered row by row.

#include "parts/basics.cl"

// parameter FOR_EACH_FIELD(X)  X(field, type, its generated load function, column, first item)
// parameter FOR_EACH_CONDITION(X)  X(its generated predicate, field)
// parameter HAS_CONDITIONS
// parameter HAS_ROWS  The items are pixels, in rows of bound->items_row_length.
// parameter HAS_SEGMENTS  There are bound->segments_count, of bound->segments_length items each,
// parameter HAS_OFFSETS  or else at bound->segments_offsets.
// parameter IS_TABLE
// parameter ALL_CHANNELS
// The number of items is the generated item_count(bound).

// The channels that an item has fields for.
#define CHANNELS (IS_TABLE ? 1 : ALL_CHANNELS)

#define DECLARE_FIELD(field, type, load, column, first_item) type field;
#define LOAD_FIELD(field, type, load, column, first_item) \
  item.field = load(INPUT(bound), first_item + i, row, column);
#define TEST_CONDITION(holds, field) is_kept &= holds(bound, item.field);

typedef struct {
  FOR_EACH_FIELD(DECLARE_FIELD)
} item_t;

INLINE item_t load_item(INPUT_PARAMETERS, ulong i, ulong row) {
  item_t item;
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
  FOR_EACH_CONDITION(TEST_CONDITION)
  return is_kept;
}

// For kernels whose items are one value each.
#define load_sample(bound, i) load_item(INPUT(bound), i, 0).x0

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
