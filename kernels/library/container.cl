// A one-to-many container, in global or in local memory: key k holds items[offsets[k]] to
// items[offsets[k + 1] - 1]. Counting and filling are safe from any number of work-items.

// As work_words() on the host, `work` holds the pair of counters of a bulk fill, and a count
// for each key and one more. Without 64-bit atomics, each list's start and the lists follow.
typedef struct {
  uint keys, capacity;
  __space lib_offset_t* offsets;
  __space lib_item_t* items;
  // Null for a grouping, which can only be read.
  __space uint* work;
  uint can_append;
  __space uint* status;
} lib_space_t;

INLINE __space uint* space_counts(lib_space_t c) { return c.work + 2; }
INLINE __space uint* space_list_starts(lib_space_t c) { return c.work + 3 + c.keys; }
INLINE __space lib_item_t* space_staged(lib_space_t c) {
  return (__space lib_item_t*)(c.work + 4 + 2 * c.keys);
}

INLINE bool space_refuse(lib_space_t c, uint fault) {
  if (c.status) atomic_or(c.status, fault);
  return false;
}

INLINE bool space_takes(lib_space_t c, uint key) {
  if (key == LIB_NO_KEY) return false;
  if (key >= c.keys) return space_refuse(c, HISTOCL_INDEX_OUT_OF_RANGE);
  return c.work || space_refuse(c, HISTOCL_CONTAINER_FULL);
}

INLINE void lib_space_count_many(lib_space_t c, uint key, uint values) {
  if (space_takes(c, key)) atomic_add(space_counts(c) + key, values);
}

INLINE void lib_space_count(lib_space_t c, uint key) { lib_space_count_many(c, key, 1); }

// The count runs down as the key fills. Offsets stop at the capacity, so one test finds both a key
// with more than was counted and one with no room.
INLINE bool lib_space_fill(lib_space_t c, uint key, lib_item_t value) {
  if (!space_takes(c, key)) return false;
  const uint place = atomic_dec(space_counts(c) + key) - 1;
  if (place >= c.offsets[key + 1] - c.offsets[key]) return space_refuse(c, HISTOCL_CONTAINER_FULL);
  c.items[c.offsets[key] + place] = value;
  return true;
}

// Lists up to this long add first and ask later. All that a device can be refusing at one time add
// up to far less than 2^31, so the counters can't wrap. Longer ones add only if they fit.
#define SHORT_LIST 1024

#if HAS_ATOMICS64
// One atomic on the pair of counters puts the lists in the order of their keys. A short list that
// is refused takes back what it added, but the first to pass the capacity leaves its size.
INLINE bool space_claim(lib_space_t c, uint size, lib_list_t* list) {
  __space ulong* const pair = (__space ulong*)c.work;
  const ulong step = (ulong)size << 32 | 1;
  for (ulong before = atom_add(pair, size <= SHORT_LIST ? step : 0), found;; before = found) {
    const uint key = before, start = before >> 32;
    if (key >= c.keys || start > c.capacity - size) {
      if (size <= SHORT_LIST) atom_sub(pair, key < c.keys && start <= c.capacity ? 1 : step);
      return false;
    }
    if (size <= SHORT_LIST || (found = atom_cmpxchg(pair, before, before + step)) == before) {
      *list = (lib_list_t){key, start, size};
      return true;
    }
  }
}
#else
// Two atomics can't keep that order, so the lists are staged, and moved when the fill is finalized.
INLINE bool space_claim(lib_space_t c, uint size, lib_list_t* list) {
  __space uint* const used = c.work + 1 - LOW_WORD;
  uint start = atomic_add(used, size <= SHORT_LIST ? size : 0);
  if (size <= SHORT_LIST && start > c.capacity) atomic_sub(used, size);
  for (uint found; size > SHORT_LIST && start <= c.capacity - size &&
                   (found = atomic_cmpxchg(used, start, start + size)) != start;) {
    start = found;
  }
  if (start > c.capacity - size) return false;
  const uint key = atomic_inc(c.work + LOW_WORD);
  if (key >= c.keys) {
    atomic_dec(c.work + LOW_WORD);
    return false;
  }
  *list = (lib_list_t){key, start, size};
  return true;
}
#endif

// A new key with room for `size` values, or LIB_NO_KEY.
INLINE lib_list_t lib_space_reserve(lib_space_t c, uint size) {
  lib_list_t list = {LIB_NO_KEY, 0, 0};
  if (!c.can_append || size > c.capacity || !space_claim(c, size, &list)) {
    space_refuse(c, HISTOCL_CONTAINER_FULL);
    return list;
  }
  space_counts(c)[list.key] = size;
  if (!HAS_ATOMICS64) space_list_starts(c)[list.key] = list.start;
  return list;
}

INLINE void lib_space_put(lib_space_t c, lib_list_t list, uint k, lib_item_t value) {
  if (k < list.size) {
    (HAS_ATOMICS64 ? c.items : space_staged(c))[list.start + k] = value;
  } else {
    space_refuse(c, HISTOCL_CONTAINER_FULL);
  }
}

INLINE uint lib_space_append(lib_space_t c, const lib_item_t* values, uint size) {
  const lib_list_t list = lib_space_reserve(c, size);
  for (uint k = 0; k < list.size; ++k) lib_space_put(c, list, k, values[k]);
  return list.key;
}

// The keys that a bulk fill has handed out.
INLINE uint lib_space_appended(lib_space_t c) { return c.work ? min(c.work[LOW_WORD], c.keys) : 0; }

INLINE void space_move_list(lib_space_t c, uint key) {
  const uint size = c.offsets[key + 1] - c.offsets[key];
  if (size == 0) return;
  // The start is anything at all if the key was counted and not appended.
  const uint start = min(space_list_starts(c)[key], c.capacity - size);
  for (uint k = 0; k < size; ++k) c.items[c.offsets[key] + k] = space_staged(c)[start + k];
}

// A key that the container lacks is empty.
INLINE lib_offset_t lib_space_begin(lib_space_t c, uint key) { return c.offsets[min(key, c.keys)]; }
INLINE lib_offset_t lib_space_end(lib_space_t c, uint key) {
  return c.offsets[key < c.keys ? key + 1 : c.keys];
}
INLINE lib_offset_t lib_space_size(lib_space_t c, uint key) {
  return lib_space_end(c, key) - lib_space_begin(c, key);
}
INLINE lib_offset_t lib_space_total(lib_space_t c) { return c.offsets[c.keys]; }
