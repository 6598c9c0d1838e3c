// Counts sorted samples by searching for where each bin starts. The axis has the rule `flow`, under
// which slots never fall as the samples rise.

#include "parts/axes.cl"
#include "parts/counts.cl"
#include "parts/offsets_check.cl"

// parameter FLOWS  The real rule.
// parameter CLAMPS
// parameter HAS_NAN

INLINE bool reaches(INPUT_PARAMETERS, ulong i, uint slot) {
  const item_t item = load_item(INPUT(bound), i, row_of(bound, i));
#if HAS_NAN
  if (OF(x0, axis_is_nan)(OF(x0, axis_key)(item.x0))) return true;
#endif
  return OF(x0, axis_slot)(bound, item.x0) >= slot;
}

// The first sample from `low` to `high - 1` that is in `slot` or above, or else `high`. One past
// the last slot stands for NaN.
INLINE ulong first_reaching(INPUT_PARAMETERS, uint slot, ulong low, ulong high) {
  MOVE_TO_LAST(ulong, low, high, !reaches(INPUT(bound), middle - 1, slot))
  return low;
}

// Where slot `slot` of the result starts or, for one past the last, where that ends.
INLINE ulong start_of_slot(INPUT_PARAMETERS, uint slot, uint slots, ulong low, ulong high) {
  if (slot == 0 && (FLOWS || CLAMPS)) return low;
  if (slot == slots && FLOWS) return high;
  return first_reaching(INPUT(bound),
                        FLOWS                     ? slot
                        : slot == slots && CLAMPS ? slot + 2
                                                  : slot + 1,
                        low, high);
}

__kernel WORK_GROUP void search(BOUND_PARAMETERS, VERDICT_PARAMETERS, uint segments, uint slots,
                                uint accumulates, __global count_t* counts, ulong counts_offset,
                                __global ulong* offsets, ulong offsets_offset) {
  const bound_t bound = BOUND_VALUES;
  if (!OFFSETS_ARE_GOOD(bound.status)) return;
  const chunk_t chunk = chunk_of_group(segments * slots, get_num_groups(0), WORK_GROUP_SIZE);
  for (uint i = chunk.begin + get_local_id(0); i < chunk.end; i += WORK_GROUP_SIZE) {
    const uint segment = i / slots, slot = i % slots;
    const ulong low = segment_start(&bound, segment), high = segment_start(&bound, segment + 1);
    const ulong begin = start_of_slot(INPUT(&bound), slot, slots, low, high);
    // From `begin` on, so that a count is not negative even if the samples are not sorted.
    const ulong end = start_of_slot(INPUT(&bound), slot + 1, slots, begin, high);
    put_count(counts + counts_offset + i, end - begin, accumulates, bound.status);
    if (!offsets) continue;
    __global ulong* const place = offsets + offsets_offset + i + segment;
    place[0] = (accumulates ? place[0] : 0) + begin - low;
    if (slot + 1 == slots) place[1] = (accumulates ? place[1] : 0) + end - low;
  }
}
