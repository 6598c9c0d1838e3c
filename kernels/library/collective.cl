// What one work-group does to a container together. All its work-items must make each call, which
// has a barrier at both ends.
// Needs: library/container.cl, lib_scan().

INLINE void space_zero(space_t c) {
  barrier(ALL_FENCES);
  FOR_MY_SHARE(k, c.work ? c.keys + 3 : 0) c.work[k] = 0;
  if (c.status && LOCAL_ID == 0) *c.status = 0;
  barrier(ALL_FENCES);
}

// Turns the counts into offsets. `scratch` has two values for each work-item.
INLINE void space_finalize(space_t c, __local uint* scratch) {
  barrier(ALL_FENCES);
  const uint entries = c.work ? c.keys + 1 : 0,
             share = (entries + WORK_GROUP_SIZE - 1) / WORK_GROUP_SIZE;
  const uint first = min(LOCAL_ID * share, entries), last = min(first + share, entries);
  uint sum = 0, total;
  for (uint key = first; key < last; ++key) sum = add_sat(sum, space_detail_counts(c)[key]);
  sum = lib_scan(scratch, sum, &total);
  for (uint key = first; key < last; ++key) {
    c.offsets[key] = min(sum, c.capacity);
    sum = add_sat(sum, space_detail_counts(c)[key]);
  }
  barrier(ALL_FENCES);
}

INLINE void space_finalize_bulk(space_t c, __local uint* scratch) {
  space_finalize(c, scratch);
  FOR_MY_SHARE(key, !HAS_ATOMICS64 && c.can_append ? c.keys : 0) space_detail_move_list(c, key);
  barrier(ALL_FENCES);
}
