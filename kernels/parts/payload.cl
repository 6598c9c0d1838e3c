// A value for each item that is read by item number, where it is needed, and not with the item.
// There are bound->payload_histocl_size of them, which the generated payload_load() reads.

#include "parts/items.cl"

// parameter HAS_PAYLOAD
// parameter entry_t  How an output holds a payload or, if there is none, an item's number.

#if HAS_PAYLOAD
// parameter PAYLOAD_IS_HALF
#define payload_of(bound, item) payload_load(bound, item, 0, 0)

// As it is stored.
INLINE entry_t payload_entry(const bound_t* bound, ulong item) {
#if PAYLOAD_IS_HALF
  return histocl_half_of_float(payload_of(bound, item));
#else
  return payload_of(bound, item);
#endif
}
#else
#define payload_entry(bound, item) (item)
#endif
