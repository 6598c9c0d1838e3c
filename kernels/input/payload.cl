// A value for each item that is read by item number, where it is needed, and not with the item.
// Needs: payload_load(), entry_t, PAYLOAD_IS_HALF.

#define payload_of(bound, item) payload_load(bound, item, 0, 0)

INLINE void copy_payload(const bound_t* bound, ulong item, __global entry_t* entries, ulong place) {
#if PAYLOAD_IS_HALF
  vstore_half(payload_of(bound, item), place, (__global half*)entries);
#else
  entries[place] = payload_of(bound, item);
#endif
}
