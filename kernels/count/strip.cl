// Finds the slots of a strip of samples for a core, in loops with no branch, which compilers turn
// into vector instructions. The few samples that those are unsure of get a second look.
// Needs: load_sample(), axis_quick_slot(), axis_slot().

// Short enough for a core to load the next strip while it counts this one.
#define STRIP 64

// Most strips are plain: every sample is inside the axis and sure of its bin. Checking that once
// for the strip takes half the instructions. Returns whether it was so.
INLINE bool find_plain_slots(const bound_t* bound, ulong first, uint* slots) {
#ifdef AXIS_IS_RANGED
  axis_key_t lowest = ~(axis_key_t)0, highest = 0;
  int doubt = 0;
  for (uint j = 0; j < STRIP; ++j) {
    const sample_t x = load_sample(bound, first + j);
    const axis_key_t key = axis_reduced_key(bound, x);
    const candidates_t bins = axis_candidates(bound, x, key);
    lowest = key < lowest ? key : lowest;
    highest = key > highest ? key : highest;
    doubt |= bins.low ^ bins.high;
    slots[j] = axis_inside_slot(bound, bins.low);
  }
  return doubt == 0 && axis_holds(bound, lowest) && axis_holds(bound, highest);
#else
  return false;
#endif
}

// Dropped samples get the slot `spare`, which is above every other. `was_plain` carries over from
// strip to strip, so that data with few plain strips is seldom tried as such.
INLINE void find_slots(const bound_t* bound, ulong first, uint length, uint spare, uint* slots,
                       bool* was_plain) {
  if (length == STRIP && (*was_plain || first / STRIP % 16 == 0)) {
    *was_plain = find_plain_slots(bound, first, slots);
    if (*was_plain) return;
  }

  uint highest = 0;
  for (uint j = 0; j < length; ++j) {
    const uint slot = axis_quick_slot(bound, load_sample(bound, first + j));
    highest = slot > highest ? slot : highest;
    slots[j] = slot < spare ? slot : spare;
  }
  if (highest != UNSURE_SLOT) return;
  for (uint j = 0; j < length; ++j) {
    if (slots[j] == spare) slots[j] = min(axis_slot(bound, load_sample(bound, first + j)), spare);
  }
}
