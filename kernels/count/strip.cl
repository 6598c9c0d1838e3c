// Finds the slots of a strip of samples for a core. The first loop has no branch, so compilers turn
// it into vector instructions; the few samples that it is unsure of get a second look.
// Needs: load_sample(), axis_quick_slot(), axis_slot().

// Short enough for a core to load the next strip while it counts this one.
#define STRIP 64

// Dropped samples get the slot `spare`, which is above every other.
INLINE void find_slots(const bound_t* bound, ulong first, uint length, uint spare, uint* slots) {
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
