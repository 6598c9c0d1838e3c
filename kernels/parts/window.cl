// Slices make each group of a crew read the crew's whole share. Where a probe finds all of a share
// within one slice's width, as in sorted or constant data, the groups instead split the share and
// all keep that window of the counters. The odd item outside it goes straight to the result.

#include "parts/tally.cl"

#define PROBES 1024

// Every group of the crew comes to the same answer. `first` is the window's first counter.
INLINE bool find_window(INPUT_PARAMETERS, const pass_t* pass, const share_t* share, uint width,
                        __local uint* extremes, uint* first) {
  const bool is_worthwhile = pass->slices > 1 && share->end - share->begin >= 16 * PROBES;
  if (get_local_id(0) == 0) extremes[0] = UINT_MAX, extremes[1] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint k = get_local_id(0); is_worthwhile && k < PROBES; k += WORK_GROUP_SIZE) {
    const ulong i = probed_item(share->begin, share->end, k, PROBES, share->begin);
    const uint counter =
        counter_of(bound, load_item(INPUT(bound), i, row_of(bound, i)), 0) - first_counter(pass);
    if (counter >= pass->counters) continue;
    atomic_min(extremes, counter);
    atomic_max(extremes + 1, counter);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint lowest = extremes[0], highest = max(extremes[1], lowest);
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint margin = (width - 1 - (highest - lowest)) / 2;
  *first = min(sub_sat(lowest, margin), pass->counters - width);
  return is_worthwhile && highest - lowest < width;
}
