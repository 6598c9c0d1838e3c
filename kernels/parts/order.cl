// Unsigned keys for sorting, ranking and comparing an item's one value. They order as numbers do,
// both zeros have one key, and every NaN has the highest.

#include "parts/items.cl"

// parameter order_t
// parameter sample_t  As it is loaded,
// parameter stored_t  and as an output holds it.
// parameter key_of_sample  The functions of parts/keys.cl, there
// parameter sample_of_key  and back.
// parameter LEAST_KEY  Is taken off, so that a narrow integer's key is narrow too.
// parameter IS_HALF
// parameter HAS_NAN

#define HIGHEST_KEY (~(order_t)0)
#define is_nan_key(key) (HAS_NAN && (key) == HIGHEST_KEY)

#if HAS_NAN
// parameter is_key_of_nan
INLINE order_t order_key(sample_t x) {
  const order_t key = key_of_sample(x);
  return is_key_of_nan(key) ? HIGHEST_KEY : key + (key == HIGHEST_KEY / 2);
}
#else
INLINE order_t order_key(sample_t x) { return key_of_sample(x) - LEAST_KEY; }
#endif

INLINE sample_t sample_with(order_t key) { return sample_of_key(key + LEAST_KEY); }

INLINE stored_t stored_with(order_t key) {
#if IS_HALF
  return histocl_half_of_float(sample_with(key));
#else
  return sample_with(key);
#endif
}
