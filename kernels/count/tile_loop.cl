// The loop that every work-group count shares: neighbouring work-items load neighbouring vectors,
// several at a time, and hand each sample to the strategy.
// Needs: load_sample(); LOADS_PER_STEP; VECTOR_ITEMS, above 1 only for a packed view, and then
// vector_t, a vector of word_t.
// The strategy, which follows this file, defines struct tally and tally_sample().

typedef struct tally tally_t;
INLINE void tally_sample(tally_t* tally, const bound_t* bound, sample_t x);

#if VECTOR_ITEMS > 1
#if SAMPLES_ARE_HALF
typedef ushort stored_t;
#else
typedef sample_t stored_t;
#endif

#define WORD_ITEMS (sizeof(word_t) / sizeof(stored_t))

INLINE ulong items_before_alignment(const bound_t* bound, ulong begin) {
  return (0 - (size_t)(bound->sample_data + begin)) % sizeof(vector_t) / sizeof(stored_t);
}

INLINE vector_t load_vector(const bound_t* bound, ulong first) {
  return *(__global const vector_t*)(bound->sample_data + first);
}

INLINE void tally_vector(tally_t* tally, const bound_t* bound, vector_t vector) {
  UNROLL
  for (uint k = 0; k < VECTOR_ITEMS; ++k) {
    const union {
      word_t word;
      stored_t items[WORD_ITEMS];
    } part = {((const word_t*)&vector)[k / WORD_ITEMS]};
#if SAMPLES_ARE_HALF
    tally_sample(tally, bound, vload_half(k % WORD_ITEMS, (const half*)part.items));
#else
    tally_sample(tally, bound, part.items[k % WORD_ITEMS]);
#endif
  }
}
#else
typedef sample_t vector_t;
#define items_before_alignment(bound, begin) 0ul
#define load_vector load_sample
#define tally_vector tally_sample
#endif

// Tallies items `begin` to `end - 1`, of which this is work-item `worker` of `workers`.
INLINE void tally_range(tally_t* tally, const bound_t* bound, ulong begin, ulong end, uint worker,
                        uint workers) {
  const ulong first = min(begin + items_before_alignment(bound, begin), end);
  const ulong last = end - (end - first) % VECTOR_ITEMS;
  const ulong stride = (ulong)workers * VECTOR_ITEMS;

  ulong i = first + (ulong)worker * VECTOR_ITEMS;
  for (; i + (LOADS_PER_STEP - 1) * stride < last; i += LOADS_PER_STEP * stride) {
    vector_t vectors[LOADS_PER_STEP];
    UNROLL
    for (uint j = 0; j < LOADS_PER_STEP; ++j) vectors[j] = load_vector(bound, i + j * stride);
    UNROLL
    for (uint j = 0; j < LOADS_PER_STEP; ++j) tally_vector(tally, bound, vectors[j]);
  }
  for (; i < last; i += stride) tally_vector(tally, bound, load_vector(bound, i));

  // The few samples before the first whole vector and after the last.
  const uint head = first - begin;
  for (uint k = worker; k < head + (end - last); k += workers) {
    tally_sample(tally, bound, load_sample(bound, k < head ? begin + k : last + (k - head)));
  }
}
