// What item_slot() gives, for a whole strip, with `spare` for dropped items. That is above every
// slot.

#include "parts/axes.cl"
#include "parts/strips.cl"

#include "parts/axis_strip.cl"  // for each axis

#define DECLARE_PLAIN(field, its_channel) bool field;
#define ADD_AXIS_SLOTS(field, its_channel)                                             \
  if (channel == its_channel && !is_begun) {                                           \
    OF(field, axis_find_slots)(INPUT(bound), strip, spare, slots, &were_plain->field); \
    is_begun = true;                                                                   \
  } else if (channel == its_channel) {                                                 \
    OF(field, axis_find_slots)(INPUT(bound), strip, spare, parts, &were_plain->field); \
    add_parts(slots, parts, strip.length, bound->OF(field, axis_extent), spare);       \
  }

typedef struct {
  FOR_EACH_AXIS(DECLARE_PLAIN)
} plain_t;

INLINE void add_parts(uint* slots, const uint* parts, uint length, uint extent, uint spare) {
  VECTORISE
  for (uint j = 0; j < length; ++j) {
    slots[j] = ((slots[j] == spare) | (parts[j] == spare)) ? spare : slots[j] * extent + parts[j];
  }
}

INLINE void find_slots(INPUT_PARAMETERS, strip_t strip, uint channel, uint spare, uint* slots,
                       plain_t* were_plain) {
  uint parts[STRIP];
  bool is_begun = false;
  FOR_EACH_AXIS(ADD_AXIS_SLOTS)
  VECTORISE
  for (uint j = 0; HAS_CONDITIONS && j < strip.length; ++j) {
    slots[j] = meets_conditions(bound, ITEM_OF_STRIP(strip, j)) ? slots[j] : spare;
  }
}
