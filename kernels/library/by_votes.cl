// Each item adds one or, with USES_BALLOTS, the lanes of a sub-group that have the same bin find
// each other by one ballot for each bit, and the first adds their number.
// Needs: BIN_BITS, enough for LIB_BINS itself.

#if USES_BALLOTS && HAS_BALLOTS
#define LIB_HAS_BALLOTS 1
#else
#define LIB_HAS_BALLOTS 0
#endif

typedef uint lib_storage_t;

INLINE void prepare_items(__local lib_storage_t* storage, const uint* bins) {}

INLINE uint items_to_add(__local lib_storage_t* storage, uint j, uint* bin) {
#if LIB_HAS_BALLOTS
  if (!BALLOT_FITS) return 1;
  ulong peers = ballot(true);
  for (uint bit = 0; bit < BIN_BITS; ++bit) {
    const bool is_set = *bin >> bit & 1;
    const ulong lanes = ballot(is_set);
    peers &= is_set ? lanes : ~lanes;
  }
  return (peers & ((1ul << BALLOT_LANE) - 1)) == 0 ? popcount(peers) : 0;
#else
  return 1;
#endif
}
