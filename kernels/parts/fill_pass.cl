// What both shapes of a grouping's pass share.
// The items are cut into pieces, and a few pieces make a chunk. count_digits() writes a table of
// digits * chunks counts, digit by digit, and where each piece starts within its chunk. Once the
// table is scanned, fill() knows the place of each piece's first item of each digit.

#include "parts/offsets_check.cl"
#include "parts/payload.cl"
#include "parts/records.cl"

// parameter RADIX  The digits that one pass tells apart.
// parameter IS_FIRST_PASS
// parameter place_t  It holds any item number.
// parameter offset_t  That of the outputs.
// parameter WRITES_BINS
// parameter WRITES_POSITIONS

// As fill_pass in detail/stages/digits.hpp.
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

// What a pass moves for each item, and where it goes.
// The cargo IS_PLAIN if it is the output's entry already, and then the last pass is like any other.
// Otherwise it is the item's number. The rest of the key goes to an array, or where KEYS_RIDE, into
// the cargo's bits from ITEM_BITS up.
// parameter IS_PLAIN
// parameter KEYS_RIDE
// parameter ITEM_BITS
// parameter WRITES_KEYS
// parameter cargo_t
// parameter rest_t  For the rest of a key.

#define FILL_PARAMETERS                                                                 \
  PASS_PARAMETERS, __global const cargo_t *cargo_in, ulong cargo_in_offset,             \
      __global cargo_t *cargo_out, ulong cargo_out_offset, __global rest_t *keys_out,   \
      ulong keys_out_offset, __global entry_t *entries, ulong entries_offset,           \
      __global offset_t *positions, ulong positions_offset, __global place_t *kept_out, \
      ulong kept_out_offset, __global offset_t *offsets, ulong offsets_offset, uint offsets_size

#define FILL_OUTPUTS                                                               \
  {                                                                                \
    !IS_PLAIN &&entries, cargo_out + cargo_out_offset, keys_out + keys_out_offset, \
        entries + entries_offset, positions + positions_offset                     \
  }

typedef struct {
  bool is_last;
  __global cargo_t* cargo;
  __global rest_t* keys;
  __global entry_t* entries;
  __global offset_t* positions;
} outputs_t;

// The first chunk's places are where the digits start, which are the offsets so far.
#define WRITE_OFFSETS(bound)                                                      \
  if (IS_FIRST_PASS && get_group_id(0) == 0) {                                    \
    if (kept_out && get_local_id(0) == 0) kept_out[kept_out_offset] = ITEMS_KEPT; \
    const uint count = OFFSETS_ARE_GOOD((bound)->status) ? offsets_size : 0;      \
    for (uint k = get_local_id(0); k < count; k += WORK_GROUP_SIZE)               \
      offsets[offsets_offset + k] = TABLE_ENTRY(min(k, pass.digits), 0);          \
  }

INLINE cargo_t first_cargo(const bound_t* bound, place_t item) {
#if IS_PLAIN && HAS_PAYLOAD
  const union {
    entry_t entry;
    cargo_t bits;
  } payload = {payload_entry(bound, item)};
  return payload.bits;
#else
  return item;
#endif
}

INLINE void put_item(const bound_t* bound, const outputs_t* outputs, place_t place, uint key,
                     cargo_t cargo) {
#if KEYS_RIDE
  cargo &= ~0ul >> (64 - ITEM_BITS);
  if (!outputs->is_last) cargo |= (ulong)(key / RADIX) << ITEM_BITS;
#endif
  if (!outputs->is_last) {
    outputs->cargo[place] = cargo;
    if (WRITES_KEYS) outputs->keys[place] = key / RADIX;
    return;
  }
  outputs->entries[place] = payload_entry(bound, cargo);
  if (WRITES_POSITIONS) outputs->positions[cargo] = place;
}
