// Copies the items' keys into buckets, by the top bits of their hashes, before sparse.cl counts
// them. A bucket has few distinct keys and one stretch of the hash table, so both stay in caches.
// size_buckets() counts each bucket's keys, start_buckets() gives it its room, and place_keys()
// fills that. Buckets may lie in any order, so atomics do for a scan.

#include "parts/clear.cl"
#include "parts/sparse_key.cl"

// parameter BUCKETS
// parameter TILE_ITEMS  Below 2^16.
// parameter WRITES_BINS

// For each bucket its size and later its next place, and then the number of keys in all.
#define BUCKET_PARAMETERS __global uint *cursors, ulong cursors_offset

#define bucket_of(key) mul_hi((uint)(hash_of(key, 0) >> 32), (uint)BUCKETS)

// With a `tile`, it lists the items at the places that it counts.
INLINE_UNLESS_POCL void tally_buckets(INPUT_PARAMETERS, chunk_t items, __local uint* counters,
                                      __local ushort* tile, bool lists) {
  FOR_MY_PART(i, items) {
    const item_t item = item_at(bound, i);
    const order_t key = key_of(bound, item);
    if (is_dropped(bound, item, key)) continue;
    const ushort place = INCREMENT_LOCAL(counters + bucket_of(key));
    if (lists) tile[place] = i - items.begin;
  }
}

__kernel WORK_GROUP void size_buckets(BOUND_PARAMETERS, BUCKET_PARAMETERS) {
  __local uint sizes[BUCKETS];
  const bound_t bound = BOUND_VALUES;
  const chunk_t buckets = {0, BUCKETS};
  FOR_MY_PART(bucket, buckets) sizes[bucket] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  tally_buckets(INPUT(&bound), own_chunk(item_count(&bound)), sizes, 0, false);
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_MY_PART(bucket, buckets) atomic_add(cursors + cursors_offset + bucket, sizes[bucket]);
}

__kernel WORK_GROUP void start_buckets(BOUND_PARAMETERS, BUCKET_PARAMETERS) {
  __global uint* const own = cursors + cursors_offset;
  const chunk_t buckets = {0, BUCKETS};
  FOR_MY_PART(bucket, buckets) own[bucket] = atomic_add(own + BUCKETS, own[bucket]);
}

// A group lists one tile's items by bucket first, so that neighbours write neighbouring keys. Each
// item's place goes to `bins`.
__kernel WORK_GROUP void place_keys(BOUND_PARAMETERS, BUCKET_PARAMETERS, __global stored_t* keys,
                                    ulong keys_offset, __global int* bins, ulong bins_offset) {
  __local uint counters[BUCKETS], kept;
  __local ushort tile[TILE_ITEMS];
  const bound_t bound = BOUND_VALUES;
  const chunk_t buckets = {0, BUCKETS}, items = own_chunk(item_count(&bound));
  FOR_MY_PART(bucket, buckets) counters[bucket] = 0;
  if (WRITES_BINS) FOR_MY_PART(i, items) bins[bins_offset + i] = -1;
  if (LOCAL_ID == 0) kept = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  tally_buckets(INPUT(&bound), items, counters, tile, false);
  barrier(CLK_LOCAL_MEM_FENCE);
  // A counter's high half keeps the bucket's size, while the low one runs through its places.
  FOR_MY_PART(bucket, buckets)
  counters[bucket] = counters[bucket] << 16 | atomic_add(&kept, counters[bucket]);
  barrier(CLK_LOCAL_MEM_FENCE);
  tally_buckets(INPUT(&bound), items, counters, tile, true);
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_MY_PART(bucket, buckets) {
    const uint size = counters[bucket] >> 16, start = (ushort)counters[bucket] - size;
    if (size > 0) counters[bucket] = atomic_add(cursors + cursors_offset + bucket, size) - start;
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  const chunk_t listed = {0, kept};
  FOR_MY_PART(k, listed) {
    const ulong i = items.begin + tile[k];
    const order_t key = key_of(&bound, item_at(&bound, i));
    const uint place = counters[bucket_of(key)] + (uint)k;
    keys[keys_offset + place] = stored_with(key);
    if (WRITES_BINS) bins[bins_offset + i] = place;
  }
}

// Replaces each item's place by the label that sparse.cl gave to the key there.
__kernel WORK_GROUP void fetch_labels(BOUND_PARAMETERS, __global const int* labels,
                                      ulong labels_offset, __global int* bins, ulong bins_offset) {
  const bound_t bound = BOUND_VALUES;
  const chunk_t items = own_chunk(item_count(&bound));
  FOR_MY_PART(i, items) {
    const int place = bins[bins_offset + i];
    if (place != -1) bins[bins_offset + i] = labels[labels_offset + (uint)place];
  }
}
