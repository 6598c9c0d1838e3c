// How the pieces of a full bucket learn each other's counts. Each writes a row of a table, which
// says how many of its items come before each bin of the window, and adds up the columns of all the
// rows.

#include "parts/piece_types.cl"

// parameter PIECES_MEET  They read the rows in the launch that writes them.

// Those of one bucket and window.
typedef struct {
  __global uint *first, *own;
  uint stride;
} rows_t;

// In the table, the rows follow the notes.
INLINE rows_t find_rows(const layout_t* layout, __global uint2* notes, const job_t* job,
                        uint window_number) {
  const uint stride = layout->windows * (layout->window_bins + 1);
  __global uint* const first = (__global uint*)(notes + layout->cells + layout->buckets) +
                               job->first_cell * stride + window_number * (layout->window_bins + 1);
  return (rows_t){first, first + job->piece * stride, stride};
}

// Rows before `earlier` give their next column, which is where that bin ends. With `own_row`, it
// skips the bins that this has no items in.
INLINE void add_columns(__local uint* sums, range_t columns, const rows_t* rows, uint pieces,
                        uint earlier, __global const uint* own_row) {
  const uint me = get_local_id(0);
  const uint lane_bits = bits_for(clamp(columns.end - columns.begin, 1u, (uint)WORK_GROUP_SIZE));
  const uint lanes = 1u << lane_bits, crews = WORK_GROUP_SIZE >> lane_bits, crew = me >> lane_bits;
  NO_UNROLL
  for (uint bin = columns.begin + me % lanes; bin < columns.end && crew < pieces; bin += lanes) {
    if (own_row && own_row[bin] == own_row[bin + 1]) continue;
    uint sum = 0;
    NO_UNROLL
    for (uint first = crew; first < pieces; first += 12 * crews) {
      uint counts[12];
      UNROLL_UNLESS_POCL
      for (uint k = 0, row = first; k < 12; ++k, row += crews)
        counts[k] = row < pieces ? rows->first[row * rows->stride + bin + (row < earlier)] : 0;
      UNROLL_UNLESS_POCL
      for (uint k = 0; k < 12; ++k) sum += counts[k];
    }
    atomic_add(sums + bin, sum);
  }
}

#if PIECES_MEET
// Marks this piece's row as written, and returns whether all the others' are. Their groups may not
// run until this one ends, so it waits only about as long as it would take to count their items
// itself. A mark is the number of the plan's call, and so needs no clearing.
INLINE bool others_arrive(volatile __global ulong* marks, uint step, ulong call, const job_t* job,
                          __local uint* is_late) {
  if (get_local_id(0) == 0) *is_late = 0;
  device_fence();
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (get_local_id(0) == 0) marks[job->piece * step] = call;
  uint patience = 256 + (job->whole.end - job->whole.begin) / 1024;
  FOR_MY_SHARE(piece, job->pieces) {
    while (patience > 0 && marks[piece * step] != call) --patience;
  }
  device_fence();
  REJOIN();
  if (patience == 0) atomic_or(is_late, 1);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  return !*is_late;
}
#else
#define others_arrive(marks, step, call, job, is_late) false
#endif
