// Writes totals out as statistics, on their own or added to those that are there.
// Needs: output_t, OUTPUT_IS_DOUBLE.

INLINE real_t real_of_output(output_t value) {
#if OUTPUT_IS_DOUBLE
  return real_of_double(value);
#else
  return real_of_part(value);
#endif
}

INLINE output_t output_of_real(real_t value) {
#if OUTPUT_IS_DOUBLE
  return double_of_real(value);
#else
  return real_head(real_sum(value, real_of_part(0)));
#endif
}

INLINE void put_real(__global output_t* place, real_t total, bool accumulates) {
  *place = output_of_real(accumulates ? real_sum(real_of_output(*place), total) : total);
}

INLINE void put_wide(__global ulong* place, wide_t total, bool is_signed, bool accumulates,
                     __global uint* status) {
  if (accumulates) total = wide_merged(total, wide_of(*place, is_signed), 0);
  if (total.high != wide_of(total.low, is_signed).high)
    histocl_report_fault(status, HISTOCL_OVERFLOW);
  *place = total.low;
}

// Some weights of one bin. `squares` is the sum of their squared deviations from the mean.
typedef struct {
  real_t count, mean, squares;
} moments_t;

INLINE real_t squared_deviations(spread_t spread, real_t count) {
  const real_t squares = real_sum(spread.squares, -real_quotient(real_square(spread.sum), count));
  return real_head(squares) < 0 ? real_of_part(0) : squares;
}

// The distance between the two means adds to the deviations (Chan, Golub and LeVeque).
INLINE moments_t joined(moments_t a, moments_t b) {
  const real_t count = real_sum(a.count, b.count);
  const real_t distance = real_sum(b.mean, -a.mean);
  const real_t step = real_product(distance, real_quotient(b.count, count));
  const real_t between = real_product(real_product(distance, step), a.count);
  const moments_t both = {
      count, isfinite(real_head(step)) ? real_sum(a.mean, step) : real_sum(a.mean, b.mean),
      real_sum(real_sum(a.squares, b.squares), between)};
  return both;
}
