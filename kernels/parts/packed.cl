// Several narrow counters in each word of local memory. One that overflows spoils its neighbour,
// but the value that the atomic returns tells exactly what happened, and the result is corrected
// for it at once. So the counts are exact on any data.

#include "parts/counts.cl"

// parameter COUNTER_BITS
// parameter PACKED_WORDS

#define COUNTERS_PER_WORD (32 / COUNTER_BITS)
#define FULL_COUNTER (UINT_MAX >> (32 - COUNTER_BITS))

// `size` counters, which stand for `counts`. A correction may be negative, so a count may wrap and
// wrap back. If it `may_wrap` for good, `wraps` keeps the balance for report_wraps().
typedef struct {
  __local uint* words;
  __global count_t* counts;
  uint size;
  bool may_wrap;
  __global uint* wraps;
} narrow_counters_t;

INLINE uint counter_in(uint word, uint k) { return word >> k * COUNTER_BITS & FULL_COUNTER; }

INLINE void correct_count(const narrow_counters_t* counters, uint counter, long amount) {
  if (amount == 0 || counter >= counters->size) return;
  if (!counters->may_wrap) {
    add_count(counters->counts + counter, amount, false, 0);
    return;
  }
  __global uint* const words = (__global uint*)(counters->counts + counter);
  for (uint k = 0; k < sizeof(count_t) / 4 && amount != 0; ++k)
    amount =
        (atomic_add(words + (sizeof(count_t) == 8 ? k ^ LOW_WORD : 0), (uint)amount) + amount) >>
        32;
  if (amount != 0) atomic_add(counters->wraps, (uint)amount);
}

INLINE void add_packed(const narrow_counters_t* counters, uint counter, uint amount) {
  const uint own = counter % COUNTERS_PER_WORD, added = amount << own * COUNTER_BITS;
  const uint old = atomic_add(counters->words + counter / COUNTERS_PER_WORD, added);
  if (amount <= FULL_COUNTER - counter_in(old, own)) return;
  NO_UNROLL
  for (uint k = own; k < COUNTERS_PER_WORD; ++k) {
    const long gained = (long)counter_in(old + added, k) - counter_in(old, k);
    correct_count(counters, counter - own + k, (k == own ? amount : 0) - gained);
  }
}

INLINE void clear_packed(const narrow_counters_t* counters) {
  for (uint k = get_local_id(0); k < PACKED_WORDS; k += WORK_GROUP_SIZE) counters->words[k] = 0;
}

INLINE void flush_packed(const narrow_counters_t* counters) {
  for (uint k = get_local_id(0); k < counters->size; k += WORK_GROUP_SIZE)
    correct_count(counters, k,
                  counter_in(counters->words[k / COUNTERS_PER_WORD], k % COUNTERS_PER_WORD));
}

__kernel WORK_GROUP void report_wraps(__global uint* status, ulong status_offset,
                                      __global const uint* wraps, ulong wraps_offset) {
  if (status && get_global_id(0) == 0 && wraps[wraps_offset] != 0)
    histocl_report_fault(status + status_offset, HISTOCL_OVERFLOW);
}
