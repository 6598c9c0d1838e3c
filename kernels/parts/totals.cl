// The kinds of total that a cell may hold. Each has KIND_t, of which zero bytes stand for no items,
// and KIND_merged(), whose last argument counts the items of its second.

#include "parts/reals.cl"

INLINE real_t real_merged(real_t a, real_t b, uint count) { return real_sum(a, b); }
INLINE real_t real_square(real_t value) { return real_product(value, value); }

// Integer sums. That of fewer than 2^32 weights of up to 32 bits is narrow. Any other is wide, so
// that one that leaves 64 bits is noticed at the end. A vast one adds the squares of wide numbers.
typedef ulong narrow_t;
typedef struct {
  ulong low, high;
} wide_t;
typedef struct {
  wide_t low, high;
} vast_t;

INLINE wide_t wide_of(ulong value, bool is_signed) {
  const wide_t wide = {value, is_signed ? (long)value >> 63 : 0};
  return wide;
}

INLINE narrow_t narrow_merged(narrow_t a, narrow_t b, uint count) { return a + b; }

INLINE wide_t wide_merged(wide_t a, wide_t b, uint count) {
  const wide_t sum = {a.low + b.low, a.high + b.high + (a.low + b.low < a.low)};
  return sum;
}

INLINE vast_t vast_merged(vast_t a, vast_t b, uint count) {
  const wide_t low = wide_merged(a.low, b.low, 0);
  const bool carries = (low.high < a.low.high) | ((low.high == a.low.high) & (low.low < a.low.low));
  const vast_t sum = {low, wide_merged(wide_merged(a.high, b.high, 0), wide_of(carries, false), 0)};
  return sum;
}

// The square of `magnitude << shift`, for a shift below 64.
INLINE vast_t vast_square(ulong magnitude, bool is_below_32_bits, uint shift) {
  const ulong low = magnitude * magnitude,
              high = is_below_32_bits ? 0 : mul_hi(magnitude, magnitude);
  const uint up = 2 * shift % 64, down = 63 - up;
  const ulong first = low << up, second = high << up | low >> 1 >> down, third = high >> 1 >> down;
  const bool is_low = shift < 32;
  const vast_t square = {{is_low ? first : 0, is_low ? second : first},
                         {is_low ? third : second, is_low ? 0 : third}};
  return square;
}

INLINE real_t real_of_wide(wide_t value) {
  const real_t high = real_of_long(value.high + (value.low >> 63));
  return real_sum(real_product(high, real_of_part(0x1p64f)), real_of_long(value.low));
}

// The greatest rank, which stands for a minimum or a maximum.
typedef uint rank32_t;
typedef ulong rank64_t;
INLINE rank32_t rank32_merged(rank32_t a, rank32_t b, uint count) { return max(a, b); }
INLINE rank64_t rank64_merged(rank64_t a, rank64_t b, uint count) { return max(a, b); }

// For a variance: the sums of the deviations from a pivot and of their squares. The pivot is one of
// the values, so a large mean can't cancel a small variance away. It is never +0.
typedef struct {
  real_t pivot, sum, squares;
} spread_t;

INLINE spread_t spread_of(real_t value) {
  const real_t pivot = real_of_part(real_head(value) == 0 ? -0.f : real_head(value));
  const real_t deviation = real_sum(value, -pivot);
  const spread_t spread = {pivot, deviation, real_square(deviation)};
  return spread;
}

INLINE spread_t spread_about(spread_t spread, uint count, real_t pivot) {
  const real_t shift = real_sum(spread.pivot, -pivot);
  const real_t sum = real_sum(spread.sum, real_product(shift, real_of_long(count)));
  const spread_t moved = {pivot, sum,
                          real_sum(spread.squares, real_product(shift, real_sum(spread.sum, sum)))};
  return moved;
}

INLINE spread_t spread_merged(spread_t a, spread_t b, uint count) {
  if (count == 0) return a;
  if (AS_REAL_BITS(real_head(a.pivot)) == 0) return b;
  b = spread_about(b, count, a.pivot);
  const spread_t spread = {a.pivot, real_sum(a.sum, b.sum), real_sum(a.squares, b.squares)};
  return spread;
}

// Writes totals out as statistics, on their own or added to those that are there.
// parameter output_t
// parameter OUTPUT_IS_DOUBLE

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
