// A table's axis whose kind or outside rule differs from channel to channel.
// Needs: AXIS_FOR_EACH_VARIANT.

#define AXIS_TRY_SLOT(variant, number) \
  if (bound->axis_variant == number) slot = variant##_slot(bound, x);
#define AXIS_TRY_QUICK_SLOT(variant, number) \
  if (bound->axis_variant == number) slot = variant##_quick_slot(bound, x);

INLINE uint axis_slot(const bound_t* bound, axis_sample_t x) {
  uint slot = NO_SLOT;
  AXIS_FOR_EACH_VARIANT(AXIS_TRY_SLOT)
  return slot;
}

INLINE uint axis_quick_slot(const bound_t* bound, axis_sample_t x) {
  uint slot = NO_SLOT;
  AXIS_FOR_EACH_VARIANT(AXIS_TRY_QUICK_SLOT)
  return slot;
}
