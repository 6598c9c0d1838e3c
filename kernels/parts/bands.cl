// The words that lie before the cells of a weighted pass, which start as zeros. The first is set
// once a stray has been met. Then each column has its band, which parts/weight_band.cl describes.

#include "parts/cells.cl"
#include "parts/shares.cl"

#if IS_WEIGHTED
// parameter STRAY_WORDS  Of each bin, for parts/strays.cl. They follow the cells.
#endif

#define BAND_WORDS 32
#define BAND_OF(column) (1 + 2 * (column))

#define TAKE_BAND(field, column) \
  bound->OF(field, weight_band) = (uint2)(bands[BAND_OF(column)], bands[BAND_OF(column) + 1]);

INLINE void take_bands(bound_t* bound, __global uint* bands) {
#if HAS_STRAYS
  bound->bands = bands;
#if IS_EXACT
  FOR_EACH_FLOATING_WEIGHT(TAKE_BAND)
#endif
#endif
}

INLINE void note_strays(const bound_t* bound, bool has_strays) {
#if HAS_STRAYS
  if (has_strays) atomic_or(bound->bands, 1);
#endif
}
