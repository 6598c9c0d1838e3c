// A work-group's histogram of LIB_ITEMS bin numbers from each work-item, into counters in local or
// in global memory. The whole group makes each call, which has a barrier at both ends. Numbers from
// LIB_BINS on are ignored.

INLINE void space_add(__space lib_counter_t* counter, uint amount) {
#if COUNTER_IS_FLOAT
  space_add_float(counter, amount);
#else
  space_add_words((__space uint*)counter, sizeof(lib_counter_t) / 4, amount);
#endif
}

INLINE void lib_space_initialise(__space lib_counter_t* counters) {
  barrier(ALL_FENCES);
  FOR_MY_SHARE(bin, LIB_BINS) counters[bin] = 0;
  barrier(ALL_FENCES);
}

// Adds to the counters, which other groups may be adding to as well.
INLINE void lib_space_composite(__local lib_storage_t* storage, const uint* bins,
                                __space lib_counter_t* counters) {
  barrier(ALL_FENCES);
  prepare_items(storage, bins);
  for (uint j = 0; j < LIB_ITEMS; ++j) {
    uint bin = min(bins[j], (uint)LIB_BINS);
    const uint amount = items_to_add(storage, j, &bin);
    if (amount != 0 && bin < LIB_BINS) space_add(counters + bin, amount);
  }
  barrier(ALL_FENCES);
}

INLINE void lib_space_histogram(__local lib_storage_t* storage, const uint* bins,
                                __space lib_counter_t* counters) {
  lib_space_initialise(counters);
  lib_space_composite(storage, bins, counters);
}
