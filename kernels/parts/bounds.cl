// The keys of the lowest and the highest finite value of each coordinate. Until there is one, the
// lowest is above the highest.

#include "parts/tile_loop.cl"

// parameter COORDINATES  Those of an item.
// parameter FOR_EACH_COORDINATE(X)  X(field, number, key type, key function, its finite keys' ends)

#define DECLARE_BOUNDS(field, number, key_t, key_of, first, last) \
  key_t lowest_##field, highest_##field;
#define START_BOUNDS(field, number, key_t, key_of, first, last) \
  tally.lowest_##field = ~(key_t)0;                             \
  tally.highest_##field = 0;
#define WIDEN_BOUNDS(field, number, key_t, key_of, first, last)                             \
  {                                                                                         \
    const key_t key = key_of(item.field);                                                   \
    const bool counts = is_kept & (key >= (key_t)first) & (key <= (key_t)last);             \
    const key_t low = counts ? key : ~(key_t)0, high = counts ? key : 0;                    \
    tally->lowest_##field = low < tally->lowest_##field ? low : tally->lowest_##field;      \
    tally->highest_##field = high > tally->highest_##field ? high : tally->highest_##field; \
  }
#define TAKE_BOUNDS(field, number, key_t, key_of, first, last) \
  if (coordinate == number) keys = (ulong2)(tally->lowest_##field, tally->highest_##field);

struct tally {
  FOR_EACH_COORDINATE(DECLARE_BOUNDS)
};

INLINE tally_t no_bounds(void) {
  tally_t tally;
  FOR_EACH_COORDINATE(START_BOUNDS)
  return tally;
}

INLINE void tally_item(tally_t* tally, const bound_t* bound, item_t item, ulong i) {
  const bool is_kept = meets_conditions(bound, item);
  FOR_EACH_COORDINATE(WIDEN_BOUNDS)
}

INLINE ulong2 bounds_in(const tally_t* tally, uint coordinate) {
  ulong2 keys = 0;
  FOR_EACH_COORDINATE(TAKE_BOUNDS)
  return keys;
}

INLINE ulong2 both_bounds(ulong2 a, ulong2 b) { return (ulong2)(min(a.x, b.x), max(a.y, b.y)); }

// Each part of the input has its own bounds, for the host to combine.
#define RANGE_PARAMETERS BOUND_PARAMETERS, __global ulong *parts, ulong parts_offset
#define ALL_COORDINATES (IS_TABLE ? ALL_CHANNELS * COORDINATES : COORDINATES)
