// Cuts the input into contiguous chunks, one per work-group. The last ones may be short or empty.

typedef struct {
  ulong begin, end;
} chunk_t;

// Every chunk starts at a multiple of `granule`.
INLINE chunk_t chunk_of_group(ulong items, uint chunks, uint granule) {
  const ulong granules = (items + granule - 1) / granule;
  const ulong length = (granules + chunks - 1) / chunks * granule;
  const ulong begin = min(get_group_id(0) * length, items);
  const chunk_t chunk = {begin, min(begin + length, items)};
  return chunk;
}
