// Copies the payload or the records into bin order. The items are the entries of the lists, and the
// segments are the bins.

#include "parts/offsets_check.cl"
#include "parts/payload.cl"
#include "parts/records.cl"

__kernel WORK_GROUP void gather(BOUND_PARAMETERS, VERDICT_PARAMETERS, __global entry_t* output,
                                ulong output_offset) {
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = own_kept_items(&bound, OFFSETS_ARE_GOOD(bound.status), WORK_GROUP_SIZE);
  FOR_MY_PART(i, chunk) {
    const ulong item = load_sample(&bound, i);
    if (item < bound.payload_histocl_size) {
      if (HAS_PAYLOAD) output[output_offset + i] = payload_entry(&bound, item);
      move_records(&bound, item, i);
    } else {
      histocl_report_fault(bound.status, HISTOCL_INDEX_OUT_OF_RANGE);
    }
  }
}
