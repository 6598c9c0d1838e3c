// What a pass moves for each item, and where it goes.
// The cargo IS_PLAIN if it is the output's entry already, and then the last pass is like any other.
// Otherwise it is the item's number. The rest of the key goes to an array, or where KEYS_RIDE, into
// the cargo's bits from ITEM_BITS up.
// Needs: cargo_t, rest_t, WRITES_KEYS; the output's offset_t and entry_t.

#define FILL_PARAMETERS                                                                 \
  PASS_PARAMETERS, __global const cargo_t *cargo_in, ulong cargo_in_offset,             \
      __global cargo_t *cargo_out, ulong cargo_out_offset, __global rest_t *keys_out,   \
      ulong keys_out_offset, __global entry_t *entries, ulong entries_offset,           \
      __global offset_t *positions, ulong positions_offset, __global place_t *kept_out, \
      ulong kept_out_offset, __global offset_t *offsets, ulong offsets_offset, uint offsets_size

#define FILL_OUTPUTS                                                               \
  {                                                                                \
    !IS_PLAIN &&entries, cargo_out + cargo_out_offset, keys_out + keys_out_offset, \
        entries + entries_offset, positions + positions_offset                     \
  }

typedef struct {
  bool is_last;
  __global cargo_t* cargo;
  __global rest_t* keys;
  __global entry_t* entries;
  __global offset_t* positions;
} outputs_t;

// The first chunk's places are where the digits start, which are the offsets so far.
#define WRITE_OFFSETS(bound)                                                      \
  if (IS_FIRST_PASS && get_group_id(0) == 0) {                                    \
    if (kept_out && get_local_id(0) == 0) kept_out[kept_out_offset] = ITEMS_KEPT; \
    const uint count = OFFSETS_ARE_GOOD((bound)->status) ? offsets_size : 0;      \
    for (uint k = get_local_id(0); k < count; k += WORK_GROUP_SIZE)               \
      offsets[offsets_offset + k] = TABLE_ENTRY(min(k, pass.digits), 0);          \
  }

INLINE cargo_t first_cargo(const bound_t* bound, place_t item) {
#if IS_PLAIN && HAS_PAYLOAD
  const union {
    entry_t entry;
    cargo_t bits;
  } payload = {payload_entry(bound, item)};
  return payload.bits;
#else
  return item;
#endif
}

INLINE void put_item(const bound_t* bound, const outputs_t* outputs, place_t place, uint key,
                     cargo_t cargo) {
#if KEYS_RIDE
  cargo &= ~0ul >> (64 - ITEM_BITS);
  if (!outputs->is_last) cargo |= (ulong)(key / RADIX) << ITEM_BITS;
#endif
  if (!outputs->is_last) {
    outputs->cargo[place] = cargo;
    if (WRITES_KEYS) outputs->keys[place] = key / RADIX;
    return;
  }
#if HAS_PAYLOAD
  outputs->entries[place] = payload_entry(bound, cargo);
#else
  outputs->entries[place] = cargo;
#endif
  if (WRITES_POSITIONS) outputs->positions[cargo] = place;
}
