// Counts the digits of a work-group's chunk, for fill/work_group.cl.
// Needs: grouped_slot(), tally_items(); RADIX counters of local memory, and a spare for dropped
// samples.

#define TILE (WORK_GROUP_SIZE * ITEMS_PER_WORK_ITEM)

struct tally {
  __local uint* counters;
  uint shift;
  span_t span;
};

INLINE void tally_item(tally_t* tally, const bound_t* bound, item_t item, ulong i) {
  const uint slot = grouped_slot(bound, tally->span, item, i);
  atomic_inc(tally->counters + (slot == NO_SLOT ? RADIX : digit_of(slot, tally->shift)));
}

__kernel WORK_GROUP void count_digits(COUNT_DIGITS_PARAMETERS) {
  __local uint counters[RADIX + 1];
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = CHUNK_OF_PASS(&bound, TILE);
  const uint me = get_local_id(0);

  for (uint digit = me; digit <= RADIX; digit += WORK_GROUP_SIZE) counters[digit] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  tally_t tally = {counters, shift, segments_in(&bound, chunk)};
  tally_items(&tally, INPUT(&bound), chunk.begin, chunk.end, me, WORK_GROUP_SIZE);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint digit = me; digit < digits; digit += WORK_GROUP_SIZE) {
    table[table_offset + table_entry(digit)] = counters[digit];
  }
  close_table(table + table_offset, digits);
}
