// Sorts the group's items in local memory, and then the last of each run adds the run's length.
// Needs: SORTED_ITEMS, a power of two with room for them all.

#define LIB_HAS_BALLOTS 0

typedef struct {
  uint bins[SORTED_ITEMS];
} lib_storage_t;

// A bitonic network. The padding is above every bin, so the items end up first.
INLINE void prepare_items(__local lib_storage_t* storage, const uint* bins) {
  __local uint* const sorted = storage->bins;
  const uint items = WORK_GROUP_SIZE * LIB_ITEMS;
  for (uint j = 0; j < LIB_ITEMS; ++j)
    sorted[j * WORK_GROUP_SIZE + LOCAL_ID] = min(bins[j], (uint)LIB_BINS);
  FOR_MY_SHARE(k, SORTED_ITEMS - items) sorted[items + k] = LIB_BINS;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint run = 2; run <= SORTED_ITEMS; run *= 2) {
    for (uint distance = run / 2; distance > 0; distance /= 2) {
      FOR_MY_SHARE(pair, SORTED_ITEMS / 2) {
        const uint k = 2 * pair - (pair & (distance - 1));
        const uint a = sorted[k], b = sorted[k + distance];
        sorted[k] = (k & run) == 0 ? min(a, b) : max(a, b);
        sorted[k + distance] = (k & run) == 0 ? max(a, b) : min(a, b);
      }
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
}

INLINE uint items_to_add(__local lib_storage_t* storage, uint j, uint* bin) {
  const uint k = j * WORK_GROUP_SIZE + LOCAL_ID;
  *bin = storage->bins[k];
  if (k + 1 < SORTED_ITEMS && storage->bins[k + 1] == *bin) return 0;
  uint first = 0;
  for (uint end = k; first < end;) {
    const uint middle = (first + end) / 2;
    const bool is_before = storage->bins[middle] < *bin;
    first = is_before ? middle + 1 : first;
    end = is_before ? end : middle;
  }
  return k + 1 - first;
}
