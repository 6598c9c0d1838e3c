// Adds to a count of the result. One that wraps is reported.
// Needs: count_t, global_add_words().

INLINE void add_count(__global count_t* count, uint amount, bool may_wrap, __global uint* status) {
  __global uint* const words = (__global uint*)count;
  // An atomic whose result is unused need not be waited for. Compilers would merge two additions.
  if (!may_wrap) {
    atomic_sub(words + (sizeof(count_t) == 8 ? LOW_WORD : 0), 0 - amount);
  } else if (global_add_words(words, sizeof(count_t) / 4, amount)) {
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
