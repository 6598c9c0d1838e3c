// What one work-group does to a container together. All its work-items must make each call, which
// has a barrier at both ends.

INLINE void lib_space_zero(lib_space_t c) {
  barrier(ALL_FENCES);
  FOR_MY_SHARE(k, c.work ? c.keys + 3 : 0) c.work[k] = 0;
  if (c.status && LOCAL_ID == 0) *c.status = 0;
  barrier(ALL_FENCES);
}

// Turns the counts into offsets. `scratch` has two values for each work-item.
INLINE void lib_space_finalize(lib_space_t c, __local uint* scratch) {
  barrier(ALL_FENCES);
  const uint entries = c.work ? c.keys + 1 : 0,
             share = (entries + WORK_GROUP_SIZE - 1) / WORK_GROUP_SIZE;
  const uint first = min(LOCAL_ID * share, entries), last = min(first + share, entries);
  uint sum = 0, total;
  for (uint key = first; key < last; ++key) sum = add_sat(sum, space_counts(c)[key]);
  sum = lib_scan(scratch, sum, &total);
  for (uint key = first; key < last; ++key) {
    c.offsets[key] = min(sum, c.capacity);
    sum = add_sat(sum, space_counts(c)[key]);
  }
  barrier(ALL_FENCES);
}

INLINE void lib_space_finalize_bulk(lib_space_t c, __local uint* scratch) {
  lib_space_finalize(c, scratch);
  FOR_MY_SHARE(key, !HAS_ATOMICS64 && c.can_append ? c.keys : 0) space_move_list(c, key);
  barrier(ALL_FENCES);
}

// Adds the counts of a container in this address space to those of one in either. The whole
// work-group calls it; other groups may be adding to the same container.
#define ADD_COUNTS(counts, count_many)                      \
  barrier(ALL_FENCES);                                      \
  FOR_MY_SHARE(key, from.work ? from.keys : 0) {            \
    if (counts[key] != 0) count_many(to, key, counts[key]); \
  }                                                         \
  barrier(ALL_FENCES)

INLINE void lib_space_add_to_global(lib_space_t from, lib_global_t to) {
  ADD_COUNTS(space_counts(from), lib_global_count_many);
}

INLINE void lib_space_add_to_local(lib_space_t from, lib_local_t to) {
  ADD_COUNTS(space_counts(from), lib_local_count_many);
}

#if HAS_AXES
// Moves on until the cursor has positions left, or returns false after the last.
INLINE bool space_has_more(lib_space_t c, lib_cursor_t* cursor) {
  while (cursor->position >= cursor->end) {
    if (cursor->cells_left == 0) return false;
    const uint key = next_run(cursor);
    cursor->position = max(lib_space_begin(c, key), cursor->least_position);
    cursor->end = lib_space_begin(c, key + cursor->run);
  }
  return true;
}

INLINE bool lib_space_next(lib_space_t c, lib_cursor_t* cursor, lib_item_t* item) {
  if (!space_has_more(c, cursor)) return false;
  *item = c.items[cursor->position++];
  return true;
}

INLINE bool lib_space_next_range(lib_space_t c, lib_cursor_t* cursor, lib_offset_t* begin,
                                 lib_offset_t* end) {
  if (!space_has_more(c, cursor)) return false;
  *begin = cursor->position;
  *end = cursor->position = cursor->end;
  return true;
}

INLINE lib_offset_t lib_space_histogram_begin(lib_space_t c, const lib_axes_t* axes,
                                              uint histogram) {
  return lib_space_begin(c, lib_key(axes, histogram, 0));
}

INLINE lib_offset_t lib_space_histogram_end(lib_space_t c, const lib_axes_t* axes, uint histogram) {
  return lib_space_histogram_begin(c, axes, histogram + 1);
}

INLINE lib_offset_t lib_space_histogram_size(lib_space_t c, const lib_axes_t* axes,
                                             uint histogram) {
  return lib_space_histogram_end(c, axes, histogram) -
         lib_space_histogram_begin(c, axes, histogram);
}
#endif
