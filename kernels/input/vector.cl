// VECTOR_ITEMS consecutive items, as they were loaded.
// Needs: item_t; where every source is packed, FOR_EACH_STREAM and FOR_EACH_STREAMED_FIELD.

#ifdef FOR_EACH_STREAM
#define DECLARE_STREAM(stream) stream##_vector_t stream;
#define LOAD_STREAM(stream) vector.stream = stream##_load(bound, i, row);
#define ADD_MISALIGNMENT(stream) bytes |= stream##_bytes_to_alignment(bound, i, row);
#define TAKE_FIELD(field, stream, column) item.field = stream##_value(&vector->stream, k, column);

typedef struct {
  FOR_EACH_STREAM(DECLARE_STREAM)
} vector_t;

// Where whole vectors can start: `end` if the streams are out of step with each other.
INLINE ulong first_aligned(const bound_t* bound, ulong begin, ulong end, ulong row) {
  const ulong i = begin + stream0_items_to_alignment(bound, begin, row);
  uint bytes = 0;
  FOR_EACH_STREAM(ADD_MISALIGNMENT)
  return bytes == 0 ? min(i, end) : end;
}

INLINE vector_t load_vector(INPUT_PARAMETERS, ulong i, ulong row) {
  vector_t vector;
  FOR_EACH_STREAM(LOAD_STREAM)
  return vector;
}

INLINE item_t item_in(const vector_t* vector, uint k) {
  item_t item;
  FOR_EACH_STREAMED_FIELD(TAKE_FIELD)
  return item;
}
#else
typedef item_t vector_t;
#define first_aligned(bound, begin, end, row) (begin)
#define load_vector load_item
#define item_in(vector, k) (*(vector))
#endif
