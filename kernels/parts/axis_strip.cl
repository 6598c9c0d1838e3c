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
  return axis_holds(bound, lowest) && axis_holds(bound, highest) && doubt == 0;
#else
  return false;
#endif
}

// A hot value may lie on an edge. This gives its slot to all samples that equal the one at `j`, and
// returns whether any other still has the slot `spare`.
INLINE bool axis_settle_equals(INPUT_PARAMETERS, strip_t strip, uint j, uint spare, uint* slots) {
#if AXIS_HAS_EDGES
  const axis_key_t key = axis_key(ITEM_OF_STRIP(strip, j).AXIS_FIELD);
  const uint slot = slots[j];
  uint left = 0;
  VECTORISE
  for (uint k = 0; k < strip.length; ++k) {
    slots[k] = axis_key(ITEM_OF_STRIP(strip, k).AXIS_FIELD) == key ? slot : slots[k];
    left |= slots[k] == spare;
  }
  return left;
#else
  return true;
#endif
}

// Gives each sample that has the slot `spare` a second look.
INLINE void axis_settle_slots(INPUT_PARAMETERS, strip_t strip, uint spare, uint* slots) {
  for (uint j = 0, found = 0; j < strip.length; ++j) {
    if (slots[j] != spare) continue;
    slots[j] = min(axis_slot(bound, ITEM_OF_STRIP(strip, j).AXIS_FIELD), spare);
    if (slots[j] != spare && ++found == 1 &&
        !axis_settle_equals(INPUT(bound), strip, j, spare, slots))
      return;
  }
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
  if (highest == UNSURE_SLOT) axis_settle_slots(INPUT(bound), strip, spare, slots);
}
