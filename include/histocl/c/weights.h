// What a histogram keeps of the weights in each bin.

#ifndef HISTOCL_C_WEIGHTS_H
#define HISTOCL_C_WEIGHTS_H

#include <histocl/c/status.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

typedef histocl_enum histocl_statistic;
enum {
  HISTOCL_SUM = 1,
  HISTOCL_SUM_OF_SQUARES = 2,
  HISTOCL_MEAN = 4,
  /// That of the population. It brings the mean with it.
  HISTOCL_VARIANCE = 8,
  HISTOCL_MINIMUM = 16,
  HISTOCL_MAXIMUM = 32
};

/// How floating weights are added up. Integer weights add exactly.
typedef histocl_enum histocl_accumulation;
enum {
  /// The most precise that costs no time.
  HISTOCL_ACCUMULATE_AUTOMATIC = 0,
  HISTOCL_ACCUMULATE_FLOAT32 = 1,
  /// Two floats: about 44 bits, on any device.
  HISTOCL_ACCUMULATE_COMPENSATED = 2,
  HISTOCL_ACCUMULATE_FLOAT64 = 3,
  /// The true value, rounded once, and so the same on every device and in any order.
  HISTOCL_ACCUMULATE_EXACT = 4,
  /// Each weight is rounded to a whole number of steps, and is then an int32 weight.
  HISTOCL_ACCUMULATE_FIXED_POINT = 5
};

/// How one column is rounded in fixed point. It never grows.
typedef struct histocl_fixed_step {
  /// From 2^-100 to 2^100, and 1 for a column of integers.
  double size;
  /// A weight that would round to 0, and is not 0, counts as one step with its sign.
  histocl_bool keeps_nonzero;
} histocl_fixed_step;

typedef struct histocl_weight_options {
  size_t struct_size;
  /// Any of them, combined with `|`; by default the sum.
  histocl_statistic statistics;
  histocl_accumulation accumulation;
  /// For floating sums, means and variances: float32, or by default float64.
  histocl_type output_type;
  /// For fixed point: one for each column, or one for all.
  size_t step_count;
  const histocl_fixed_step* steps;
} histocl_weight_options;

/// The type that one statistic's output must have, for such weights and options.
histocl_status histocl_statistic_type(histocl_statistic statistic, histocl_type weight_type,
                                      const histocl_weight_options* options, histocl_type* type);

/// The uint32 words in which one bin keeps its exact sums of such weights, before rounding.
histocl_status histocl_unrounded_words(histocl_type weight_type,
                                       const histocl_weight_options* options, size_t* words);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
