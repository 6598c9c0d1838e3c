// Cells in local or in global memory, as an array for each total and then one of counts.
// Needs: cell_t, and each kind's space_merge_KIND().

#define SPACE_DECLARE_ARRAY(kind, name, of_item) __space kind##_t* name;
#define SPACE_PLACE_ARRAY(kind, name, of_item) \
  cells.name = (__space kind##_t*)next;        \
  next += (size_t)capacity * sizeof(kind##_t) / 8;
#define SPACE_ADVANCE_ARRAY(kind, name, of_item) cells.name += first;
#define SPACE_LOAD_TOTAL(kind, name, of_item) cell.name = cells.name[index];
#define SPACE_STORE_TOTAL(kind, name, of_item) cells.name[index] = cell.name;
#define SPACE_MERGE_TOTAL(kind, name, of_item) \
  space_merge_##kind(cells.name + index, cell.name, cell.count);

typedef struct {
  __space uint* counts;
  FOR_EACH_TOTAL(SPACE_DECLARE_ARRAY)
} space_cells_t;

// An even capacity keeps the arrays aligned.
INLINE space_cells_t space_cells_at(__space ulong* memory, uint capacity) {
  __space ulong* next = memory;
  space_cells_t cells;
  FOR_EACH_TOTAL(SPACE_PLACE_ARRAY)
  cells.counts = (__space uint*)next;
  return cells;
}

INLINE space_cells_t space_cells_from(space_cells_t cells, uint first) {
  FOR_EACH_TOTAL(SPACE_ADVANCE_ARRAY)
  cells.counts += first;
  return cells;
}

// With a count of 0.
INLINE cell_t space_load_totals(space_cells_t cells, uint index) {
  cell_t cell = empty_cell();
  FOR_EACH_TOTAL(SPACE_LOAD_TOTAL)
  return cell;
}

INLINE void space_store_totals(space_cells_t cells, uint index,
                               cell_t cell){FOR_EACH_TOTAL(SPACE_STORE_TOTAL)}

INLINE void space_merge_totals_atomically(space_cells_t cells, uint index,
                                          cell_t cell){FOR_EACH_TOTAL(SPACE_MERGE_TOTAL)}

INLINE cell_t space_load(space_cells_t cells, uint index) {
  cell_t cell = space_load_totals(cells, index);
  cell.count = cells.counts[index];
  return cell;
}

INLINE void space_store(space_cells_t cells, uint index, cell_t cell) {
  space_store_totals(cells, index, cell);
  cells.counts[index] = cell.count;
}

INLINE void space_merge_atomically(space_cells_t cells, uint index, cell_t cell) {
  space_merge_totals_atomically(cells, index, cell);
  if (MERGES_RUNS) {
    atomic_add(cells.counts + index, cell.count);
  } else {
    atomic_inc(cells.counts + index);
  }
}
