// The loop that every reading kernel shares: neighbouring work-items load neighbouring vectors,
// several at a time, and hand each item to the kernel, which defines struct tally and tally_item().

#include "parts/items.cl"

// parameter VECTOR_ITEMS  The consecutive items of a vector_t.
// parameter LOADS_PER_STEP
// parameter LOADS_ARE_BLOCKED  A work-item's vectors of one step follow each other.
// parameter LOADS_AHEAD  A step loads the next one's vectors, then tallies its own. Not if blocked.
// parameter HAS_STREAMS  Every field is in a packed array, or stream, that is loaded in vectors.

#if HAS_STREAMS
// parameter FOR_EACH_STREAM(X)  X(stream)
// parameter FOR_EACH_STREAMED_FIELD(X)  X(field, stream, column)
#include "parts/stream.cl"  // for each stream

#define DECLARE_STREAM(stream) OF(stream, stream_vector_t) stream;
#define LOAD_STREAM(stream) vector.stream = OF(stream, stream_load)(bound, i, row);
#define ADD_MISALIGNMENT(stream) bytes |= OF(stream, stream_bytes_to_alignment)(bound, i, row);
#define TAKE_FIELD(field, stream, column) \
  item.field = OF(stream, stream_value)(&vector->stream, k, column);

typedef struct {
  FOR_EACH_STREAM(DECLARE_STREAM)
} vector_t;

// Where whole vectors can start: `end` if the streams are out of step with each other.
INLINE ulong first_aligned(const bound_t* bound, ulong begin, ulong end, ulong row) {
  const ulong i = begin + OF(s0, stream_items_to_alignment)(bound, begin, row);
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

typedef struct tally tally_t;
INLINE void tally_item(tally_t* tally, const bound_t* bound, item_t item, ulong i);

INLINE void tally_vector(tally_t* tally, const bound_t* bound, vector_t vector, ulong i) {
  UNROLL
  for (uint k = 0; k < VECTOR_ITEMS; ++k) tally_item(tally, bound, item_in(&vector, k), i + k);
}

// From one of a work-item's vectors to the next in the same step, and to that in the next step.
#define LOAD_SPACING (LOADS_ARE_BLOCKED ? VECTOR_ITEMS : (ulong)workers * VECTOR_ITEMS)
#define STEP_ITEMS ((ulong)workers * VECTOR_ITEMS * LOADS_PER_STEP)

// Tallies a work-item's vectors, from the one at item `i` until item `last`.
#if LOADS_AHEAD
// A compiler takes long over each tally_item() that is written out. Loading ahead keeps memory as
// busy with half as many of those, and a short last step needs no loop of its own.
INLINE void tally_vectors(tally_t* tally, INPUT_PARAMETERS, ulong i, ulong last, ulong row,
                          uint workers) {
  if (i >= last) return;
  // Counting them down is faster than testing each one's place.
  uint left = ((last - i) / VECTOR_ITEMS - 1) / workers + 1;

  vector_t ahead[LOADS_PER_STEP];
  UNROLL
  for (uint j = 0; j < LOADS_PER_STEP; ++j) {
    if (j == 0 || j < left) ahead[j] = load_vector(INPUT(bound), i + j * LOAD_SPACING, row);
  }
  NO_UNROLL
  for (;; left -= LOADS_PER_STEP, i += STEP_ITEMS) {
    vector_t vectors[LOADS_PER_STEP];
    UNROLL
    for (uint j = 0; j < LOADS_PER_STEP; ++j) {
      vectors[j] = ahead[j];
      if (LOADS_PER_STEP + j < left)
        ahead[j] = load_vector(INPUT(bound), i + STEP_ITEMS + j * LOAD_SPACING, row);
    }
    UNROLL
    for (uint j = 0; j < LOADS_PER_STEP; ++j) {
      if (j == 0 || j < left) tally_vector(tally, bound, vectors[j], i + j * LOAD_SPACING);
    }
    if (left <= LOADS_PER_STEP) return;
  }
}
#else
INLINE void tally_vectors(tally_t* tally, INPUT_PARAMETERS, ulong i, ulong last, ulong row,
                          uint workers) {
#if IS_PER_CORE
  VECTORISE
#endif
  for (; i + (LOADS_PER_STEP - 1) * LOAD_SPACING < last; i += STEP_ITEMS) {
    vector_t vectors[LOADS_PER_STEP];
    UNROLL
    for (uint j = 0; j < LOADS_PER_STEP; ++j)
      vectors[j] = load_vector(INPUT(bound), i + j * LOAD_SPACING, row);
    UNROLL
    for (uint j = 0; j < LOADS_PER_STEP; ++j)
      tally_vector(tally, bound, vectors[j], i + j * LOAD_SPACING);
  }
  for (; LOADS_PER_STEP > 1 && i < last; i += LOAD_SPACING) {
    tally_vector(tally, bound, load_vector(INPUT(bound), i, row), i);
  }
}
#endif

// Tallies items `begin` to `end - 1` of one row, of which this is work-item `worker` of `workers`.
INLINE void tally_row(tally_t* tally, INPUT_PARAMETERS, ulong begin, ulong end, ulong row,
                      uint worker, uint workers) {
  const ulong first = first_aligned(bound, begin, end, row);
  const ulong last = end - (end - first) % VECTOR_ITEMS;
  const ulong skipped = (ulong)worker * VECTOR_ITEMS * (LOADS_ARE_BLOCKED ? LOADS_PER_STEP : 1);
  tally_vectors(tally, INPUT(bound), first + skipped, last, row, workers);

  // The items before the first whole vector and after the last.
  const ulong head = first - begin;
  for (ulong k = worker; k < head + (end - last); k += workers) {
    const ulong i = k < head ? begin + k : last + (k - head);
    tally_item(tally, bound, load_item(INPUT(bound), i, row), i);
  }
}

// The same for any items. Each row of an image goes to a team that is small enough for its members
// to have several vectors each, and large enough to leave nobody without a row.
INLINE void tally_items(tally_t* tally, INPUT_PARAMETERS, ulong begin, ulong end, uint worker,
                        uint workers) {
#if HAS_ROWS
  if (begin >= end) return;
  const ulong length = bound->items_row_length;
  const ulong first_row = row_of(bound, begin), last_row = row_of(bound, end - 1);
  const uint fitting = min(length / (8 * VECTOR_ITEMS), (ulong)workers / 8);
  const uint spread = workers / (last_row + 1 - first_row);
  const uint team = min(max(max(fitting, spread) / 8 * 8, 8u), workers), teams = workers / team;
  if (worker / team >= teams) return;
  for (ulong row = first_row + worker / team; row <= last_row; row += teams) {
    tally_row(tally, INPUT(bound), max(row * length, begin), end_of_row(bound, row, end), row,
              worker % team, team);
  }
#else
  tally_row(tally, INPUT(bound), begin, end, 0, worker, workers);
#endif
}

// This work-item's part of the whole input: a contiguous chunk for a core.
INLINE void tally_own_part(tally_t* tally, INPUT_PARAMETERS) {
#if IS_PER_CORE
  const chunk_t chunk = chunk_of_group(item_count(bound), get_num_groups(0), 64);
  tally_items(tally, INPUT(bound), chunk.begin, chunk.end, 0, 1);
#else
  tally_items(tally, INPUT(bound), 0, item_count(bound), get_global_id(0), get_global_size(0));
#endif
}
