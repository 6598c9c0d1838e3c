// What only a grouping's first pass has.

#include "parts/fill_pass.cl"
#include "parts/item_keys.cl"

// parameter WRITES_POSITION_BINS

#if WRITES_POSITIONS
// The last pass then overwrites the marks of the items that are kept.
__kernel WORK_GROUP void mark_dropped(BOUND_PARAMETERS, VERDICT_PARAMETERS,
                                      __global offset_t* positions, ulong positions_offset) {
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = chunk_of_group(ITEMS_OF_PASS(&bound), get_num_groups(0), 64);
  for (ulong i = chunk.begin + get_local_id(0); i < chunk.end; i += WORK_GROUP_SIZE) {
    positions[positions_offset + i] = ~(offset_t)0;
  }
}
#endif

#if WRITES_POSITION_BINS
__kernel WORK_GROUP void find_position_bins(BOUND_PARAMETERS, VERDICT_PARAMETERS, uint slots,
                                            __global const offset_t* offsets, ulong offsets_offset,
                                            __global int* bins, ulong bins_offset) {
  const bound_t bound = BOUND_VALUES;
  if (!OFFSETS_ARE_GOOD(bound.status)) return;
  offsets += offsets_offset;
  const chunk_t chunk = chunk_of_group(offsets[slots], get_num_groups(0), 64);
  uint slot = 0;
  for (ulong i = chunk.begin + get_local_id(0); i < chunk.end; i += WORK_GROUP_SIZE) {
    if (offsets[slot + 1] <= i) MOVE_TO_LAST(uint, slot, slots, offsets[middle] <= i)
    bins[bins_offset + i] = slot;
  }
}
#endif
