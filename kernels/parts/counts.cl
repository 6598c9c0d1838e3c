// Adds to the counts of the result. One that wraps is reported.

#include "parts/basics.cl"

#include "parts/atomics.cl"  // for each space

// parameter count_t
// parameter HAS_LEDGER

INLINE void add_count(__global count_t* count, uint amount, bool may_wrap, __global uint* status) {
  __global uint* const words = (__global uint*)count;
  // An atomic whose result is unused need not be waited for. Compilers would merge two additions.
  if (!may_wrap) {
    atomic_sub(words + (sizeof(count_t) == 8 ? LOW_WORD : 0), 0 - amount);
  } else if (IN_GLOBAL(space_add_words)(words, sizeof(count_t) / 4, amount)) {
    histocl_report_fault(status, HISTOCL_OVERFLOW);
  }
}

// For a count that nobody else is writing.
INLINE void put_count(__global count_t* count, ulong amount, bool accumulates,
                      __global uint* status) {
  if (accumulates) {
    const count_t total = *count + amount;
    if (total < amount) histocl_report_fault(status, HISTOCL_OVERFLOW);
    amount = total;
  }
  *count = amount;
}

#if HAS_LEDGER
// Clearing the result would cost a launch. So work-groups add their counts to a ledger, which is
// zero between calls. Each entry also counts the shares that have added to it, and the last of them
// copies the total to the result and leaves the entry zero again. It takes 64-bit atomics, fewer
// than 2^40 items and fewer than 2^24 shares.
#define VISIT (1ul << 40)

INLINE void add_through_ledger(__global ulong* entry, uint amount, uint shares,
                               __global count_t* count) {
  const ulong total = atom_add(entry, VISIT + amount) + VISIT + amount;
  if (total / VISIT < shares) return;
  *count = total % VISIT;
  atom_xchg(entry, 0);
}

// A call with a ledger has no faults to report.
INLINE void reset_status(const bound_t* bound, __global const ulong* ledger) {
  if (ledger && bound->status && get_global_id(0) == 0) *bound->status = 0;
}
#else
#include "parts/clear.cl"
#endif
