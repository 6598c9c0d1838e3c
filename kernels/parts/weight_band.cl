// One floating column under exact accumulation. A weight is its mantissa times a power of two, so
// weights whose exponents lie in a narrow band are integers in a common unit, which add exactly.
// bound->weight_band has that band's lowest exponent, and how far above it the highest is.

#define WEIGHT_DIGITS (WEIGHT_IS_DOUBLE ? 53 : 24)
// That of the infinities and NaN. Neither it nor 0 is in any band.
#define WEIGHT_TOP_EXPONENT (WEIGHT_IS_DOUBLE ? 2047u : 255u)
#define WEIGHT_LEADING_BIT ((weight_rank_t)1 << (WEIGHT_DIGITS - 1))

INLINE uint weight_exponent(weight_value_t w) {
  return WEIGHT_BITS(w) >> (WEIGHT_DIGITS - 1) & WEIGHT_TOP_EXPONENT;
}

INLINE weight_rank_t weight_fraction(weight_value_t w) {
  return WEIGHT_BITS(w) & (WEIGHT_LEADING_BIT - 1);
}

INLINE uint weight_shift(const bound_t* bound, weight_value_t w) {
  return weight_exponent(w) - bound->weight_band.x;
}

INLINE bool weight_is_stray(const bound_t* bound, weight_value_t w) {
  return (weight_shift(bound, w) > bound->weight_band.y) & !WEIGHT_IS_ZERO(w);
}

INLINE weight_rank_t weight_mantissa_in_band(const bound_t* bound, weight_value_t w) {
  return weight_shift(bound, w) > bound->weight_band.y ? 0
                                                       : weight_fraction(w) | WEIGHT_LEADING_BIT;
}

INLINE wide_t weight_start_sum(const bound_t* bound, weight_value_t w) {
  const long size = weight_mantissa_in_band(bound, w),
             mantissa = WEIGHT_IS_NEGATIVE(w) ? -size : size;
  const uint shift = weight_shift(bound, w) % 64;
  const wide_t term = {(ulong)mantissa << shift, mantissa >> 1 >> (63 - shift)};
  return term;
}

INLINE vast_t weight_start_squares(const bound_t* bound, weight_value_t w) {
  return vast_square(weight_mantissa_in_band(bound, w), !WEIGHT_IS_DOUBLE,
                     weight_shift(bound, w) % 64);
}

#define weight_wide_sum(total) (total)

// The widest band in which no sum of `items` weights can leave 128 bits, around the exponents that
// a probe has met. Weights thin out more slowly towards zero, so that side gets more of the room.
INLINE uint2 weight_band_around(uint lowest, uint highest, ulong items) {
  const int span = min(63 - WEIGHT_DIGITS + (int)clz(items), 63);
  if (lowest > highest) lowest = highest = WEIGHT_TOP_EXPONENT / 2;
  const int above = max(span - (int)(highest - lowest), 3) / 3;
  return (uint2)(clamp((int)highest + above - span, 1, (int)WEIGHT_TOP_EXPONENT - 1 - span), span);
}
