// A scan in two launches, with a contiguous chunk on each core: its total, then its scan.

#include "parts/carry.cl"
#include "parts/strips.cl"

__kernel WORK_GROUP void reduce_chunks(REDUCE_PARAMETERS) {
  const bound_t bound = BOUND_VALUES;
  if (reset && get_global_id(0) == 0) reset[reset_offset] = 0;
  const chunk_t chunk = chunk_to_reduce(&bound, STRIP);
  scan_t total = chunk.begin < chunk.end ? load_sample(&bound, chunk.begin) : 0;
  VECTORISE
  for (ulong i = chunk.begin + 1; i < chunk.end; ++i) {
    total = combine(&bound, total, load_sample(&bound, i));
  }
  totals[totals_offset + get_group_id(0)] = total;
}

INLINE carry_t scan_strip(const bound_t* bound, strip_t strip, carry_t carry,
                          __global scan_t* output) {
  prefetch_strip(bound, strip);
  PREFETCH_AHEAD(output + strip.first, sizeof(scan_t), true)
  for (size_t j = 0; j < strip.length; ++j) {
    const carry_t next = carry_on(bound, carry, load_sample(bound, strip.first + j));
    output[strip.first + j] = IS_EXCLUSIVE ? carry.value : next.value;
    carry = next;
  }
  return carry;
}

__kernel WORK_GROUP void scan_chunks(BOUND_PARAMETERS, __global const scan_t* totals,
                                     ulong totals_offset, __global scan_t* output,
                                     ulong output_offset) {
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = chunk_of_group(item_count(&bound), get_num_groups(0), STRIP);
  carry_t carry = initial_carry(&bound);
  for (uint earlier = 0; earlier < get_group_id(0); ++earlier) {
    carry = carry_on(&bound, carry, totals[totals_offset + earlier]);
  }
  // Whole strips come first, with a length that the compiler knows.
  strip_t strip = {chunk.begin, 0, STRIP};
  for (; strip.first + STRIP <= chunk.end; strip.first += STRIP) {
    carry = scan_strip(&bound, strip, carry, output + output_offset);
  }
  strip.length = chunk.end - strip.first;
  scan_strip(&bound, strip, carry, output + output_offset);
}
