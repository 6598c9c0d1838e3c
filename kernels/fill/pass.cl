// What both shapes of a grouping's pass share.
// The items are cut into pieces, and a few pieces make a chunk. count_digits() writes a table of
// digits * chunks counts, digit by digit, and where each piece starts within its chunk. Once the
// table is scanned, fill() knows the place of each piece's first item of each digit.
// Needs: RADIX; place_t, which holds any item number.

// As fill_pass in stages/fill.hpp.
typedef struct {
  ulong piece_items;
  uint pieces, chunk_shift, chunks, digits;
} pass_t;

#define PASS_PARAMETERS                                                                           \
  BOUND_PARAMETERS, VERDICT_PARAMETERS, pass_t pass, __global place_t *table, ulong table_offset, \
      __global uint *starts, ulong starts_offset

// Bad segment offsets leave no items.
#define ITEMS_OF_PASS(bound) (OFFSETS_ARE_GOOD((bound)->status) ? item_count(bound) : 0)
#define TABLE_ENTRY(digit, chunk) table[table_offset + (digit)*pass.chunks + (chunk)]
#define START_IN_CHUNK(digit, piece) starts[starts_offset + (piece)*RADIX + (digit)]
#define FIRST_PLACE(digit, piece)                    \
  (TABLE_ENTRY(digit, (piece) >> pass.chunk_shift) + \
   ((piece) & ((1u << pass.chunk_shift) - 1) ? START_IN_CHUNK(digit, piece) : 0))

// One entry more than the counts, which the scan turns into the number of items kept.
#define ITEMS_KEPT TABLE_ENTRY(pass.digits, 0)

// A key is what earlier passes have left of a slot. Even NO_SLOT has some digit.
INLINE uint digit_of(uint key) { return RADIX & (RADIX - 1) ? min(key, RADIX - 1u) : key % RADIX; }

// Cores share out the items that there really are, which only the device may know.
INLINE ulong piece_items(const pass_t* pass, ulong items) {
  return IS_PER_CORE ? (items / pass->pieces / 64 + 1) * 64 : pass->piece_items;
}

INLINE chunk_t piece_of(const pass_t* pass, ulong items, uint piece) {
  const ulong length = piece_items(pass, items), begin = min(piece * length, items);
  const chunk_t range = {begin, min(begin + length, items)};
  return range;
}
