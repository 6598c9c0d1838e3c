// Counts whole strips of samples on one axis, a core's commonest work. Finding slots is vector work
// and counting is memory work, so each strip is counted in steps between those that find the next.

#include "parts/strip_slots.cl"

// parameter HOT_SPARES  The counters after the spare.
// parameter HAS_LOW_BYTES  Many counters stay nearer in the cache as bytes. Those follow the row,
//                          which has only what has overflowed them until add_low_bytes().

#define LANES 8
#define LOW_BYTES(counts) ((__global uchar*)((counts) + COPIES * ROW))

// Counters that are equal wait for each other's increments. If many of a strip's are, this counts
// those at once, and spreads them over spares. Returns how many; `hot` is the counter to look for.
INLINE uint take_hot_counter(uint* counters, uint hot, uint spare, __global uint* counts) {
  uint found = 0;
  VECTORISE
  for (uint j = 0; j < STRIP; ++j) {
    found += counters[j] == hot;
    counters[j] = counters[j] == hot ? spare + 1 + j % HOT_SPARES : counters[j];
  }
  counts[hot] += found;
  return found;
}

INLINE void count_lanes(__global uint* counts, const uint* counters) {
  UNROLL
  for (size_t k = 0; k < LANES; ++k) {
    if (!HAS_LOW_BYTES) {
      ++counts[k % COPIES * ROW + counters[k]];
    } else if (++LOW_BYTES(counts)[counters[k]] == 0) {
      counts[counters[k]] += 256;
    }
  }
}

INLINE void clear_low_bytes(__global uint* counts, uint counters) {
  for (size_t k = 0; HAS_LOW_BYTES && k <= counters + HOT_SPARES; ++k) LOW_BYTES(counts)[k] = 0;
}

INLINE void add_low_bytes(__global uint* counts, uint counters) {
  VECTORISE
  for (size_t k = 0; HAS_LOW_BYTES && k < counters; ++k) counts[k] += LOW_BYTES(counts)[k];
}

// Counts `previous`, if there is one, while it finds the strip's counters.
INLINE void find_and_count(INPUT_PARAMETERS, strip_t strip, uint spare, uint* counters,
                           __global uint* counts, bool has_previous, const uint* previous) {
  uint8 highest = 0;
  prefetch_strip(bound, strip);
  UNROLL
  for (size_t j = 0; j < STRIP; j += LANES) {
    uint slots[LANES];
    VECTORISE_EIGHT
    for (uint k = 0; k < LANES; ++k)
      slots[k] = OF(x0, axis_quick_slot)(bound, ITEM_OF_STRIP(strip, j + k).x0);
    const uint8 found =
        (uint8)(slots[0], slots[1], slots[2], slots[3], slots[4], slots[5], slots[6], slots[7]);
    highest = found > highest ? found : highest;
    *(uint8*)(counters + j) = found < spare ? found : spare;
    if (has_previous) count_lanes(counts, previous + j);
  }
  const ulong4 unsure = as_ulong4(highest == UNSURE_SLOT);
  if ((unsure.x | unsure.y | unsure.z | unsure.w) != 0)
    OF(x0, axis_settle_slots)(INPUT(bound), strip, spare, counters);
}

// Moves `strip` on past the last whole one before `end`.
INLINE void count_whole_strips(INPUT_PARAMETERS, strip_t* strip, ulong end, uint spare,
                               __global uint* counts) {
  uint8 memory[2][STRIP / LANES];
  uint *counters = (uint*)memory[0], *previous = (uint*)memory[1];
  bool has_previous = false;
  uint hot = 0, found = 0;
  for (; strip->first + STRIP <= end; strip->first += STRIP) {
    has_previous ? find_and_count(INPUT(bound), *strip, spare, counters, counts, true, previous)
                 : find_and_count(INPUT(bound), *strip, spare, counters, counts, false, previous);
    const bool stays_hot = found >= STRIP / 4;
    if (!stays_hot) hot = counters[0];
    found = stays_hot || hot == counters[STRIP - 1] ? take_hot_counter(counters, hot, spare, counts)
                                                    : 0;
    has_previous = found < STRIP;
    uint* const next = previous;
    previous = counters;
    counters = next;
  }
  for (uint j = 0; has_previous && j < STRIP; j += LANES) count_lanes(counts, previous + j);
}
