// Finds where each slot starts among the sorted keys. Unlike a count of so many bins, a search
// takes the same time on any distribution.

__kernel WORK_GROUP void find_offsets(BOUND_PARAMETERS, VERDICT_PARAMETERS, uint slots,
                                      __global offset_t* offsets, ulong offsets_offset) {
  const bound_t bound = BOUND_VALUES;
  if (!OFFSETS_ARE_GOOD(bound.status)) return;
  const place_t keys = item_count(&bound);
  const chunk_t chunk = chunk_of_group(slots + 1ul, get_num_groups(0), WORK_GROUP_SIZE);
  for (uint slot = chunk.begin + get_local_id(0); slot < chunk.end; slot += WORK_GROUP_SIZE) {
    place_t low = 0, high = keys;
    while (low < high) {
      const place_t middle = low + (high - low) / 2;
      const bool is_before = load_sample(&bound, middle) < slot;
      low = is_before ? middle + 1 : low;
      high = is_before ? high : middle;
    }
    offsets[offsets_offset + slot] = low;
  }
}
