// Reduces a chunk's entries bin by bin on each core.

#include "parts/reduce_lists.cl"

__kernel WORK_GROUP void reduce_chunks(REDUCE_PARAMETERS) {
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = own_entries(&bound, chunks, OFFSETS_ARE_GOOD(bound.status));
  const uint bins = bound.segments_count;
  uint bin = segment_of(&bound, chunk.begin, 0, max(bins, 1u));
  for (ulong i = chunk.begin; i < chunk.end;) {
    const ulong bin_end = segment_start(&bound, bin + 1);
    total_t total = IDENTITY(&bound);
    for (; i < min(bin_end, chunk.end); ++i) total = reduced(&bound, total, term_at(&bound, i));
    if (i == bin_end) {
      end_bin(&bound, chunk, bin, total, ends + ends_offset, output + output_offset);
    } else {
      ends[ends_offset + 2 * get_group_id(0) + 1] = total;
    }
    if (i < chunk.end) bin = next_bin(&bound, bin, bins, i);
  }
}
