// A scan in two launches, with a contiguous chunk on each core: its total, then its scan.

#include "parts/carry.cl"
#include "parts/strips.cl"

// parameter SCANS_INTEGERS  It is a sum, and scan_t is unsigned.

__kernel WORK_GROUP void reduce_chunks(REDUCE_PARAMETERS) {
  const bound_t bound = BOUND_VALUES;
  if (reset && get_global_id(0) == 0) reset[reset_offset] = 0;
  chunk_t chunk = chunk_to_reduce(&bound, STRIP);
#if HAS_MARKS
  // Only its last segment adds to its total.
  for (ulong i = chunk.end; i > chunk.begin; --i) {
    if (bound.scan_marks[i - 1] & BEGINS) chunk.begin = i - 1;
  }
#endif
  scan_t total =
      chunk.begin < chunk.end ? term_at(INPUT(&bound), chunk.begin) : initial_carry(&bound).value;
  VECTORISE
  for (ulong i = chunk.begin + 1; i < chunk.end; ++i) {
    total = combine(&bound, total, term_at(INPUT(&bound), i));
  }
  TOTALS[get_group_id(0)] = total;
}

INLINE carry_t scan_strip(INPUT_PARAMETERS, strip_t strip, carry_t carry,
                          __global output_t* output) {
  prefetch_strip(bound, strip);
  PREFETCH_AHEAD(output + strip.first, sizeof(output_t), true)
  for (size_t j = 0; j < strip.length; ++j) {
    const carry_t next = carry_on(bound, carry, term_at(INPUT(bound), strip.first + j));
    put_result(bound, output, strip.first + j, IS_EXCLUSIVE ? carry.value : next.value);
    carry = next;
  }
  return carry;
}

#if SCANS_INTEGERS
// parameter scan16_t

// Their sum is the same in any order, so sixteen are scanned at once.
INLINE carry_t scan_whole_strip(INPUT_PARAMETERS, strip_t strip, carry_t carry,
                                __global scan_t* output) {
  prefetch_strip(bound, strip);
  PREFETCH_AHEAD(output + strip.first, sizeof(scan_t), true)
  const scan16_t lanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
#define FROM_LANE(first) -((lanes + (scan_t)(16 - first)) >> 4)
  scan_t values[STRIP], sum = carry_on(bound, carry, 0).value;
  VECTORISE
  for (size_t j = 0; j < STRIP; ++j) values[j] = load_sample(bound, strip.first + j);
  for (size_t j = 0; j < STRIP; j += 16) {
    const scan16_t own = vload16(0, values + j);
    scan16_t sums = own + (own.s00123456789abcde & FROM_LANE(1));
    sums += sums.s000123456789abcd & FROM_LANE(2);
    sums += sums.s00000123456789ab & FROM_LANE(4);
    sums += sums.s0000000001234567 & FROM_LANE(8);
    vstore16((IS_EXCLUSIVE ? sums - own : sums) + sum, 0, output + strip.first + j);
    sum += sums.sf;
  }
  return carry_on(bound, (carry_t){0}, sum);
}
#else
#define scan_whole_strip scan_strip
#endif

__kernel WORK_GROUP void scan_chunks(BOUND_PARAMETERS, __global output_t* totals,
                                     ulong totals_offset, __global output_t* output,
                                     ulong output_offset) {
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = chunk_of_group(item_count(&bound), get_num_groups(0), STRIP);
  carry_t carry = initial_carry(&bound);
  for (uint earlier = 0; earlier < get_group_id(0); ++earlier) {
    carry = carry_on(&bound, carry, TOTALS[earlier]);
  }
  // Whole strips come first, with a length that the compiler knows.
  strip_t strip = {chunk.begin, 0, STRIP};
  for (; strip.first + STRIP <= chunk.end; strip.first += STRIP) {
    carry = scan_whole_strip(INPUT(&bound), strip, carry, output + output_offset);
  }
  strip.length = chunk.end - strip.first;
  scan_strip(INPUT(&bound), strip, carry, output + output_offset);
}
