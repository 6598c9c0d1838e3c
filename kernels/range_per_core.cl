// Finds the bounds of a contiguous chunk on each core.

#define IS_PER_CORE 1

#include "parts/bounds.cl"

INLINE void widen(__global ulong* keys, INPUT_PARAMETERS, ulong begin, ulong end) {
  tally_t tally = no_bounds();
  tally_items(&tally, INPUT(bound), begin, end, 0, 1);
  for (uint k = 0; k < COORDINATES; ++k) {
    vstore2(both_bounds(vload2(k, keys), bounds_in(&tally, k)), k, keys);
  }
}

__kernel WORK_GROUP void find_range(RANGE_PARAMETERS) {
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = chunk_of_group(item_count(&bound), get_num_groups(0), 64);
  __global ulong* const keys = parts + parts_offset + 2 * get_group_id(0) * ALL_COORDINATES;
  for (uint k = 0; k < ALL_COORDINATES; ++k) vstore2((ulong2)(ULONG_MAX, 0), k, keys);
#if IS_TABLE
  // A few rows stay in the cache while their channels take turns.
  for (ulong begin = chunk.begin; begin < chunk.end; begin += 256) {
    for (uint channel = 0; channel < ALL_CHANNELS; ++channel) {
      const bound_t selected = with_columns_of(&bound, channel);
      widen(keys + 2 * channel * COORDINATES, INPUT(&selected), begin, min(begin + 256, chunk.end));
    }
  }
#else
  widen(keys, INPUT(&bound), chunk.begin, chunk.end);
#endif
}
