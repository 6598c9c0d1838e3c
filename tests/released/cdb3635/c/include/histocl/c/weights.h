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
  /// In float64 where the device can, and otherwise compensated.
  HISTOCL_ACCUMULATE_AUTOMATIC = 0,
  HISTOCL_ACCUMULATE_FLOAT32 = 1,
  /// Two floats: about 44 bits, on any device.
  HISTOCL_ACCUMULATE_COMPENSATED = 2,
  HISTOCL_ACCUMULATE_FLOAT64 = 3
};

typedef struct histocl_weight_options {
  size_t struct_size;
  /// Any of them, combined with `|`; by default the sum.
  histocl_statistic statistics;
  histocl_accumulation accumulation;
  /// For floating sums, means and variances: float32, or by default float64.
  histocl_type output_type;
} histocl_weight_options;

/// The type that one statistic's output must have, for such weights and options.
histocl_status histocl_statistic_type(histocl_statistic statistic, histocl_type weight_type,
                                      const histocl_weight_options* options, histocl_type* type);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
