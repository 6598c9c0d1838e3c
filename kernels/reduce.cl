// Reduces a chunk's entries a tile at a time. The group fetches a tile's terms together; each
// work-item then walks a few consecutive ones, and a scan brings it what came before them.

#include "parts/reduce_lists.cl"

// parameter ITEMS_PER_WORK_ITEM

// What some consecutive entries hand on to those after them: the total since the last bin ended.
typedef struct {
  total_t tail;
  uint ends_a_bin;
} scan_t;

INLINE scan_t combine(const bound_t* bound, scan_t a, scan_t b) {
  const scan_t both = {b.ends_a_bin ? b.tail : reduced(bound, a.tail, b.tail),
                       a.ends_a_bin | b.ends_a_bin};
  return both;
}

#define SCANS_INTEGERS 0
#include "parts/group_scan.cl"

__kernel WORK_GROUP void reduce_chunks(REDUCE_PARAMETERS) {
  __local total_t terms[GRANULE];
  __local scan_t scan_space[2 * WORK_GROUP_SIZE];
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = own_entries(&bound, chunks, OFFSETS_ARE_GOOD(bound.status));
  const uint me = get_local_id(0), bins = max(bound.segments_count, 1u);
  const uint end_of_bins = segment_of(&bound, chunk.end - 1, 0, bins) + 1;
  uint bin = segment_of(&bound, chunk.begin, 0, bins);
  scan_t carry = {IDENTITY(&bound), false};

  for (ulong tile = chunk.begin; tile < chunk.end; tile += GRANULE) {
    const uint length = min(chunk.end - tile, (ulong)GRANULE);
    UNROLL
    for (uint j = 0; j < ITEMS_PER_WORK_ITEM; ++j) {
      const uint k = j * WORK_GROUP_SIZE + me;
      terms[k] = term_at(&bound, tile + min(k, length - 1));
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // The first bin that ends here may have begun earlier, so it waits for the scan.
    const uint first = min(me * ITEMS_PER_WORK_ITEM, length),
               last = min(first + ITEMS_PER_WORK_ITEM, length);
    if (first < last) bin = segment_of(&bound, tile + first, bin, end_of_bins);
    const uint first_bin = bin;
    ulong bin_end = segment_start(&bound, bin + 1);
    total_t head = IDENTITY(&bound);
    scan_t mine = {head, false};
    for (uint k = first; k < last; ++k) {
      mine.tail = reduced(&bound, mine.tail, terms[k]);
      if (tile + k + 1 < bin_end) continue;
      if (mine.ends_a_bin) output[output_offset + bin] = mine.tail;
      head = mine.ends_a_bin ? head : mine.tail;
      mine.tail = IDENTITY(&bound);
      mine.ends_a_bin = true;
      if (k + 1 == last) break;
      bin = next_bin(&bound, bin, end_of_bins, bin_end);
      bin_end = segment_start(&bound, bin + 1);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    __local const scan_t* const scanned = scan_across_work_group(&bound, mine, scan_space);
    if (mine.ends_a_bin) {
      const scan_t before = me == 0 ? carry : combine(&bound, carry, scanned[me - 1]);
      end_bin(&bound, chunk, first_bin, reduced(&bound, before.tail, head), ends + ends_offset,
              output + output_offset);
    }
    carry = combine(&bound, carry, scanned[WORK_GROUP_SIZE - 1]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (me == 0) ends[ends_offset + 2 * get_group_id(0) + 1] = carry.tail;
}
