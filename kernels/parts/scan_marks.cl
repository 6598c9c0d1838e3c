// Makes a scan start again in each segment, and pass over masked items. Two earlier launches write
// marks for each item, bound->scan_marks, so that none has to search for its segment. The scan is
// then of values with their marks, and what comes before a beginning is forgotten.

#include "parts/offsets_check.cl"

// parameter output_t  The generated combine_values() joins two.
// parameter marks_t  Is as wide, so that a pair has no padding.

// An item in no segment BEGINS, and is not kept.
#define IS_KEPT 1
#define BEGINS 2

typedef struct {
  output_t value;
  marks_t marks;
} scan_t;

// A user's operator has no known identity to stand for a masked item.
INLINE output_t joined_values(const bound_t* bound, scan_t a, scan_t b) {
  if (HAS_CONDITIONS && !(b.marks & IS_KEPT)) return a.value;
  if (HAS_CONDITIONS && !(a.marks & IS_KEPT)) return b.value;
  return combine_values(bound, a.value, b.value);
}

INLINE scan_t combine(const bound_t* bound, scan_t a, scan_t b) {
  const scan_t both = {b.marks & BEGINS ? b.value : joined_values(bound, a, b),
                       b.marks & BEGINS ? b.marks : a.marks | b.marks};
  return both;
}

INLINE scan_t term_at(INPUT_PARAMETERS, ulong i) {
  scan_t term = {0, bound->scan_marks[i]};
  if (term.marks & IS_KEPT) term.value = load_sample(bound, i);
#if IS_EXCLUSIVE
  const scan_t initial = {bound->scan_initial, IS_KEPT | BEGINS};
  if (term.marks & BEGINS) term = (scan_t){joined_values(bound, initial, term), initial.marks};
#endif
  return term;
}

INLINE void put_result(const bound_t* bound, __global output_t* output, ulong i, scan_t result) {
  const uchar marks = bound->scan_marks[i];
#if IS_EXCLUSIVE
  if (marks & BEGINS) result.value = bound->scan_initial;
#endif
  if (marks & IS_KEPT) output[i] = result.value;
}

__kernel WORK_GROUP void mark_items(BOUND_PARAMETERS, VERDICT_PARAMETERS) {
  const bound_t bound = BOUND_VALUES;
  __global uchar* const marks = (__global uchar*)bound.scan_marks;
  const chunk_t chunk = own_chunk(item_count(&bound));
  const chunk_t all =
      items_in_segments(&bound, 0, OFFSETS_ARE_GOOD(bound.status) ? segment_count(&bound) : 0);
  FOR_MY_PART(i, chunk) {
    marks[i] = i < all.begin || i >= all.end                                     ? BEGINS
               : !HAS_CONDITIONS || meets_conditions(&bound, item_at(&bound, i)) ? IS_KEPT
                                                                                 : 0;
  }
}

__kernel WORK_GROUP void mark_segments(BOUND_PARAMETERS, VERDICT_PARAMETERS) {
  const bound_t bound = BOUND_VALUES;
  __global uchar* const marks = (__global uchar*)bound.scan_marks;
  const chunk_t chunk = own_chunk(OFFSETS_ARE_GOOD(bound.status) ? segment_count(&bound) : 0);
  FOR_MY_PART(number, chunk) {
    const chunk_t segment = items_in_segments(&bound, number, number + 1);
    if (segment.begin < segment.end) marks[segment.begin] |= BEGINS;
  }
}
