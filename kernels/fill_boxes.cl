// Turns boxes into entries, one for each bin that a box is in, which a plain grouping then lists.
// measure() counts each box's entries, and a scan makes those counts the `starts`. expand() shares
// out the entries and not the boxes, so a huge box holds nobody up.

#include "parts/box.cl"
#include "parts/payload.cl"

// There is one more start than the `size` items.
__kernel WORK_GROUP void measure(BOUND_PARAMETERS, VERDICT_PARAMETERS, __global ulong* starts,
                                 ulong starts_offset, ulong size) {
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = own_chunk(size + 1), none = {0, 0};
  const chunk_t kept = OFFSETS_ARE_GOOD(bound.status)
                           ? overlap_of(chunk, items_in_segments(&bound, 0, segment_count(&bound)))
                           : none;
  const span_t span = segments_in(&bound, kept);
  FOR_MY_PART(i, chunk) {
    const bool is_kept = i >= kept.begin && i < kept.end;
    starts[starts_offset + i] = is_kept ? box_of(INPUT(&bound), span, i).cells : 0;
  }
}

// The box's cell of this number, counted row by row.
INLINE uint cell_in(const box_t* box, uint number) {
  uint cell = box->first_cell, step = 1;
  UNROLL
  for (int d = DIMENSIONS - 1; d >= 0; --d) {
    const side_t side = box->sides[d];
    const uint bin = side.first + (d == 0 ? number : number % side.bins);
    cell += (bin < side.extent ? bin : bin - side.extent) * step;
    number /= side.bins;
    step *= side.extent;
  }
  return cell;
}

// `range` gets 0 and the number of entries, as the offsets of one segment. If the boxes' own
// offsets are bad, so are these, and the grouping then writes nothing either.
__kernel WORK_GROUP void expand(BOUND_PARAMETERS, VERDICT_PARAMETERS, __global const ulong* starts,
                                ulong starts_offset, ulong size, ulong room, __global uint* cells,
                                ulong cells_offset, __global entry_t* entries, ulong entries_offset,
                                __global ulong* range, ulong range_offset, __global ulong* needed,
                                ulong needed_offset) {
  const bound_t bound = BOUND_VALUES;
  starts += starts_offset;
  const ulong total = starts[size];
  if (get_global_id(0) == 0) {
    const bool are_good = OFFSETS_ARE_GOOD(bound.status);
    range[range_offset] = !are_good;
    range[range_offset + 1] = min(total, room);
    if (needed && are_good) needed[needed_offset] = total;
    if (total > room) histocl_report_fault(bound.status, HISTOCL_CONTAINER_FULL);
  }

  const chunk_t chunk = own_chunk(min(total, room));
  if (chunk.begin == chunk.end) return;
  chunk_t items = {0, 0};
  MOVE_TO_LAST(ulong, items.begin, size - 1, starts[middle] <= chunk.begin)
  MOVE_TO_LAST(ulong, items.end, size, starts[middle - 1] < chunk.end)
  const span_t span = segments_in(&bound, items);
  ulong item = items.begin;
  box_t box = box_of(INPUT(&bound), span, item);
  FOR_MY_PART(entry, chunk) {
    if (entry >= starts[item + 1]) {
      if (entry >= starts[++item + 1])
        MOVE_TO_LAST(ulong, item, items.end - 1, starts[middle] <= entry)
      box = box_of(INPUT(&bound), span, item);
    }
    cells[cells_offset + entry] = cell_in(&box, entry - starts[item]);
    entries[entries_offset + entry] = payload_entry(&bound, item);
  }
}
