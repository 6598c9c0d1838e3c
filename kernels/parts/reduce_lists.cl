// What both shapes of a reduction by bin share. The entries of all lists are cut into equal chunks,
// however they are spread over the bins. reduce_chunks() finishes the bins that lie in one chunk.
// For the others it leaves each chunk's head, which ends a bin, and its tail, which doesn't, and
// join_chunks() puts those together. No atomics are involved, so the order is always the same.
// The entries are items, the bins are segments, and the values are the payload.

#include "parts/offsets_check.cl"
#include "parts/payload.cl"

// parameter total_t  The generated reduced() joins two, and bound->reduce_identity is none.
// parameter GRANULE  Chunks are multiples of it.
// parameter HAS_COEFFICIENTS

#define REDUCE_PARAMETERS                                                                       \
  BOUND_PARAMETERS, VERDICT_PARAMETERS, uint chunks, __global total_t *ends, ulong ends_offset, \
      __global total_t *output, ulong output_offset

#define IDENTITY(bound) ((total_t)(bound)->reduce_identity)

INLINE total_t term_at(const bound_t* bound, ulong i) {
  const item_t entry = load_item(bound, i, 0);
  if ((ulong)entry.x0 >= bound->payload_histocl_size) {
    histocl_report_fault(bound->status, HISTOCL_INDEX_OUT_OF_RANGE);
    return IDENTITY(bound);
  }
#if HAS_COEFFICIENTS
  // 1u keeps narrow factors from becoming ints, which could overflow.
  return 1u * (total_t)payload_of(bound, entry.x0) * (total_t)entry.w0;
#else
  return payload_of(bound, entry.x0);
#endif
}

INLINE ulong chunk_length(const bound_t* bound, uint chunks) {
  const ulong entries = segment_start(bound, bound->segments_count) - segment_start(bound, 0);
  return ((entries + GRANULE - 1) / GRANULE + chunks - 1) / chunks * GRANULE;
}

INLINE chunk_t own_entries(const bound_t* bound, uint chunks, bool are_good) {
  const ulong last = segment_start(bound, bound->segments_count),
              length = chunk_length(bound, chunks);
  const ulong begin = min(segment_start(bound, 0) + get_group_id(0) * length, last);
  const chunk_t chunk = {begin, are_good ? min(begin + length, last) : begin};
  return chunk;
}

// The bin of entry `i`, which is after `bin` and before `end`.
INLINE uint next_bin(const bound_t* bound, uint bin, uint end, ulong i) {
  return i < segment_start(bound, bin + 2) ? bin + 1 : segment_of(bound, i, bin + 2, end);
}

// `ends` holds each chunk's head and tail.
INLINE void end_bin(const bound_t* bound, chunk_t chunk, uint bin, total_t total,
                    __global total_t* ends, __global total_t* output) {
  if (segment_start(bound, bin) < chunk.begin) {
    ends[2 * get_group_id(0)] = total;
  } else {
    output[bin] = total;
  }
}

__kernel WORK_GROUP void join_chunks(REDUCE_PARAMETERS) {
  const bound_t bound = BOUND_VALUES;
  if (!OFFSETS_ARE_GOOD(bound.status)) return;
  const ulong first = segment_start(&bound, 0), length = chunk_length(&bound, chunks);
  const chunk_t bins = chunk_of_group(bound.segments_count, get_num_groups(0), WORK_GROUP_SIZE);
  for (uint bin = bins.begin + get_local_id(0); bin < bins.end; bin += WORK_GROUP_SIZE) {
    const ulong begin = segment_start(&bound, bin) - first,
                end = segment_start(&bound, bin + 1) - first;
    total_t total = IDENTITY(&bound);
    if (begin < end) {
      const uint first_chunk = begin / length, last_chunk = (end - 1) / length;
      if (first_chunk == last_chunk) continue;
      for (uint chunk = first_chunk; chunk < last_chunk; ++chunk) {
        total = reduced(&bound, total, ends[ends_offset + 2 * chunk + 1]);
      }
      total = reduced(&bound, total, ends[ends_offset + 2 * last_chunk]);
    }
    output[output_offset + bin] = total;
  }
}
