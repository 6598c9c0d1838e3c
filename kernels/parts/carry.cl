// Everything before some item, combined. A user's operator has no known identity, so an inclusive
// scan starts with an empty carry.

#include "parts/clear.cl"
#include "parts/items.cl"

// parameter IS_EXCLUSIVE  It starts from bound->scan_initial.
// parameter HAS_MARKS  It has segments or a mask.

#if HAS_MARKS
#include "parts/scan_marks.cl"
#else
// parameter scan_t  The generated combine() joins two.
typedef scan_t output_t;
INLINE scan_t term_at(INPUT_PARAMETERS, ulong i) { return load_sample(bound, i); }
#define put_result(bound, output, i, result) (output)[i] = (result)
#endif

typedef struct {
  scan_t value;
  bool is_empty;
} carry_t;

INLINE carry_t initial_carry(const bound_t* bound) {
  carry_t carry = {.is_empty = !IS_EXCLUSIVE || HAS_MARKS};
#if IS_EXCLUSIVE && !HAS_MARKS
  carry.value = bound->scan_initial;
#endif
  return carry;
}

INLINE carry_t carry_on(const bound_t* bound, carry_t carry, scan_t next) {
  const carry_t result = {carry.is_empty ? next : combine(bound, carry.value, next), false};
  return result;
}

// The chunks' totals come as an array of the output's type.
#define TOTALS ((__global scan_t*)(totals + totals_offset))

// `reset` is a status to zero.
#define REDUCE_PARAMETERS                                                                 \
  BOUND_PARAMETERS, __global output_t *totals, ulong totals_offset, __global uint *reset, \
      ulong reset_offset

// The chunk whose total this group finds. Nothing needs the total of the last items, so the chunk
// is whole granules or else empty.
INLINE chunk_t chunk_to_reduce(const bound_t* bound, uint granule) {
  const ulong items = item_count(bound);
  chunk_t chunk = chunk_of_group(items, get_num_groups(0) + 1, granule);
  if (chunk.end == items) chunk.end = chunk.begin;
  return chunk;
}
