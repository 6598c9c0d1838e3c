// A value for each item that is read by item number, where it is needed, and not with the item.
// Needs: payload_load(), entry_t, PAYLOAD_IS_HALF.

#define payload_of(bound, item) payload_load(bound, item, 0, 0)

// As it is stored.
INLINE entry_t payload_entry(const bound_t* bound, ulong item) {
#if PAYLOAD_IS_HALF
  return histocl_half_of_float(payload_of(bound, item));
#else
  return payload_of(bound, item);
#endif
}
