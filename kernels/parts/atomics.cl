// The additions that OpenCL C 1.2 has no atomics for, in local or in global memory. The library's
// counts and weights use them, and so do the work-group histograms in users' kernels.

// For a counter of one or two words, and returns whether it wrapped. Two need no 64-bit atomics:
// whoever wraps the low word carries into the high one.
INLINE bool space_add_words(__space uint* words, uint size, uint amount) {
  const uint low = size == 2 ? LOW_WORD : 0;
  if (atomic_add(words + low, amount) + amount >= amount) return false;
  return size == 1 || atomic_inc(words + 1 - low) == UINT_MAX;
}

// These return the value from before. The first guess is zero, as a plain read would be a race.
INLINE float space_add_float(__space float* place, float amount) {
  float old = 0;
#if HAS_FLOAT_ATOMICS
  if (!FLUSHES_BESIDE(space_memory, amount)) {
    ADD_FLOAT_ATOMICALLY(space_memory, old, place, amount);
    return old;
  }
  if (amount == 0) return as_float(atomic_or((__space uint*)place, 0));
#endif
  for (uint found; (found = atomic_cmpxchg((__space uint*)place, as_uint(old),
                                           as_uint(old + amount))) != as_uint(old);) {
    old = as_float(found);
  }
  return old;
}

#if HAS_FP64 && HAS_ATOMICS64
INLINE double space_add_double(__space double* place, double amount) {
  double old = 0;
#if HAS_FLOAT_ATOMICS
  ADD_DOUBLE_ATOMICALLY(space_memory, old, place, amount);
#else
  for (ulong found; (found = atom_cmpxchg((__space ulong*)place, as_ulong(old),
                                          as_ulong(old + amount))) != as_ulong(old);) {
    old = as_double(found);
  }
#endif
  return old;
}
#endif
