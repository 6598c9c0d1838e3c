// Subtracts the histograms of some items from those of more, one array at a time.

#include "parts/clear.cl"

// parameter count_t

// A sum wraps as the histograms' own would, but a count below zero shows that the part is none.
#define SUBTRACTION(name, type, is_count)                                                         \
  __kernel WORK_GROUP void name(                                                                  \
      __global uint* status, ulong status_offset, __global const type* whole, ulong whole_offset, \
      __global const type* part, ulong part_offset, __global type* rest, ulong rest_offset,       \
      __global const uint* parents, ulong parents_offset, ulong whole_segments, uint cells,       \
      uint slots) {                                                                               \
    if (status) status += status_offset;                                                          \
    const chunk_t chunk = chunk_of_group(cells, get_num_groups(0), WORK_GROUP_SIZE);              \
    for (uint i = chunk.begin + get_local_id(0); i < chunk.end; i += WORK_GROUP_SIZE) {           \
      const ulong parent = parents ? parents[parents_offset + i / slots] : i / slots;             \
      const ulong first = histocl_checked_index(parent, whole_segments, status) * slots;          \
      const type all = whole[whole_offset + first + i % slots], some = part[part_offset + i];     \
      if (is_count && some > all) histocl_report_fault(status, HISTOCL_OVERFLOW);                 \
      rest[rest_offset + i] = all - some;                                                         \
    }                                                                                             \
  }

SUBTRACTION(subtract_counts, count_t, true)
SUBTRACTION(subtract_sums, ulong, false)
