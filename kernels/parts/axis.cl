// One axis. Its values, such as bound->axis_bins, are those that detail/stages/locator.hpp adds.

// parameter axis_sample_t
// parameter AXIS_FIELD  The item's field that it bins.
// parameter AXIS_HAS_EDGES
// parameter AXIS_HAS_VARIANTS

#if AXIS_HAS_VARIANTS
// A table's axis whose kind or outside rule differs from channel to channel. Each variant is an
// axis of its own.
// parameter AXIS_FOR_EACH_VARIANT(X)  X(its name, its number)
#define AXIS_TRY_SLOT(variant, number) \
  if (bound->axis_variant == number) slot = variant##_axis_slot(bound, x);
#define AXIS_TRY_QUICK_SLOT(variant, number) \
  if (bound->axis_variant == number) slot = variant##_axis_quick_slot(bound, x);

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
#else
// The four outside rules, which turn a bin, or a side of the axis, into a slot.
// parameter AXIS_FLOWS
// parameter AXIS_CLAMPS
// parameter AXIS_WRAPS
// parameter AXIS_TAKES_TOP_BITS
// parameter AXIS_HAS_CATEGORIES
INLINE uint axis_inside_slot(const bound_t* bound, uint bin) {
#if AXIS_WRAPS
  // Bins are numbered on through as many as three periods.
  bin -= bin >= bound->axis_bins ? bound->axis_bins : 0;
  bin -= bin >= bound->axis_bins ? bound->axis_bins : 0;
#endif
  return bin + AXIS_FLOWS;
}

INLINE uint axis_outside_slot(const bound_t* bound, bool is_below, bool is_nan) {
#if AXIS_FLOWS || AXIS_CLAMPS
  const uint side = is_below ? bound->axis_below_slot : bound->axis_above_slot;
  return is_nan ? (AXIS_FLOWS ? bound->axis_bins + 1 : NO_SLOT) : side;
#else
  return NO_SLOT;
#endif
}

#if AXIS_HAS_EDGES
#include "parts/axis_edges.cl"
#else
// With no edges, axis_bin() computes the bin outright. It is negative below the axis, and may be
// NAN_BIN. For a custom axis it is generated.
#if AXIS_TAKES_TOP_BITS
// parameter axis_key_t
INLINE int axis_bin(const bound_t* bound, axis_sample_t x) {
  return (uint)((axis_key_t)x >> bound->axis_shift) & bound->axis_mask;
}
#elif AXIS_HAS_CATEGORIES
// Looks in the table of detail/axis/categories.hpp, which always has a free entry.
// parameter axis_key
INLINE int axis_bin(const bound_t* bound, axis_sample_t x) {
  __global const ulong* const words = bound->axes_words + bound->axis_entries;
  const ulong key = axis_key(x);
  uint entry = key * 0x9e3779b97f4a7c15ul >> (64 - bound->axis_entry_bits);
  while (words[2 * entry + 1] != 0 && words[2 * entry] != key)
    entry = (entry + 1) & ((1u << bound->axis_entry_bits) - 1);
  return words[2 * entry + 1] != 0 ? words[2 * entry + 1] - 1 : bound->axis_other_bin;
}
#endif

INLINE uint axis_slot(const bound_t* bound, axis_sample_t x) {
  const int bin = axis_bin(bound, x);
  return (uint)bin < bound->axis_bins ? axis_inside_slot(bound, bin)
                                      : axis_outside_slot(bound, bin < 0, bin == NAN_BIN);
}

INLINE uint axis_quick_slot(const bound_t* bound, axis_sample_t x) { return axis_slot(bound, x); }
INLINE bool axis_is_below(const bound_t* bound, axis_sample_t x) { return axis_bin(bound, x) < 0; }
#endif
#endif
