// What both shapes of a grouping's pass share.
// count_digits() writes a table of digits * chunks counts, digit by digit. Once that is scanned,
// it holds the place of each chunk's first item of each digit, and fill() moves the items there.
// Needs: DIGIT_BITS; WRITES_KEYS where a later pass follows, which takes the slots as its samples.

#define FILL_PARAMETERS                                                                      \
  BOUND_PARAMETERS, uint shift, uint digits, __global const uint *table, ulong table_offset, \
      __global uint *offsets, ulong offsets_offset, __global const uint *items_in,           \
      ulong items_in_offset, __global uint *items_out, ulong items_out_offset,               \
      __global stored_key_t *keys_out, ulong keys_out_offset

INLINE uint digit_of(uint slot, uint shift) {
  return WRITES_KEYS ? slot >> shift & ((1u << DIGIT_BITS) - 1) : slot;
}

INLINE size_t table_entry(uint digit) { return digit * get_num_groups(0) + get_group_id(0); }

// One entry more than the counts, which the scan turns into the number of items kept.
INLINE void close_table(__global uint* table, uint digits) {
  if (get_global_id(0) == 0) table[table_entry(digits)] = 0;
}

// The first chunk's places are where the digits start.
INLINE void write_offsets(__global const uint* table, uint digits, __global uint* offsets) {
  if (!IS_FIRST_PASS || get_group_id(0) != 0) return;
  for (uint digit = get_local_id(0); digit <= digits; digit += WORK_GROUP_SIZE) {
    offsets[digit] = table[table_entry(digit)];
  }
}
