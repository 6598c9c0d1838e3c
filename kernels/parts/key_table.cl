// A hash table of the distinct keys of each segment, in global memory. A slot holds the number of
// one item that has its key, and the key is read from that item. So claiming a slot is one atomic
// of 32 bits, and nobody ever waits for another work-item to finish writing.

#include "parts/sparse_key.cl"

typedef struct {
  // One more than an item's number, or 0.
  uint item;
  // Until the keys are sorted, their count, and then their place.
  uint value;
} slot_t;

typedef struct {
  uint bits, room;
  __global slot_t* slots;
  // How many keys each segment has, and all of them.
  __global uint *segment_keys, *found;
  // For each key as it is found: its slot, and its number among those of its segment.
  __global uint* finds;
} table_t;

// `words` are all that must be zero at first.
#define TABLE_PARAMETERS                                                                \
  uint bits, uint room, __global uint *words, ulong words_offset, __global uint *finds, \
      ulong finds_offset
#define TABLE_VALUES                                                                    \
  {                                                                                     \
    bits, room, (__global slot_t*)(words + words_offset),                               \
        words + words_offset + (2ul << bits) + 1, words + words_offset + (2ul << bits), \
        finds + finds_offset                                                            \
  }

INLINE uint first_slot_for(const table_t* table, order_t key, uint segment) {
  return hash_of(key, segment) >> (64 - table->bits);
}

typedef struct {
  uint slot, segment;
  bool is_new;
} find_t;

INLINE void note_find(const table_t* table, find_t find) {
  if (!find.is_new) return;
  const uint number = atomic_inc(table->found);
  if (number >= table->room) return;
  table->finds[2 * number] = find.slot;
  table->finds[2 * number + 1] =
      HAS_SEGMENTS ? atomic_inc(table->segment_keys + find.segment) : number;
}

// Finds or claims the slot for the key of item `i`; note_find() must follow. Once the keys have
// outgrown their room, it may give up, with NO_SLOT.
INLINE find_t find_slot(INPUT_PARAMETERS, const table_t* table, order_t key, uint i, uint segment) {
  const chunk_t own = items_in_segments(bound, segment, segment + 1);
  const uint last = (1u << table->bits) - 1, first = first_slot_for(table, key, segment);
  for (uint tries = 0; tries <= last; ++tries) {
    const uint slot = (first + tries) & last;
    const uint other = atomic_cmpxchg(&table->slots[slot].item, 0, i + 1);
    if (other == 0 ||
        (other > own.begin && other <= own.end && key_of(bound, item_at(bound, other - 1)) == key))
      return (find_t){slot, segment, other == 0};
    if (tries % 16 == 15 && atomic_or(table->found, 0) > table->room) break;
  }
  return (find_t){NO_SLOT};
}
