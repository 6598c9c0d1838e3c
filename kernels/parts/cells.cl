// A cell is what is known of some items of one bin: their count and, if they have weights, totals.
// Zero bytes are an empty cell.

#include "parts/counts.cl"
#include "parts/items.cl"

// parameter IS_WEIGHTED
// parameter FOR_EACH_TOTAL(X)  X(a kind in parts/totals.cl, name, its value for `item`)
// parameter MERGES_RUNS  A cell that is added may have a count above 1.

#if IS_WEIGHTED
#include "parts/totals.cl"

#include "parts/weight.cl"  // for each weight
#endif

#define DECLARE_TOTAL(kind, name, of_item) kind##_t name;
#define START_TOTAL(kind, name, of_item) cell.name = of_item;
#define MERGE_TOTAL(kind, name, of_item) \
  cell.name = kind##_merged(cell.name, more.name, more.count);

#define SWAP_TOTAL(kind, name, of_item) \
  if (swaps) {                          \
    const kind##_t held = a->name;      \
    a->name = b->name;                  \
    b->name = held;                     \
  }

typedef struct {
  uint count;
  FOR_EACH_TOTAL(DECLARE_TOTAL)
} cell_t;

INLINE cell_t empty_cell(void) {
  const cell_t cell = {0};
  return cell;
}

INLINE cell_t cell_of(item_t item) {
  cell_t cell;
  cell.count = 1;
  FOR_EACH_TOTAL(START_TOTAL)
  return cell;
}

// Member by member, as compilers would move whole cells through memory.
INLINE void swap_if(bool swaps, cell_t* a, cell_t* b) {
  const uint count = swaps ? b->count : a->count;
  b->count = swaps ? a->count : b->count;
  a->count = count;
  FOR_EACH_TOTAL(SWAP_TOTAL)
}

INLINE cell_t merged(cell_t cell, cell_t more) {
  FOR_EACH_TOTAL(MERGE_TOTAL)
  cell.count += more.count;
  return cell;
}

#include "parts/cell_arrays.cl"  // for each space
