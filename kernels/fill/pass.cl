// What both shapes of a grouping's pass share.
// count_digits() writes a table of digits * chunks counts, digit by digit. Once that is scanned,
// it holds the place of each chunk's first item of each digit, and fill() moves the items there.
// Needs: DIGIT_BITS; WRITES_KEYS where a later pass may follow, which takes the slots as its
// samples; place_t, which holds any item number; the output's offset_t and entry_t.

#define COUNT_DIGITS_PARAMETERS                                                           \
  BOUND_PARAMETERS, VERDICT_PARAMETERS, uint shift, uint digits, __global place_t *table, \
      ulong table_offset

// A pass that is not the last writes item numbers to `items_out`; the last writes the output.
#define FILL_PARAMETERS                                                                       \
  COUNT_DIGITS_PARAMETERS, __global const place_t *items_in, ulong items_in_offset,           \
      __global place_t *items_out, ulong items_out_offset, __global stored_key_t *keys_out,   \
      ulong keys_out_offset, __global place_t *kept_out, ulong kept_out_offset,               \
      __global offset_t *offsets, ulong offsets_offset, uint offsets_size,                    \
      __global entry_t *entries, ulong entries_offset, __global int *bins, ulong bins_offset, \
      __global offset_t *positions, ulong positions_offset, __global int *position_bins,      \
      ulong position_bins_offset

#define FILL_OUTPUTS                                                                           \
  {                                                                                            \
    !IS_PLAIN &&entries, items_out + items_out_offset, entries + entries_offset,               \
        bins + bins_offset, positions + positions_offset, position_bins + position_bins_offset \
  }

// Where the output is item numbers of place_t and no more, it IS_PLAIN, and every pass is alike.
typedef struct {
  bool is_last;
  __global place_t* items;
  __global entry_t* entries;
  __global int* bins;
  __global offset_t* positions;
  __global int* position_bins;
} outputs_t;

INLINE uint digit_of(uint slot, uint shift) {
  return WRITES_KEYS ? slot >> shift & ((1u << DIGIT_BITS) - 1) : slot;
}

// Bad segment offsets leave no items.
#define CHUNK_OF_PASS(bound, granule)                                                          \
  chunk_of_group(OFFSETS_ARE_GOOD((bound)->status) ? item_count(bound) : 0, get_num_groups(0), \
                 granule)

INLINE size_t table_entry(uint digit) { return digit * get_num_groups(0) + get_group_id(0); }

// One entry more than the counts, which the scan turns into the number of items kept.
INLINE void close_table(__global place_t* table, uint digits) {
  if (get_global_id(0) == 0) table[table_entry(digits)] = 0;
}

// The first chunk's places are where the digits start. With only one pass, those are the offsets;
// later passes need the last alone.
#define WRITE_OFFSETS(bound)                                                           \
  if (IS_FIRST_PASS && get_group_id(0) == 0) {                                         \
    if (kept_out && get_local_id(0) == 0)                                              \
      kept_out[kept_out_offset] = table[table_offset + table_entry(digits)];           \
    const uint count = OFFSETS_ARE_GOOD((bound)->status) ? offsets_size : 0;           \
    for (uint k = get_local_id(0); k < count; k += WORK_GROUP_SIZE)                    \
      offsets[offsets_offset + k] = table[table_offset + table_entry(min(k, digits))]; \
  }

INLINE void note_slot(const outputs_t* outputs, place_t item, uint slot) {
  if (IS_FIRST_PASS && WRITES_BINS) outputs->bins[item] = slot == NO_SLOT ? -1 : slot;
  if (IS_FIRST_PASS && WRITES_POSITIONS && slot == NO_SLOT) outputs->positions[item] = ~(offset_t)0;
}

INLINE void put_slot(const outputs_t* outputs, place_t place, uint slot) {
  if (WRITES_POSITION_BINS && outputs->is_last) outputs->position_bins[place] = slot;
}

INLINE void put_item(const bound_t* bound, const outputs_t* outputs, place_t place, place_t item) {
  if (!outputs->is_last) {
    outputs->items[place] = item;
    return;
  }
#if HAS_PAYLOAD
  copy_payload(bound, item, outputs->entries, place);
#else
  outputs->entries[place] = item;
#endif
  if (WRITES_POSITIONS) outputs->positions[item] = place;
}
