// One column's weights as the totals that they start.

// parameter weight_given_t  As an item holds it,
// parameter weight_value_t  and as it is added. They differ in fixed point.
// parameter weight_rank_t  The type of a value's keys.
// parameter weight_key  The function of parts/keys.cl from a value to its key,
// parameter weight_of_key  and the one back.
// parameter WEIGHT_IS_FIXED
// parameter WEIGHT_IS_INTEGER  The value is.
// parameter WEIGHT_IS_NARROW  So is its sum.
// parameter WEIGHT_IS_SIGNED
// parameter WEIGHT_IS_DOUBLE  The given weight is.

#if WEIGHT_IS_DOUBLE
#define WEIGHT_BITS as_ulong
#else
#define WEIGHT_BITS as_uint
#endif
#define WEIGHT_IS_NEGATIVE(w) (WEIGHT_BITS(w) >> (8 * sizeof w - 1) != 0)
// A device may take a denormal for zero.
#define WEIGHT_IS_ZERO(w) (WEIGHT_BITS(w) << 1 == 0)

#if WEIGHT_IS_FIXED
// Fixed point: a value is a whole number of steps.
INLINE bool weight_is_stray(const bound_t* bound, weight_given_t w) {
  return !(fabs(rint(w * bound->weight_scale)) < 0x1p31f);
}

INLINE int weight_value(const bound_t* bound, weight_given_t w) {
  const bool is_stray = weight_is_stray(bound, w);
  const int steps = (int)(is_stray ? 0 : rint(w * bound->weight_scale));
  const int least = WEIGHT_IS_NEGATIVE(w) ? -bound->weight_least : bound->weight_least;
  return ((steps != 0) | is_stray | WEIGHT_IS_ZERO(w)) ? steps : least;
}
#else
INLINE weight_value_t weight_value(const bound_t* bound, weight_given_t w) { return w; }
#endif

#if WEIGHT_IS_INTEGER
#define weight_is_nan(key) false
#if WEIGHT_IS_NARROW
#define weight_start_sum(bound, w) ((narrow_t)(w))
#define weight_wide_sum(total) wide_of(total, WEIGHT_IS_SIGNED)
#else
#define weight_start_sum(bound, w) wide_of(w, WEIGHT_IS_SIGNED)
#define weight_wide_sum(total) (total)
#endif

#if IS_EXACT
#define weight_start_squares(bound, w) vast_square(abs(w), sizeof(weight_value_t) < 8, 0)
#else
// Any square that passes 64 bits is as good as another.
INLINE wide_t weight_start_squares(const bound_t* bound, weight_value_t w) {
  const ulong magnitude = abs(w);
  const wide_t square = {magnitude * magnitude, magnitude >> 32 != 0};
  return square;
}

INLINE spread_t weight_start_spread(const bound_t* bound, weight_value_t w) {
  const bool may_pass_long = sizeof w == 8 && !WEIGHT_IS_SIGNED;
  return spread_of(may_pass_long ? real_of_wide(wide_of(w, false)) : real_of_long(w));
}
#endif

#else
// parameter weight_is_nan  Of a key.
#if IS_EXACT
#include "parts/weight_band.cl"
#else
INLINE real_t weight_start_sum(const bound_t* bound, weight_value_t w) {
#if WEIGHT_IS_DOUBLE
  return real_of_double(w);
#else
  return real_of_part(w);
#endif
}
#define weight_start_squares(bound, w) real_square(weight_start_sum(bound, w))
#define weight_start_spread(bound, w) spread_of(weight_start_sum(bound, w))
#endif
#endif

// The weight that ranks highest is the maximum, or the minimum. A NaN outranks all, as in NumPy.
INLINE weight_rank_t weight_rank(weight_value_t w, bool for_minimum) {
  const weight_rank_t key = weight_key(w);
  return weight_is_nan(key) ? ~(weight_rank_t)0 : for_minimum ? ~key : key;
}
#define weight_start_minimum(bound, w) weight_rank(w, true)
#define weight_start_maximum(bound, w) weight_rank(w, false)
