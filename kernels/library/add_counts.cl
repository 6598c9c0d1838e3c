// Adds the counts of a container in this address space to those of one in either. The whole
// work-group calls it; other groups may be adding to the same container.

#define ADD_COUNTS(counts, count_many)                      \
  barrier(ALL_FENCES);                                      \
  FOR_MY_SHARE(key, from.work ? from.keys : 0) {            \
    if (counts[key] != 0) count_many(to, key, counts[key]); \
  }                                                         \
  barrier(ALL_FENCES)

INLINE void space_add_to_global(space_t from, lib_global_t to) {
  ADD_COUNTS(space_detail_counts(from), lib_global_count_many);
}

INLINE void space_add_to_local(space_t from, lib_local_t to) {
  ADD_COUNTS(space_detail_counts(from), lib_local_count_many);
}
