// The slot of a sample on an axis with edges. Keys decide what is inside, axis_candidates() narrows
// the bin down, and where it leaves a choice the thresholds settle it.
// Needs: axis_key(), axis_candidates().

#define AXIS_IS_RANGED

INLINE axis_key_t axis_reduced_key(const bound_t* bound, axis_sample_t x) {
  const axis_key_t key = axis_key(x);
#if AXIS_WRAPS && !AXIS_HAS_NAN
  return bound->axis_period != 0 ? key % bound->axis_period : key;
#else
  return key;
#endif
}

INLINE bool axis_holds(const bound_t* bound, axis_key_t key) {
  return (key >= bound->axis_first_key) & (key <= bound->axis_last_key);
}

// Comparing values saves making the key.
INLINE bool axis_holds_sample(const bound_t* bound, axis_sample_t x, axis_key_t key) {
#if AXIS_HAS_NAN && AXIS_GUESSES_BY_VALUE && KEEPS_DENORMALS
  return (x >= axis_value(bound->axis_first_key)) & (x <= axis_value(bound->axis_last_key));
#else
  return axis_holds(bound, key);
#endif
}

INLINE uint axis_slot_beyond(const bound_t* bound, axis_key_t key) {
#if AXIS_HAS_NAN
  return axis_outside_slot(bound, key < bound->axis_first_key, axis_is_nan(key));
#else
  return axis_outside_slot(bound, key < bound->axis_first_key, false);
#endif
}

INLINE uint axis_slot(const bound_t* bound, axis_sample_t x) {
  const axis_key_t key = axis_reduced_key(bound, x);
  const bool is_inside = axis_holds_sample(bound, x, key);
  candidates_t bins = axis_candidates(bound, x, key);
#if AXIS_HAS_TABLE
  if (is_inside & bins.is_in_doubt) {
    bins.low = max(bins.low, (int)bound->axis_first_bin);
    // Asked again, so that whatever the highest costs is spent here alone.
    bins.high = min(axis_candidates(bound, x, key).high, (int)bound->axis_last_bin);
    while (bins.low < bins.high) {
      const int middle = (bins.low + bins.high + 1) >> 1;
      const bool is_reached = key >= bound->axis_thresholds[middle];
      bins.low = is_reached ? middle : bins.low;
      bins.high = is_reached ? bins.high : middle - 1;
    }
  }
#endif
  return is_inside ? axis_inside_slot(bound, bins.low) : axis_slot_beyond(bound, key);
}

INLINE uint axis_quick_slot(const bound_t* bound, axis_sample_t x) {
  const axis_key_t key = axis_reduced_key(bound, x);
  // axis_holds(), for vector units that have no unsigned comparison.
  const bool is_inside = (key > bound->axis_first_key ? key : bound->axis_first_key) ==
                         (key < bound->axis_last_key ? key : bound->axis_last_key);
  const candidates_t bins = axis_candidates(bound, x, key);
  const uint inside = bins.is_in_doubt ? UNSURE_SLOT : axis_inside_slot(bound, bins.low);
  return is_inside ? inside : axis_slot_beyond(bound, key);
}

INLINE bool axis_is_below(const bound_t* bound, axis_sample_t x) {
  return axis_key(x) < bound->axis_first_key;
}
