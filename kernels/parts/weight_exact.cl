// One column's exact statistics in one bin: its cell's totals, its strays and any sums from before
// are added up as long numbers, and each statistic is rounded once.

// parameter WEIGHT_COLUMN
// parameter WEIGHT_SUM_WORDS  As in unrounded_layout of weights.hpp.
// parameter WEIGHT_SQUARE_WORDS
// parameter WEIGHT_UNIT
// parameter WEIGHT_FIRST_STRAY_WORD  Among those of a bin.

#define WEIGHT_WORDS (1 + WEIGHT_SUM_WORDS + WEIGHT_SQUARE_WORDS)

#if !WEIGHT_IS_INTEGER
INLINE stray_t weight_stray(weight_value_t w) {
  const uint exponent = weight_exponent(w);
  const uint infinity = WEIGHT_IS_NEGATIVE(w) ? HAS_NEGATIVE_INFINITY : HAS_INFINITY;
  const stray_t stray = {.flags = exponent < WEIGHT_TOP_EXPONENT ? 0
                                  : weight_fraction(w) != 0      ? HAS_NAN
                                                                 : infinity,
                         .digits = sizeof w / 4,
                         .shift = max(exponent, 1u) - 1,
                         .sum_size = WEIGHT_SUM_WORDS,
                         .squares_size = WEIGHT_SQUARE_WORDS,
                         .mantissa = weight_fraction(w) | (exponent > 0 ? WEIGHT_LEADING_BIT : 0),
                         .is_negative = WEIGHT_IS_NEGATIVE(w)};
  return stray;
}
#endif

typedef struct {
  uint flags, sum_size, squares_size;
  int unit;
  // The squares have room to be multiplied by the count.
  uint sum[WEIGHT_SUM_WORDS], squares[WEIGHT_SQUARE_WORDS + 2];
} weight_sums_t;

// With nothing to add to them, the totals of a band stay short, which is quicker.
INLINE void weight_take_totals(weight_sums_t* sums, cell_t cell, __global const uint* bands,
                               bool stays_short) {
  const uint lowest = WEIGHT_IS_INTEGER ? 0 : bands[BAND_OF(WEIGHT_COLUMN)] - 1;
  const uint shift = stays_short ? 0 : lowest;
  sums->flags = 0;
  sums->unit = WEIGHT_UNIT + (int)(lowest - shift);
  sums->sum_size = stays_short ? 4 : WEIGHT_SUM_WORDS;
  sums->squares_size = stays_short ? min(8, WEIGHT_SQUARE_WORDS) : WEIGHT_SQUARE_WORDS;
  for (uint k = 0; k < sums->sum_size; ++k) sums->sum[k] = 0;
  for (uint k = 0; k < sums->squares_size + 2; ++k) sums->squares[k] = 0;
  long_add_wide(sums->sum, sums->sum_size, weight_wide_sum(cell.weight_sum), true, shift);
#if WEIGHT_SQUARE_WORDS > 0
  long_add_wide(sums->squares, sums->squares_size, cell.weight_squares.low, false, 2 * shift);
  long_add_wide(sums->squares, sums->squares_size, cell.weight_squares.high, false,
                2 * shift + 128);
#endif
}

INLINE void weight_add_stored(weight_sums_t* sums, __global const uint* stored) {
  sums->flags |= stored[0] & (HAS_INFINITY | HAS_NEGATIVE_INFINITY | HAS_NAN);
  long_add_stored(sums->sum, WEIGHT_SUM_WORDS, stored + 1);
  long_add_stored(sums->squares, WEIGHT_SQUARE_WORDS, stored + 1 + WEIGHT_SUM_WORDS);
}

INLINE void weight_store(const weight_sums_t* sums, __global uint* stored) {
  stored[0] = UNROUNDED_VERSION | sums->flags;
  for (int k = 0; k < WEIGHT_SUM_WORDS; ++k) stored[1 + k] = sums->sum[k];
  for (int k = 0; k < WEIGHT_SQUARE_WORDS; ++k) stored[1 + WEIGHT_SUM_WORDS + k] = sums->squares[k];
}

// As the bits of outputs, by statistic. It uses the sums up.
INLINE ulong4 weight_round(weight_sums_t* sums, ulong count) {
  if (sums->flags != 0) {
    const ulong sum = sums->flags == HAS_INFINITY            ? OUTPUT_INFINITY
                      : sums->flags == HAS_NEGATIVE_INFINITY ? OUTPUT_INFINITY | OUTPUT_SIGN
                                                             : OUTPUT_NAN;
    return (ulong4)(sum, sums->flags & HAS_NAN ? OUTPUT_NAN : OUTPUT_INFINITY, sum, OUTPUT_NAN);
  }
  ulong4 rounded = (ulong4)(0, 0, OUTPUT_NAN, OUTPUT_NAN);
  if (count == 0) return rounded;
  const ulong sign = long_make_magnitude(sums->sum, sums->sum_size) ? OUTPUT_SIGN : 0;
  const uint size = sums->sum_size, squares_size = sums->squares_size + 2;
  if (WEIGHT_HAS_SUM) rounded.s0 = sign | long_nearest_quotient(sums->sum, size, sums->unit, 1, 1);
  if (WEIGHT_HAS_SUM_OF_SQUARES)
    rounded.s1 = long_nearest_quotient(sums->squares, squares_size, 2 * sums->unit, 1, 1);
  if (WEIGHT_HAS_MEAN)
    rounded.s2 = sign | long_nearest_quotient(sums->sum, size, sums->unit, count, 1);
  if (WEIGHT_HAS_VARIANCE) {
    long_multiply(sums->squares, squares_size, count);
    long_subtract_square(sums->squares, squares_size, sums->sum, size);
    rounded.s3 = long_nearest_quotient(sums->squares, squares_size, 2 * sums->unit, count, count);
  }
  return rounded;
}

// `strays` and `unrounded` are the bin's own, and either may be null. The latter is brought up to
// date.
INLINE ulong4 weight_exact_statistics(cell_t cell, ulong count, __global const uint* bands,
                                      __global const uint* strays, __global uint* unrounded,
                                      bool accumulates) {
  weight_sums_t sums;
  weight_take_totals(&sums, cell, bands, !strays && !unrounded);
  if (!WEIGHT_IS_INTEGER && strays) weight_add_stored(&sums, strays + WEIGHT_FIRST_STRAY_WORD);
  if (unrounded && accumulates) weight_add_stored(&sums, unrounded);
  if (unrounded) weight_store(&sums, unrounded);
  return weight_round(&sums, count);
}
