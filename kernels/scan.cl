// A scan in two launches: the total of each chunk, then each chunk from the totals before it.
// Tiles pass through local memory, so that loads and stores are coalesced while each work-item
// combines consecutive items.

// parameter SCANS_INTEGERS

#include "parts/carry.cl"
#include "parts/group_scan.cl"

// parameter ITEMS_PER_WORK_ITEM
// parameter IS_SUM

#define TILE (WORK_GROUP_SIZE * ITEMS_PER_WORK_ITEM)

// Leaves the inclusive scan of the tile at `first` in `tile`. Past `length` it repeats the last
// item, which changes no result that is used.
INLINE void scan_tile(const bound_t* bound, ulong first, uint length, carry_t carry,
                      __local scan_t* tile, __local scan_t* space) {
  const uint me = get_local_id(0);
  scan_t values[ITEMS_PER_WORK_ITEM];
  UNROLL
  for (uint j = 0; j < ITEMS_PER_WORK_ITEM; ++j) {
    values[j] = term_at(INPUT(bound), first + min(j * WORK_GROUP_SIZE + me, length - 1));
  }
  // In place, the repeated item is about to be overwritten by another work-item.
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  UNROLL
  for (uint j = 0; j < ITEMS_PER_WORK_ITEM; ++j) tile[j * WORK_GROUP_SIZE + me] = values[j];
  barrier(CLK_LOCAL_MEM_FENCE);

  __local scan_t* const mine = tile + me * ITEMS_PER_WORK_ITEM;
  values[0] = me == 0 ? carry_on(bound, carry, mine[0]).value : mine[0];
  UNROLL
  for (uint j = 1; j < ITEMS_PER_WORK_ITEM; ++j) values[j] = combine(bound, values[j - 1], mine[j]);

  __local const scan_t* const totals =
      scan_across_work_group(bound, values[ITEMS_PER_WORK_ITEM - 1], space);
  const carry_t before = {totals[me == 0 ? 0 : me - 1], me == 0};
  UNROLL
  for (uint j = 0; j < ITEMS_PER_WORK_ITEM; ++j) mine[j] = carry_on(bound, before, values[j]).value;
  barrier(CLK_LOCAL_MEM_FENCE);
}

__kernel WORK_GROUP void reduce_chunks(REDUCE_PARAMETERS) {
  __local scan_t space[2 * WORK_GROUP_SIZE];
  const bound_t bound = BOUND_VALUES;
  if (reset && get_global_id(0) == 0) reset[reset_offset] = 0;
  const chunk_t chunk = chunk_to_reduce(&bound, TILE);
#if IS_SUM
  // A sum may be taken in any order.
  scan_t sum = 0;
  for (ulong first = chunk.begin + get_local_id(0); first < chunk.end; first += TILE) {
    UNROLL
    for (uint j = 0; j < ITEMS_PER_WORK_ITEM; ++j) {
      sum += term_at(INPUT(&bound), first + j * WORK_GROUP_SIZE);
    }
  }
  const scan_t total = scan_across_work_group(&bound, sum, space)[WORK_GROUP_SIZE - 1];
#else
  __local scan_t tile[TILE];
  carry_t carry = {.is_empty = true};
  for (ulong first = chunk.begin; first < chunk.end; first += TILE) {
    scan_tile(&bound, first, TILE, carry, tile, space);
    carry.value = tile[TILE - 1];
    carry.is_empty = false;
  }
  const scan_t total = carry.value;
#endif
  if (get_local_id(0) == 0) TOTALS[get_group_id(0)] = total;
}

// The initial value and the totals of the chunks before this one, combined in order.
INLINE carry_t carry_into_chunk(const bound_t* bound, __global const scan_t* totals, uint count,
                                __local scan_t* space) {
  const uint share = count / WORK_GROUP_SIZE + 1;
  const uint first = get_local_id(0) * share;
  carry_t mine = {.is_empty = true};
  for (uint i = first; i < min(first + share, count); ++i) mine = carry_on(bound, mine, totals[i]);

  __local const scan_t* const combined = scan_across_work_group(bound, mine.value, space);
  const carry_t initial = initial_carry(bound);
  return count == 0 ? initial : carry_on(bound, initial, combined[(count - 1) / share]);
}

__kernel WORK_GROUP void scan_chunks(BOUND_PARAMETERS, __global output_t* totals,
                                     ulong totals_offset, __global output_t* output,
                                     ulong output_offset) {
  __local scan_t tile[TILE], space[2 * WORK_GROUP_SIZE];
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = chunk_of_group(item_count(&bound), get_num_groups(0), TILE);
  carry_t carry = carry_into_chunk(&bound, TOTALS, get_group_id(0), space);

  for (ulong first = chunk.begin; first < chunk.end; first += TILE) {
    const uint length = min(chunk.end - first, (ulong)TILE);
    scan_tile(&bound, first, length, carry, tile, space);
    UNROLL
    for (uint j = 0; j < ITEMS_PER_WORK_ITEM; ++j) {
      const uint place = j * WORK_GROUP_SIZE + get_local_id(0);
      const scan_t result = !IS_EXCLUSIVE ? tile[place]
                            : place == 0  ? carry.value
                                          : tile[place - 1];
      if (place < length) put_result(&bound, output + output_offset, first + place, result);
    }
    REJOIN();
    carry.value = tile[TILE - 1];
    carry.is_empty = false;
  }
}
