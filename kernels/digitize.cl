// Writes each sample's slot, or -1, item by item and channel by channel.

#define IS_PER_CORE 0

#include "parts/axes.cl"  // item_slot()
#include "parts/clear.cl"
#include "parts/tile_loop.cl"  // tally_own_part(), which brings each item to tally_item()

struct tally {
  __global int* bins;
};

INLINE void tally_item(tally_t* tally, const bound_t* bound, item_t item, ulong i) {
  UNROLL
  for (uint channel = 0; channel < CHANNELS; ++channel) {
    tally->bins[i * ALL_CHANNELS + channel] = max((int)item_slot(bound, item, channel), -1);
  }
}

__kernel WORK_GROUP void digitize(BOUND_PARAMETERS, __global int* bins, ulong bins_offset) {
  const bound_t bound = BOUND_VALUES;
#if IS_TABLE
  // Neighbouring work-items take neighbouring channels.
  const uint me = get_global_id(0), lanes = min((uint)ALL_CHANNELS, (uint)get_global_size(0));
  const uint workers = get_global_size(0) / lanes;
  if (me / lanes >= workers) return;
  for (uint channel = me % lanes; channel < ALL_CHANNELS; channel += lanes) {
    const bound_t selected = select_channel(&bound, channel);
    tally_t tally = {bins + bins_offset + channel};
    tally_items(&tally, INPUT(&selected), 0, item_count(&bound), me / lanes, workers);
  }
#else
  tally_t tally = {bins + bins_offset};
  tally_own_part(&tally, INPUT(&bound));
#endif
}
