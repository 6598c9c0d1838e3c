// Counts the boxes over each bin, at a cost that doesn't depend on their size. A box adds 1 where
// it starts and -1 where it has ended, at each of its corners, and running sums along each axis
// then fill it in. The sums along the last axis are one scan of all marks.

#include "parts/box.cl"
#include "parts/counts.cl"

// A box that goes round an axis has two parts on it. `parts` has a bit for each axis on which this
// is the second.
INLINE void mark_part(const box_t* box, uint parts, __global uint* marks, uint cells) {
  for (uint corner = 0; corner < 1 << DIMENSIONS; ++corner) {
    uint cell = 0;
    bool is_inside = true;
    UNROLL
    for (uint d = 0; d < DIMENSIONS; ++d) {
      const side_t side = box->sides[d];
      const bool is_second = parts >> d & 1;
      const uint end = side.first + side.bins;
      const uint bin = corner >> d & 1 ? (is_second ? end - side.extent : min(end, side.extent))
                                       : (is_second ? 0 : side.first);
      // The scan runs on into the next row, so a mark just past the last axis belongs there.
      is_inside &= bin < side.extent || d == DIMENSIONS - 1;
      cell = cell * side.extent + bin;
    }
    cell += box->first_cell;
    if (is_inside && cell < cells) atomic_add(marks + cell, popcount(corner) % 2 ? ~0u : 1u);
  }
}

__kernel WORK_GROUP void mark_corners(BOUND_PARAMETERS, VERDICT_PARAMETERS, __global uint* marks,
                                      ulong marks_offset, uint cells) {
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = own_kept_items(&bound, OFFSETS_ARE_GOOD(bound.status), WORK_GROUP_SIZE);
  const span_t span = segments_in(&bound, chunk);
  FOR_MY_PART(i, chunk) {
    const box_t box = box_of(INPUT(&bound), span, i);
    if (box.cells == 0) continue;
    uint round = 0;
    UNROLL
    for (uint d = 0; d < DIMENSIONS; ++d)
      round |= (box.sides[d].first + box.sides[d].bins > box.sides[d].extent) << d;
    for (uint parts = round; parts != 0; parts = (parts - 1) & round)
      mark_part(&box, parts, marks + marks_offset, cells);
    mark_part(&box, 0, marks + marks_offset, cells);
  }
}

// For an axis before the last, whose `extent` bins are `step` cells apart.
__kernel WORK_GROUP void sum_along_axis(__global uint* marks, ulong marks_offset, uint cells,
                                        uint extent, uint step) {
  const chunk_t lines = own_chunk(cells / extent);
  FOR_MY_PART(line, lines) {
    __global uint* const first =
        marks + marks_offset + (uint)line / step * step * extent + (uint)line % step;
    for (uint bin = 0, sum = 0; bin < extent; ++bin) first[bin * step] = sum += first[bin * step];
  }
}

__kernel WORK_GROUP void put_counts(BOUND_PARAMETERS, VERDICT_PARAMETERS,
                                    __global const uint* marks, ulong marks_offset, uint cells,
                                    uint accumulates, __global count_t* counts,
                                    ulong counts_offset) {
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = own_chunk(OFFSETS_ARE_GOOD(bound.status) ? cells : 0);
  FOR_MY_PART(cell, chunk)
  put_count(counts + counts_offset + cell, marks[marks_offset + cell], accumulates, bound.status);
}
