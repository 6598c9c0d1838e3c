// An item is the values that kernels read under one item number: coordinates (x0, x1...), the
// values of conditions (c0...) and weights (w0...). An image's items are numbered row by row.
// Needs: FOR_EACH_FIELD, FOR_EACH_CONDITION, each source's load function, HAS_ROWS.

#define DECLARE_FIELD(field, type, source, column, first_item) type field;
#define LOAD_FIELD(field, type, source, column, first_item) \
  item.field = source##_load(INPUT(bound), first_item + i, row, column);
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
