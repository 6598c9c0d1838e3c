// What the groupings share that cut their items into pieces and put each item straight in its
// place: their arguments, their start and their outputs. They take fewer than 2^31 items.

#include "parts/clear.cl"
#include "parts/item_keys.cl"
#include "parts/offsets_check.cl"
#include "parts/payload.cl"
#include "parts/records.cl"

// parameter offset_t
// parameter WRITES_BINS
// parameter WRITES_POSITIONS
// parameter WRITES_POSITION_BINS

// As piece_layout in detail/tuning/piece_settings.hpp, which describes it.
typedef struct {
  uint bins, buckets, bucket_bins, windows, window_bins, cells, least_piece;
} layout_t;

// What one launch does, as in detail/stages/pieces.hpp.
#define COUNTS 1
#define PLACES 2
#define WRITES_ROWS 4
#define RESETS_STATUS 8

typedef struct {
  __global offset_t *offsets, *positions;
  __global entry_t* entries;
  __global int *bins, *position_bins;
} outputs_t;

#define ARRAY(type, name) __global type *name, ulong name##_offset
#define PLACE_PARAMETERS                                                                     \
  BOUND_PARAMETERS, VERDICT_PARAMETERS, layout_t layout, uint steps, ulong call,             \
      ARRAY(ulong, marks), ARRAY(uint, table), ARRAY(uint, spare), ARRAY(offset_t, offsets), \
      ARRAY(offset_t, positions), ARRAY(entry_t, entries), ARRAY(int, bins),                 \
      ARRAY(int, position_bins)
#define OUTPUTS                                                                       \
  {                                                                                   \
    offsets + offsets_offset, positions + positions_offset, entries + entries_offset, \
        bins + bins_offset, position_bins + position_bins_offset                      \
  }

// Returns whether the segments' offsets are good. The status can be reset here if no work-item but
// the first reports to it.
INLINE bool start_launch(const bound_t* bound, VERDICT_PARAMETERS, uint steps,
                         __local uint* faults) {
  if (steps & RESETS_STATUS && bound->status && get_global_id(0) == 0) {
    atomic_xchg(bound->status, 0);
  }
  return group_finds_offsets_good(bound, verdicts, verdicts_offset, faults);
}

// Once for each item.
INLINE void put_key(const outputs_t* outputs, uint item, uint key) {
  if (WRITES_BINS) outputs->bins[item] = key == NO_SLOT ? -1 : key;
  if (WRITES_POSITIONS && key == NO_SLOT) outputs->positions[item] = ~(offset_t)0;
}

// Once for each item that is kept.
INLINE void put_item(const bound_t* bound, const outputs_t* outputs, uint item, uint key,
                     uint place) {
  outputs->entries[place] = payload_entry(bound, item);
  if (WRITES_POSITIONS) outputs->positions[item] = place;
  if (WRITES_POSITION_BINS) outputs->position_bins[place] = key;
  move_records(bound, item, place);
}
