// Writes each sample's slot, or -1, for a contiguous chunk on each core.

#include "parts/clear.cl"
#include "parts/strip_slots.cl"  // find_slots()

INLINE void digitize_strip(INPUT_PARAMETERS, strip_t strip, __global int* bins,
                           plain_t* were_plain) {
  UNROLL
  for (uint channel = 0; channel < CHANNELS; ++channel) {
    uint slots[STRIP];
    find_slots(INPUT(bound), strip, channel, NO_SLOT, slots, were_plain);
    VECTORISE
    for (uint j = 0; j < strip.length; ++j) {
      bins[(strip.first + j) * ALL_CHANNELS + channel] = slots[j] == NO_SLOT ? -1 : slots[j];
    }
  }
}

__kernel WORK_GROUP void digitize(BOUND_PARAMETERS, __global int* bins, ulong bins_offset) {
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = chunk_of_group(item_count(&bound), get_num_groups(0), STRIP);
  plain_t were_plain = {true};
  for (ulong first = chunk.begin; first < chunk.end;) {
    const strip_t strip = strip_at(&bound, first, chunk.end);
#if IS_TABLE
    for (uint channel = 0; channel < ALL_CHANNELS; ++channel) {
      const bound_t selected = select_channel(&bound, channel);
      digitize_strip(INPUT(&selected), strip, bins + bins_offset + channel, &were_plain);
    }
#else
    digitize_strip(INPUT(&bound), strip, bins + bins_offset, &were_plain);
#endif
    first += strip.length;
  }
}
