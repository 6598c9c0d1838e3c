// Finds each segment's distinct keys, and counts them. count_keys() puts them in a hash table. A
// scan of the segments' numbers of keys gives their offsets, at which list_keys() writes them for a
// sort. put_keys() writes the sorted keys out, and label_items() tells each item where its key
// went.

#include "parts/clear.cl"
#include "parts/key_table.cl"
#include "parts/offsets_check.cl"

// parameter CACHED_KEYS  A power of two.
// parameter WRITES_BINS

#define MOST_TRIES 16

// Atomics on one slot take turns, so a group counts common keys in local memory. It first caches
// the keys of some of its items. They are of one segment, which has the middle of its chunk.
typedef struct {
  order_t keys[CACHED_KEYS];
  // A tag is a part of the key's hash, or 0 for a free entry.
  uint tags[CACHED_KEYS], slots[CACHED_KEYS], counts[CACHED_KEYS];
  uint taken;
} cache_t;

typedef struct {
  const table_t* table;
  __local cache_t* cache;
  __global int* bins;
  uint cached_segment, first_segment, end_segment;
} tally_t;

#define FOR_EACH_ENTRY_TO_TRY(entry, hash)                                       \
  for (uint tries = 0, entry = ((hash) >> 32) % CACHED_KEYS; tries < MOST_TRIES; \
       ++tries, entry = (entry + ((uint)((hash) >> 48) | 1)) % CACHED_KEYS)

// Another's key may not be written yet, so tags tell whether one is there. A key that is wrongly
// taken for another only stays out of the cache. Half of the entries stay free, for short searches.
INLINE_UNLESS_POCL void fill_cache(INPUT_PARAMETERS, const tally_t* tally, chunk_t items) {
  __local cache_t* const cache = tally->cache;
  const uint length = items.end - items.begin;
  const chunk_t picks = {0, min(length / 2, 4u * CACHED_KEYS)};
  FOR_MY_PART(k, picks) {
    if (atomic_or(&cache->taken, 0) >= CACHED_KEYS / 2) break;
    const uint i = items.begin + mul_hi((uint)k * 0x9e3779b9u, length);
    const item_t item = item_at(bound, i);
    const order_t key = key_of(bound, item);
    if (is_dropped(bound, item, key)) continue;
    const ulong hash = hash_of(key, 0);
    FOR_EACH_ENTRY_TO_TRY(entry, hash) {
      const uint tag = atomic_cmpxchg(cache->tags + entry, 0, (uint)hash | 1);
      if (tag == 0) {
        atomic_inc(&cache->taken);
        cache->keys[entry] = key;
        cache->slots[entry] = i;
      }
      if (tag == 0 || tag == ((uint)hash | 1)) break;
    }
  }
}

// Until now, an entry's slot has held the number of an item with its key.
INLINE_UNLESS_POCL void find_cached_slots(INPUT_PARAMETERS, const tally_t* tally) {
  __local cache_t* const cache = tally->cache;
  for (uint entry = LOCAL_ID; entry < CACHED_KEYS + LOCAL_ID; entry += WORK_GROUP_SIZE) {
    find_t find = {NO_SLOT};
    if (entry < CACHED_KEYS && cache->tags[entry] != 0) {
      find = find_slot(INPUT(bound), tally->table, cache->keys[entry], cache->slots[entry],
                       tally->cached_segment);
      cache->slots[entry] = find.slot;
    }
    RECONVERGE();
    note_find(tally->table, find);
  }
}

INLINE find_t count_key(INPUT_PARAMETERS, const tally_t* tally, order_t key, uint i) {
  __local cache_t* const cache = tally->cache;
  const uint segment = segment_of(bound, i, tally->first_segment, tally->end_segment);
  FOR_EACH_ENTRY_TO_TRY(entry, hash_of(key, 0)) {
    if (segment != tally->cached_segment || cache->tags[entry] == 0) break;
    if (cache->keys[entry] != key) continue;
    INCREMENT_LOCAL(cache->counts + entry);
    return (find_t){cache->slots[entry]};
  }
  const find_t find = find_slot(INPUT(bound), tally->table, key, i, segment);
  if (find.slot != NO_SLOT) atomic_inc(&tally->table->slots[find.slot].value);
  return find;
}

INLINE_UNLESS_POCL void count_chunk(INPUT_PARAMETERS, const tally_t* tally, chunk_t items) {
  const table_t* const table = tally->table;
  for (ulong i = items.begin + LOCAL_ID; i < items.end + LOCAL_ID; i += WORK_GROUP_SIZE) {
    // A core would wait for each slot of a table that is larger than its cache.
    if (WORK_GROUP_SIZE == 1 && table->bits > 16 && i + 16 < items.end) {
      PREFETCH(table->slots + first_slot_for(table, key_of(bound, item_at(bound, i + 16)),
                                             tally->cached_segment),
               true);
    }
    find_t find = {NO_SLOT};
    if (i < items.end) {
      const item_t item = item_at(bound, i);
      const order_t key = key_of(bound, item);
      if (!is_dropped(bound, item, key)) find = count_key(INPUT(bound), tally, key, i);
      if (WRITES_BINS) tally->bins[i] = find.slot;
    }
    // Lanes that note their finds together need only one atomic.
    RECONVERGE();
    note_find(table, find);
  }
}

// Until label_items(), `bins` holds slots.
__kernel WORK_GROUP void count_keys(BOUND_PARAMETERS, VERDICT_PARAMETERS, TABLE_PARAMETERS,
                                    __global int* bins, ulong bins_offset) {
  __local cache_t cache;
  const bound_t bound = BOUND_VALUES;
  const table_t table = TABLE_VALUES;
  const chunk_t chunk = own_kept_items(&bound, OFFSETS_ARE_GOOD(bound.status), WORK_GROUP_SIZE);
  const chunk_t entries = {0, CACHED_KEYS};
  tally_t tally = {&table, &cache, WRITES_BINS ? bins + bins_offset : 0};
  chunk_t cached = chunk;
  if (chunk.begin < chunk.end) {
    tally.first_segment = segment_of(&bound, chunk.begin, 0, segment_count(&bound));
    tally.end_segment = segment_of(&bound, chunk.end - 1, 0, segment_count(&bound)) + 1;
    tally.cached_segment = segment_of(&bound, (chunk.begin + chunk.end) / 2, 0, tally.end_segment);
    cached = overlap_of(chunk,
                        items_in_segments(&bound, tally.cached_segment, tally.cached_segment + 1));
  }
  FOR_MY_PART(entry, entries) cache.tags[entry] = cache.counts[entry] = 0;
  if (LOCAL_ID == 0) cache.taken = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  fill_cache(INPUT(&bound), &tally, cached);
  barrier(CLK_LOCAL_MEM_FENCE);
  find_cached_slots(INPUT(&bound), &tally);
  barrier(CLK_LOCAL_MEM_FENCE);
  count_chunk(INPUT(&bound), &tally, chunk);
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_MY_PART(entry, entries) {
    if (cache.counts[entry] != 0 && cache.slots[entry] != NO_SLOT)
      atomic_add(&table.slots[cache.slots[entry]].value, cache.counts[entry]);
  }
}

// With no segments there has been no scan, and this writes the two `offsets`.
__kernel WORK_GROUP void list_keys(BOUND_PARAMETERS, TABLE_PARAMETERS, __global uint* offsets,
                                   ulong offsets_offset, __global order_t* keys, ulong keys_offset,
                                   __global uint* slots, ulong slots_offset) {
  const bound_t bound = BOUND_VALUES;
  const table_t table = TABLE_VALUES;
  const uint found = min(*table.found, room);
  if (!HAS_SEGMENTS && get_global_id(0) == 0)
    vstore2((uint2)(0, found), 0, offsets + offsets_offset);
  const chunk_t chunk = own_chunk(found);
  FOR_MY_PART(number, chunk) {
    const uint slot = table.finds[2 * number], i = table.slots[slot].item - 1;
    const uint first =
        HAS_SEGMENTS ? offsets[offsets_offset + segment_of(&bound, i, 0, segment_count(&bound))]
                     : 0;
    keys[keys_offset + first + table.finds[2 * number + 1]] = key_of(&bound, item_at(&bound, i));
    slots[slots_offset + first + table.finds[2 * number + 1]] = slot;
  }
}

__kernel WORK_GROUP void put_keys(BOUND_PARAMETERS, VERDICT_PARAMETERS, TABLE_PARAMETERS,
                                  __global const uint* starts, ulong starts_offset,
                                  __global const uint* sorted_slots, ulong sorted_slots_offset,
                                  __global stored_t* keys, ulong keys_offset, __global uint* counts,
                                  ulong counts_offset, __global uint* offsets,
                                  ulong offsets_offset) {
  const bound_t bound = BOUND_VALUES;
  const table_t table = TABLE_VALUES;
  if (!OFFSETS_ARE_GOOD(bound.status)) return;
  if (*table.found > room && get_global_id(0) == 0)
    histocl_report_fault(bound.status, HISTOCL_CONTAINER_FULL);
  const chunk_t segments = own_chunk(segment_count(&bound) + 1ul),
                places = own_chunk(min(*table.found, room));
  FOR_MY_PART(segment, segments)
  offsets[offsets_offset + segment] = starts[starts_offset + segment];
  FOR_MY_PART(place, places) {
    __global slot_t* const slot = table.slots + sorted_slots[sorted_slots_offset + place];
    keys[keys_offset + place] = stored_with(key_of(&bound, item_at(&bound, slot->item - 1)));
    counts[counts_offset + place] = slot->value;
    if (WRITES_BINS) slot->value = place;
  }
}

__kernel WORK_GROUP void label_items(BOUND_PARAMETERS, VERDICT_PARAMETERS, TABLE_PARAMETERS,
                                     __global int* bins, ulong bins_offset) {
  const bound_t bound = BOUND_VALUES;
  const table_t table = TABLE_VALUES;
  const chunk_t chunk = own_chunk(OFFSETS_ARE_GOOD(bound.status) ? item_count(&bound) : 0);
  const chunk_t kept =
      items_in_segments(&bound, 0, *table.found <= room ? segment_count(&bound) : 0);
  FOR_MY_PART(i, chunk) {
    const uint slot = i >= kept.begin && i < kept.end ? bins[bins_offset + i] : NO_SLOT;
    bins[bins_offset + i] = slot == NO_SLOT ? -1 : table.slots[slot].value;
  }
}
