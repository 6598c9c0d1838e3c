// Cells in local or in global memory, as an array for each total and then one of counts.

#if IS_WEIGHTED
// Merges each kind of total into local or global memory that other work-items merge into too.
// Only doubles, and extremes of 64 bits, need 64-bit atomics.
INLINE real_bits_t space_exchange_if(__space real_part_t* place, real_bits_t expected,
                                     real_part_t value) {
#if REAL_IS_DOUBLE
  return atom_cmpxchg((__space ulong*)place, expected, as_ulong(value));
#else
  return atomic_cmpxchg((__space uint*)place, expected, as_uint(value));
#endif
}

INLINE void space_merge_real(__space real_t* total, real_t value, uint count) {
#if REAL_IS_PAIR
  // Whoever adds to the first float knows what that lost, and adds it to the second. Before the
  // second grows enough to lose anything that matters, it is moved into the first.
  __space float* const parts = (__space float*)total;
  bool moves_tail;
  do {
    const real_t head = two_sum(space_add_float(parts, value.x), value.x);
    const float lost = head.y + value.y;
    moves_tail = fabs(space_add_float(parts + 1, lost) + lost) > fabs(head.x) * 0x1p-20f;
    if (moves_tail) value = real_of_part(atomic_xchg(parts + 1, 0.f));
  } while (moves_tail && value.x != 0);
#elif REAL_IS_DOUBLE
  space_add_double(total, value);
#else
  space_add_float(total, value);
#endif
}

// Word by word, each passing its carry on. A small negative value seldom gets past the first.
INLINE uint space_add_with_carry(__space ulong* total, ulong value, uint carry) {
  UNROLL
  for (uint k = 0; k < 2; ++k) {
    const uint word = value >> k * 32, amount = word + carry;
    carry = amount < word;
    if (amount != 0)
      carry = atomic_add((__space uint*)total + (k ^ LOW_WORD), amount) + amount < amount;
  }
  return carry;
}

INLINE uint space_add_wide(__space wide_t* total, wide_t value, uint carry) {
  carry = space_add_with_carry(&total->low, value.low, carry);
  return space_add_with_carry(&total->high, value.high, carry);
}

INLINE void space_merge_narrow(__space narrow_t* total, narrow_t value, uint count) {
  space_add_with_carry(total, value, 0);
}

INLINE void space_merge_wide(__space wide_t* total, wide_t value, uint count) {
  space_add_wide(total, value, 0);
}

INLINE void space_merge_vast(__space vast_t* total, vast_t value, uint count) {
  space_add_wide(&total->high, value.high, space_add_wide(&total->low, value.low, 0));
}

INLINE void space_merge_rank32(__space rank32_t* total, rank32_t rank, uint count) {
  atomic_max(total, rank);
}

#if HAS_ATOMICS64
INLINE void space_merge_rank64(__space rank64_t* total, rank64_t rank, uint count) {
  for (ulong old = 0, found; old < rank && (found = atom_cmpxchg(total, old, rank)) != old;) {
    old = found;
  }
}
#endif

// The first to come sets the pivot.
INLINE void space_merge_spread(__space spread_t* total, spread_t spread, uint count) {
  if (count == 0) return;
  const real_bits_t pivot =
      space_exchange_if((__space real_part_t*)&total->pivot, 0, real_head(spread.pivot));
  if (pivot != 0) spread = spread_about(spread, count, real_of_part(AS_REAL_PART(pivot)));
  space_merge_real(&total->sum, spread.sum, count);
  space_merge_real(&total->squares, spread.squares, count);
}
#endif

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
