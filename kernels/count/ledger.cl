// Lets a count do without a launch that clears its result. Each share adds to every entry of a
// ledger, which is zero between calls. An entry counts its visitors too, so the last one knows that
// it has the total: it writes the count, and leaves the entry zero again.
// Needs: count_t, 64-bit atomics; fewer than 2^40 items and 2^24 shares.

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
