// Finds a strip's slots on one axis, in loops with no branch, which compilers turn into vector
// instructions. The few samples that those are unsure of get a second look.

// Most strips are plain: every sample is inside the axis and sure of its bin. Checking that once
// for the strip takes half the instructions. Returns whether it was so.
INLINE bool axis_find_plain_slots(INPUT_PARAMETERS, strip_t strip, uint* slots) {
#if AXIS_HAS_EDGES
  axis_key_t lowest = ~(axis_key_t)0, highest = 0;
  int doubt = 0;
  VECTORISE
  for (uint j = 0; j < STRIP; ++j) {
    const axis_sample_t x = ITEM_OF_STRIP(strip, j).AXIS_FIELD;
    const axis_key_t key = axis_reduced_key(bound, x);
    const candidates_t bins = axis_candidates(bound, x, key);
    lowest = key < lowest ? key : lowest;
    highest = key > highest ? key : highest;
    doubt |= bins.is_in_doubt;
    slots[j] = axis_inside_slot(bound, bins.low);
  }
  return doubt == 0 && axis_holds(bound, lowest) && axis_holds(bound, highest);
#else
  return false;
#endif
}

// Dropped samples get the slot `spare`, which is above every other. `was_plain` carries over from
// strip to strip, so that data with few plain strips is seldom tried as such.
INLINE void axis_find_slots(INPUT_PARAMETERS, strip_t strip, uint spare, uint* slots,
                            bool* was_plain) {
  if (strip.length == STRIP && (*was_plain || strip.first / STRIP % 16 == 0)) {
    *was_plain = axis_find_plain_slots(INPUT(bound), strip, slots);
    if (*was_plain) return;
  }

  uint highest = 0;
  VECTORISE
  for (uint j = 0; j < strip.length; ++j) {
    const uint slot = axis_quick_slot(bound, ITEM_OF_STRIP(strip, j).AXIS_FIELD);
    highest = slot > highest ? slot : highest;
    slots[j] = slot < spare ? slot : spare;
  }
  if (highest != UNSURE_SLOT) return;
  for (uint j = 0; j < strip.length; ++j) {
    if (slots[j] != spare) continue;
    slots[j] = min(axis_slot(bound, ITEM_OF_STRIP(strip, j).AXIS_FIELD), spare);
  }
}
