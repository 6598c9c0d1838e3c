// Finds the bounds of a stripe of the input in each group.

#define IS_PER_CORE 0

#include "parts/bounds.cl"

// parameter LANES  The channels that one group takes of a table.

__kernel WORK_GROUP void find_range(RANGE_PARAMETERS) {
  __local ulong2 found[WORK_GROUP_SIZE];
  const bound_t bound = BOUND_VALUES;
  const uint me = get_local_id(0);
  tally_t tally = no_bounds();
#if IS_TABLE
  const uint bands = (ALL_CHANNELS + LANES - 1) / LANES, workers = WORK_GROUP_SIZE / LANES;
  const uint part = get_group_id(0) / bands, channel = get_group_id(0) % bands * LANES + me % LANES;
  if (channel < ALL_CHANNELS) {
    const bound_t selected = with_columns_of(&bound, channel);
    tally_items(&tally, INPUT(&selected), 0, item_count(&bound), part * workers + me / LANES,
                get_num_groups(0) / bands * workers);
  }
#else
  const uint part = get_group_id(0), channel = 0;
  tally_own_part(&tally, INPUT(&bound));
#endif

  for (uint coordinate = 0; coordinate < COORDINATES; ++coordinate) {
    found[me] = bounds_in(&tally, coordinate);
    for (uint distance = WORK_GROUP_SIZE / 2; distance >= LANES; distance /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      if (me < distance) found[me] = both_bounds(found[me], found[me + distance]);
    }
    if (me < LANES && channel < ALL_CHANNELS) {
      vstore2(found[me], part * ALL_COORDINATES + channel * COORDINATES + coordinate,
              parts + parts_offset);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
