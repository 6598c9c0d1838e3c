// An item's slot in one channel's histogram, row-major over that channel's axes.
// Needs: FOR_EACH_AXIS, meets_conditions().

#define ADD_AXIS(axis, field, its_channel)            \
  if (channel == its_channel) {                       \
    const uint part = axis##_slot(bound, item.field); \
    is_kept &= part != NO_SLOT;                       \
    slot = slot * bound->axis##_extent + part;        \
  }

INLINE uint item_slot(const bound_t* bound, item_t item, uint channel) {
  bool is_kept = meets_conditions(bound, item);
  uint slot = 0;
  FOR_EACH_AXIS(ADD_AXIS)
  return is_kept ? slot : NO_SLOT;
}
