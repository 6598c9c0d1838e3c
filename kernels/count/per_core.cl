// Counts a contiguous chunk on each core into private counters, with no atomics in the loop.
// Needs: find_slots(); COPIES rows of ROW counters per core, with a spare for dropped samples.
// Consecutive samples use different copies, so a hot bin doesn't wait for its own last increment.

INLINE void count_strip(const bound_t* bound, ulong first, uint length, uint spare,
                        __global uint* counters, bool* was_plain) {
#if COUNTS_RAW_BYTES
#define COUNTER(j) counter_of(bound, load_sample(bound, first + (j)))
#else
  uint slots[STRIP];
  find_slots(bound, first, length, spare, slots, was_plain);
#define COUNTER(j) slots[j]
#endif
  enum { UNROLLED = COPIES < 8 ? 8 : COPIES };
  size_t j = 0;
  for (; j + UNROLLED <= length; j += UNROLLED) {
    UNROLL
    for (size_t k = 0; k < UNROLLED; ++k) ++counters[k % COPIES * ROW + COUNTER(j + k)];
  }
  for (; j < length; ++j) ++counters[COUNTER(j)];
}

__kernel WORK_GROUP void count(BOUND_PARAMETERS, __global count_t* counts, ulong counts_offset,
                               uint counter_count, __global uint* scratch, ulong scratch_offset) {
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = chunk_of_group(item_count(&bound), get_num_groups(0), STRIP);
  __global uint* const counters = scratch + scratch_offset + get_group_id(0) * COPIES * ROW;

  // In rounds that can't overflow a counter.
  for (ulong begin = chunk.begin; begin < chunk.end; begin += 1ul << 31) {
    for (uint copy = 0; copy < COPIES; ++copy) {
      for (uint bin = 0; bin <= counter_count; ++bin) counters[copy * ROW + bin] = 0;
    }
    const ulong end = min(begin + (1ul << 31), chunk.end);
    // Whole strips come first, with a length that the compiler knows.
    ulong first = begin;
    bool was_plain = true;
    for (; first + STRIP <= end; first += STRIP) {
      count_strip(&bound, first, STRIP, counter_count, counters, &was_plain);
    }
    count_strip(&bound, first, end - first, counter_count, counters, &was_plain);
    for (uint bin = 0; bin < counter_count; ++bin) {
      uint total = 0;
      for (uint copy = 0; copy < COPIES; ++copy) total += counters[copy * ROW + bin];
      flush_counter(&bound, counts + counts_offset, bin, total);
    }
  }
}
