// Adds to a count of the result. 64-bit counts need no 64-bit atomics: whoever wraps the low word
// carries into the high one. A 32-bit count that wraps is reported.
// Needs: count_t.

INLINE void add_count(__global count_t* count, uint amount, bool may_wrap, __global uint* status) {
  __global uint* const words = (__global uint*)count;
  const uint low = sizeof(count_t) == 8 ? LOW_WORD : 0;
  // An atomic whose result is unused need not be waited for. Compilers would merge two additions.
  if (!may_wrap) {
    atomic_sub(words + low, 0 - amount);
  } else if (atomic_add(words + low, amount) + amount < amount) {
    if (sizeof(count_t) == 4 || atomic_inc(words + 1 - low) == UINT_MAX)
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
