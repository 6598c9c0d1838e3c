// The slot of a sample on an axis with edges. Keys decide what is inside, axis_candidates() narrows
// the bin down, and where it leaves a choice the thresholds settle it.

// parameter axis_key_t
// parameter axis_key  The function of parts/keys.cl from a sample to its key,
// parameter axis_value  and the one back.
// parameter AXIS_HAS_NAN
// parameter AXIS_HAS_TABLE  bound->axis_thresholds says where the first keys of the bins are.
// parameter AXIS_IS_EVEN
// parameter AXIS_GUESSES_BY_VALUE  Otherwise by key.
// parameter AXIS_SAMPLES_ARE_COMPUTED
#if AXIS_HAS_NAN
// parameter axis_is_nan  Of a key.
#endif

#if AXIS_HAS_TABLE
// A number that never falls as the sample rises, for keys from axis_lowest to axis_highest.
// The host runs the same arithmetic (detail/axis/guess.hpp), so it must not be fused or reordered.
// Should a compiler fuse all the same, adding 0 rounds a computed sample's last multiplication.
#if AXIS_GUESSES_BY_VALUE
#define AXIS_POSITION(x, key) \
  (((AXIS_SAMPLES_ARE_COMPUTED ? x + 0 : x) - bound->axis_origin) * bound->axis_scale)
#else
#define AXIS_POSITION(x, key) \
  ((float)(int)((key - bound->axis_lowest) >> bound->axis_shift) * bound->axis_scale)
#endif
#endif

#if !AXIS_HAS_TABLE
// Integers with a bin each: no guess and no table.
INLINE candidates_t axis_candidates(const bound_t* bound, axis_sample_t x, axis_key_t key) {
  // On a closed axis the last two keys share a bin.
  const int bin =
      min((uint)(key - bound->axis_first_key) + bound->axis_first_bin, bound->axis_last_bin);
  const candidates_t bins = {bin, bin, false};
  return bins;
}
#elif AXIS_IS_EVEN
// Equal bins. The guess is the bin in fixed point, and the host has measured how far off it can
// be, so the two candidates differ only for a sample that is very near an edge.
INLINE candidates_t axis_candidates(const bound_t* bound, axis_sample_t x, axis_key_t key) {
  // Unsigned, as outside the axis the guess is arbitrary and adding to it might overflow.
  const uint guess = (int)AXIS_POSITION(x, key), low = guess + bound->axis_low_bias;
  const int fraction = (1 << bound->axis_fraction_bits) - 1;
  const int bin = (int)low >> bound->axis_fraction_bits, last_bin = bound->axis_last_bin;
  const candidates_t bins = {
      AXIS_HAS_NAN || bin < last_bin ? bin : last_bin,
      (int)(guess + bound->axis_high_bias) >> bound->axis_fraction_bits,
      (int)(low & fraction) > fraction - (bound->axis_high_bias - bound->axis_low_bias)};
  return bins;
}
#else
// Listed edges. The guess names a cell of a fine grid, which holds the bin at the cell's start and
// that bin's last key, so one load settles a cell with one edge. The sign marks a cell with more.
// The cell is the top bits of a float, which are a rough logarithm of it. So a small offset makes
// cells that widen as logarithmic bins do, and a large one makes them equal.
#define AXIS_CELL_WORDS (sizeof(axis_key_t) / 4)

INLINE candidates_t axis_candidates(const bound_t* bound, axis_sample_t x, axis_key_t key) {
  const axis_key_t nearest = min(max(key, bound->axis_lowest), bound->axis_highest);
#if AXIS_GUESSES_BY_VALUE && KEEPS_DENORMALS
  x = fmin(fmax(x, axis_value(bound->axis_lowest)), axis_value(bound->axis_highest));
#elif AXIS_GUESSES_BY_VALUE
  x = axis_value(nearest);
#endif
  const uint guess =
      as_uint((float)AXIS_POSITION(x, nearest) + bound->axis_offset) >> bound->axis_cell_shift;
  __global const ulong* const cell =
      bound->axes_words + (bound->axis_grid + (ulong)guess * AXIS_CELL_WORDS);
  const ulong word = cell[0];
  const axis_key_t last_key = AXIS_CELL_WORDS == 1 ? word >> 32 : cell[1];
  const candidates_t bins = {((int)word & INT_MAX) + (key > last_key),
                             (int)cell[AXIS_CELL_WORDS] & INT_MAX, (int)word < 0};
  return bins;
}
#endif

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

// It means nothing unless the sample `is_inside`. Under `wrap` it runs on through the periods.
INLINE int axis_bin_inside(const bound_t* bound, axis_sample_t x, axis_key_t key, bool is_inside) {
  candidates_t bins = axis_candidates(bound, x, key);
#if AXIS_HAS_TABLE
  // Outside, the guess may have overflowed, and then nothing may branch on it.
  if (is_inside && bins.is_in_doubt) {
    bins.low = max(bins.low, (int)bound->axis_first_bin);
    // Asked again, so that whatever the highest costs is spent here alone.
    bins.high = min(axis_candidates(bound, x, key).high, (int)bound->axis_last_bin);
    __global const axis_key_t* const thresholds =
        (__global const axis_key_t*)(bound->axes_words + bound->axis_thresholds);
    // Quantiles of data with a common value repeat that edge, and those samples pass them all.
    if (!AXIS_IS_EVEN && bins.high - bins.low > 16 && key >= thresholds[bins.high])
      return bins.high;
    // MOVE_TO_LAST() without its first test, which seldom fails.
    do {
      const int middle = ((uint)bins.low + bins.high + 1) >> 1;
      const bool is_reached = key >= thresholds[middle];
      bins.low = is_reached ? middle : bins.low;
      bins.high = is_reached ? bins.high : middle - 1;
    } while (bins.low < bins.high);
  }
#endif
  return bins.low;
}

INLINE uint axis_slot(const bound_t* bound, axis_sample_t x) {
  const axis_key_t key = axis_reduced_key(bound, x);
  const bool is_inside = axis_holds_sample(bound, x, key);
  const int bin = axis_bin_inside(bound, x, key, is_inside);
  return is_inside ? axis_inside_slot(bound, bin) : axis_slot_beyond(bound, key);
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
