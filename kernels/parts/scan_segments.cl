// Makes a scan start again in each segment. It scans pairs of a value and whether a segment has
// begun, and what comes before a beginning is forgotten. Two earlier launches write a mark for each
// item, bound->scan_marks, so that none has to search for its segment.

#include "parts/offsets_check.cl"

// parameter output_t  The generated combine_values() joins two.

#define IN_NO_SEGMENT 0
#define FIRST_OF_SEGMENT 1
#define LATER_IN_SEGMENT 2

typedef struct {
  output_t value, has_begun;
} scan_t;

INLINE scan_t combine(const bound_t* bound, scan_t a, scan_t b) {
  const scan_t both = {b.has_begun != 0 ? b.value : combine_values(bound, a.value, b.value),
                       a.has_begun != 0 || b.has_begun != 0};
  return both;
}

INLINE scan_t term_at(INPUT_PARAMETERS, ulong i) {
  const uchar mark = bound->scan_marks[i];
  scan_t term = {0, mark != LATER_IN_SEGMENT};
  if (mark != IN_NO_SEGMENT) term.value = load_sample(bound, i);
#if IS_EXCLUSIVE
  if (mark == FIRST_OF_SEGMENT) term.value = combine_values(bound, bound->scan_initial, term.value);
#endif
  return term;
}

INLINE void put_result(const bound_t* bound, __global output_t* output, ulong i, scan_t result) {
  const uchar mark = bound->scan_marks[i];
#if IS_EXCLUSIVE
  if (mark == FIRST_OF_SEGMENT) result.value = bound->scan_initial;
#endif
  if (mark != IN_NO_SEGMENT) output[i] = result.value;
}

__kernel WORK_GROUP void mark_items(BOUND_PARAMETERS, VERDICT_PARAMETERS) {
  const bound_t bound = BOUND_VALUES;
  __global uchar* const marks = (__global uchar*)bound.scan_marks;
  const chunk_t chunk = own_chunk(item_count(&bound));
  const chunk_t kept =
      items_in_segments(&bound, 0, OFFSETS_ARE_GOOD(bound.status) ? bound.segments_count : 0);
  FOR_MY_PART(i, chunk)
  marks[i] = i >= kept.begin && i < kept.end ? LATER_IN_SEGMENT : IN_NO_SEGMENT;
}

__kernel WORK_GROUP void mark_segments(BOUND_PARAMETERS, VERDICT_PARAMETERS) {
  const bound_t bound = BOUND_VALUES;
  __global uchar* const marks = (__global uchar*)bound.scan_marks;
  const chunk_t chunk = own_chunk(OFFSETS_ARE_GOOD(bound.status) ? bound.segments_count : 0);
  FOR_MY_PART(number, chunk) {
    const chunk_t segment = items_in_segments(&bound, number, number + 1);
    if (segment.begin < segment.end) marks[segment.begin] = FIRST_OF_SEGMENT;
  }
}
