// Copies the payload into bin order. The items are the entries of the lists, and the segments are
// the bins.

#include "parts/offsets_check.cl"
#include "parts/payload.cl"

__kernel WORK_GROUP void gather(BOUND_PARAMETERS, VERDICT_PARAMETERS, __global entry_t* output,
                                ulong output_offset) {
  const bound_t bound = BOUND_VALUES;
  if (!OFFSETS_ARE_GOOD(bound.status)) return;
  const ulong first = segment_start(&bound, 0);
  const chunk_t chunk = chunk_of_group(segment_start(&bound, bound.segments_count) - first,
                                       get_num_groups(0), WORK_GROUP_SIZE);
  for (ulong i = first + chunk.begin + get_local_id(0); i < first + chunk.end;
       i += WORK_GROUP_SIZE) {
    const ulong item = load_sample(&bound, i);
    if (item < bound.payload_histocl_size) {
      output[output_offset + i] = payload_entry(&bound, item);
    } else {
      histocl_report_fault(bound.status, HISTOCL_INDEX_OUT_OF_RANGE);
    }
  }
}
