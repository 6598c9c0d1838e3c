// One column's weights as the totals that they start.

// parameter weight_value_t
// parameter weight_rank_t  The type of its keys.
// parameter weight_key  The function of parts/keys.cl from a weight to its key,
// parameter weight_of_key  and the one back.
// parameter WEIGHT_IS_INTEGER
// parameter WEIGHT_IS_SIGNED
// parameter WEIGHT_IS_DOUBLE

#if WEIGHT_IS_INTEGER
INLINE wide_t weight_term(weight_value_t w) { return wide_of(w, WEIGHT_IS_SIGNED); }
INLINE wide_t weight_square(weight_value_t w) { return wide_square(abs(w)); }
INLINE real_t weight_real(weight_value_t w) {
  return sizeof w == 8 && !WEIGHT_IS_SIGNED ? real_of_wide(weight_term(w)) : real_of_long(w);
}
#define weight_is_nan(key) false
#else
// parameter weight_is_nan  Of a key.
INLINE real_t weight_real(weight_value_t w) {
#if WEIGHT_IS_DOUBLE
  return real_of_double(w);
#else
  return real_of_part(w);
#endif
}
INLINE real_t weight_term(weight_value_t w) { return weight_real(w); }
INLINE real_t weight_square(weight_value_t w) { return real_square(weight_real(w)); }
#endif

// The weight that ranks highest is the maximum, or the minimum. A NaN outranks all, as in NumPy.
INLINE weight_rank_t weight_rank(weight_value_t w, bool for_minimum) {
  const weight_rank_t key = weight_key(w);
  return weight_is_nan(key) ? ~(weight_rank_t)0 : for_minimum ? ~key : key;
}
