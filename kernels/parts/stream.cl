// Loads one packed array's values for VECTOR_ITEMS items, from the generated stream_address().

// parameter stream_value_t  A value as kernels hold it,
// parameter stream_stored_t  and as it is stored.
// parameter stream_word_t  It holds whole stored values.
// parameter stream_unit_t  A vector of words, which is what one aligned load gets.
// parameter stream_as_unit  Its as_ function.
// parameter STREAM_UNITS  Loads for VECTOR_ITEMS items.
// parameter STREAM_RECORD  Values for each item.
// parameter STREAM_COLUMN
// parameter STREAM_IS_HALF
// parameter STREAM_HAS_HINT
// parameter STREAM_CACHE_HINT

#define STREAM_RECORD_BYTES (STREAM_RECORD * sizeof(stream_stored_t))
#define STREAM_WORD_VALUES (sizeof(stream_word_t) / sizeof(stream_stored_t))

typedef struct {
  stream_unit_t units[STREAM_UNITS];
} stream_vector_t;

INLINE uint stream_bytes_to_alignment(const bound_t* bound, ulong i, ulong row) {
  return (0 - (size_t)stream_address(bound, i, row, STREAM_COLUMN)) % sizeof(stream_unit_t);
}

// Solves items * STREAM_RECORD_BYTES = bytes, modulo the unit, if anything does. Modulo 16, an odd
// number's inverse is its cube.
INLINE uint stream_items_to_alignment(const bound_t* bound, ulong i, ulong row) {
  const uint even = STREAM_RECORD_BYTES & -STREAM_RECORD_BYTES, odd = STREAM_RECORD_BYTES / even;
  return stream_bytes_to_alignment(bound, i, row) / even * (odd * odd * odd) % VECTOR_ITEMS;
}

INLINE stream_vector_t stream_load(const bound_t* bound, ulong i, ulong row) {
  __global const stream_unit_t* const units =
      (__global const stream_unit_t*)stream_address(bound, i, row, STREAM_COLUMN);
  stream_vector_t vector;
  UNROLL
  for (uint k = 0; k < STREAM_UNITS; ++k) {
#if HAS_CACHE_HINTS && STREAM_HAS_HINT
    uint words[4];
    LOAD_WITH_HINT(STREAM_CACHE_HINT, words, units + k);
    vector.units[k] = stream_as_unit((uint4)(words[0], words[1], words[2], words[3]));
#else
    vector.units[k] = units[k];
#endif
  }
  return vector;
}

INLINE stream_value_t stream_value(const stream_vector_t* vector, uint item, uint column) {
  const uint k = item * STREAM_RECORD + column;
  const union {
    stream_word_t word;
    stream_stored_t values[STREAM_WORD_VALUES];
  } part = {((const stream_word_t*)vector->units)[k / STREAM_WORD_VALUES]};
#if STREAM_IS_HALF
  return histocl_float_of_half(part.values[k % STREAM_WORD_VALUES]);
#else
  return part.values[k % STREAM_WORD_VALUES];
#endif
}
