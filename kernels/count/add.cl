// Adds to a count of the result. 64-bit counts need no 64-bit atomics: whoever wraps the low word
// carries into the high one.
// Needs: count_t; COUNTS_CARRY where a count may pass 2^32.

INLINE void add_count(__global count_t* count, uint amount) {
  __global uint* const words = (__global uint*)count;
  const uint low = sizeof(count_t) == 8 ? LOW_WORD : 0;
#if COUNTS_CARRY
  if (atomic_add(words + low, amount) + amount < amount) atomic_inc(words + 1 - low);
#else
  atomic_add(words + low, amount);
#endif
}
