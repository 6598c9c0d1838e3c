// Counts the digits in each piece of a work-group's chunk, for fill/work_group.cl.
// Needs: key_of(), tally_items(); MOST_PIECES times RADIX counters of local memory, and as many
// spares for dropped samples.

struct tally {
  __local uint* counters;
  span_t span;
  __global int* bins;
};

INLINE void tally_item(tally_t* tally, const bound_t* bound, item_t item, ulong i) {
  const uint key = key_of(bound, tally->span, item, i);
  if (WRITES_BINS) tally->bins[i] = key == NO_SLOT ? -1 : key;
  atomic_inc(tally->counters + (IS_FIRST_PASS && key == NO_SLOT ? RADIX : digit_of(key)));
}

__kernel WORK_GROUP void count_digits(PASS_PARAMETERS, __global int* bins, ulong bins_offset) {
  __local uint counters[MOST_PIECES * (RADIX + 1)];
  const bound_t bound = BOUND_VALUES;
  const uint me = get_local_id(0), chunk = get_group_id(0);
  const uint first_piece = chunk << pass.chunk_shift, pieces = 1u << pass.chunk_shift;
  const uint workers = WORK_GROUP_SIZE >> pass.chunk_shift;
  const chunk_t mine = piece_of(&pass, ITEMS_OF_PASS(&bound), first_piece + me / workers);

  for (uint k = me; k < pieces * (RADIX + 1); k += WORK_GROUP_SIZE) counters[k] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  tally_t tally = {counters + me / workers * (RADIX + 1), segments_in(&bound, mine),
                   bins + bins_offset};
  tally_items(&tally, INPUT(&bound), mine.begin, mine.end, me % workers, workers);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint digit = me; digit < pass.digits; digit += WORK_GROUP_SIZE) {
    uint total = counters[digit];
    for (uint k = 1; k < min(pieces, pass.pieces - first_piece); ++k) {
      START_IN_CHUNK(digit, first_piece + k) = total;
      total += counters[k * (RADIX + 1) + digit];
    }
    TABLE_ENTRY(digit, chunk) = total;
  }
  if (get_global_id(0) == 0) ITEMS_KEPT = 0;
  REJOIN();
}
