// Adds up the counters that each core has left in scratch. With many bins, that is quicker than an
// atomic for each from every core, and the counts need no clearing.
// Needs: put_count(); one share for each core, in one segment with no weights.

#define BLOCK 256

__kernel WORK_GROUP void merge_rows(__global uint* status, ulong status_offset, pass_t pass,
                                    __global ulong* scratch, ulong scratch_offset,
                                    __global count_t* counts, ulong counts_offset) {
  const chunk_t chunk = chunk_of_group(pass.slots, get_num_groups(0), BLOCK);
  for (ulong first = chunk.begin; first < chunk.end; first += BLOCK) {
    const size_t length = min(chunk.end - first, (ulong)BLOCK);
    count_t totals[BLOCK] = {0};
    for (ulong core = 0; core < pass.shares; ++core) {
      __global const uint* const row =
          global_cells_at(scratch + scratch_offset + core * CELL_WORDS, CAPACITY).counts + first;
      VECTORISE
      for (size_t k = 0; k < length; ++k) totals[k] += row[k];
    }
    for (size_t k = 0; k < length; ++k) {
      put_count(counts + counts_offset + first + k, totals[k], pass.accumulates,
                status ? status + status_offset : 0);
    }
  }
}
