// From an item to its slot. Each coordinate has an axis, which gives axis_slot(), and
// axis_quick_slot(), which has no loop and may be unsure.

#include "parts/items.cl"

// parameter FOR_EACH_AXIS(X)  X(field, its channel)
// parameter FIRST_SLOT(channel)  Where a channel starts among a segment's bound->axes_slots.

#define UNSURE_SLOT 0xffffffffu

// The lowest bin that a sample may be in and, if that is in doubt, the highest.
typedef struct {
  int low, high;
  bool is_in_doubt;
} candidates_t;

#include "parts/axis.cl"  // for each axis

#if IS_TABLE
// Gives a table's work-item the axes of one channel, from that channel's row of words.
// parameter AXIS_ROW_WORDS
// parameter FOR_EACH_AXIS_VALUE(X)  X(member of bound_t, type, word)
// parameter FOR_EACH_AXIS_ARRAY(X)  The same, where the word says where in bound->axes_words it is.
#define SELECT_VALUE(member, type, word) selected.member = *(__global const type*)(row + word);
#define SELECT_ARRAY(member, type, word) \
  selected.member = (__global const type*)(bound->axes_words + row[word]);

INLINE bound_t select_channel(const bound_t* bound, uint channel) {
  __global const ulong* const row = bound->axes_words + (ulong)channel * AXIS_ROW_WORDS;
  bound_t selected = with_columns_of(bound, channel);
  FOR_EACH_AXIS_VALUE(SELECT_VALUE)
  FOR_EACH_AXIS_ARRAY(SELECT_ARRAY)
  return selected;
}

// A row starts with its channel's first slot.
INLINE uint channel_holding(const bound_t* bound, uint slot) {
  uint first = 0;
  MOVE_TO_LAST(uint, first, ALL_CHANNELS - 1,
               *(__global const uint*)(bound->axes_words + (ulong)middle * AXIS_ROW_WORDS) <= slot)
  return first;
}
#endif

// An item's slot in one channel's histogram, row-major over that channel's axes.
#define ADD_AXIS(field, its_channel)                           \
  if (channel == its_channel) {                                \
    const uint part = OF(field, axis_slot)(bound, item.field); \
    is_kept &= part != NO_SLOT;                                \
    slot = slot * bound->OF(field, axis_extent) + part;        \
  }

INLINE uint item_slot(const bound_t* bound, item_t item, uint channel) {
  bool is_kept = meets_conditions(bound, item);
  uint slot = 0;
  FOR_EACH_AXIS(ADD_AXIS)
  return is_kept ? slot : NO_SLOT;
}
