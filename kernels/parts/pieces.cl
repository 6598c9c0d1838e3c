// Counts, scans and fills in one kernel, from items that lie in buckets. A bucket is a run of bins
// whose items are known to lie together, in the order of their numbers. A work-group takes a window
// of a bucket's bins, as many as local memory has cursors for, and a piece of its items.
//
// Most buckets are one piece. To share out a full one, all positions are cut into equal cells, each
// with a group of its own: a bucket longer than a cell has a piece for each cell that starts in it.
// Those groups need each other's counts. Each either counts the whole bucket, or reads the rows
// of parts/piece_rows.cl.
//
// The entry file says how items are found, with source_t, source_space_t and these:
//   open_source()   bucket_at(position)   range_of(bucket)   kept_before(job)
//   load_tile()   is_one_tile(range)

#include "parts/piece_rows.cl"
#include "parts/window_sort.cl"

INLINE uint quotient_up(uint value, uint divisor) { return (value + divisor - 1) / divisor; }

INLINE range_t share_of(range_t whole, const job_t* job) {
  const uint each = quotient_up(whole.end - whole.begin, job->pieces);
  const uint begin = min(whole.begin + job->piece * each, whole.end);
  return (range_t){begin, min(begin + each, whole.end)};
}

// The cells' jobs come first, and then the buckets'. One with nothing to do has no pieces.
INLINE job_t find_job(const bound_t* bound, const source_t* source, __local space_t* space,
                      const layout_t* layout, uint number, __global const uint2* notes,
                      bool has_notes) {
  job_t job = {.number = number, .bucket = number - layout->cells};
  const bool is_cell = number < layout->cells;
  const uint length = max(quotient_up(source->items, layout->cells), layout->least_piece);
  if (IS_NEEDED(is_cell && !has_notes)) {
    const uint found = bucket_at(bound, source, &space->source, &space->sorter, number * length);
    if (is_cell) job.bucket = found;
  }
  if (is_cell && has_notes) job.bucket = notes[number].x;
  const bool is_idle = is_cell && (number * length >= source->items || job.bucket == NO_SLOT);
  if (!IS_NEEDED(!is_idle)) return job;
  job.mine = job.whole = range_of(bound, source, &space->source, &space->sorter, job.bucket);
  job.pieces = !is_idle && is_cell == (job.whole.end - job.whole.begin > length);
  if (job.pieces == 0 || (!is_cell && !HAS_SEGMENTS)) return job;

  job.first_cell = quotient_up(job.whole.begin, length);
  if (!is_cell) return job;
  job.pieces = quotient_up(job.whole.end, length) - job.first_cell;
  job.piece = number - job.first_cell;
  job.mine = share_of(job.whole, &job);
  return job;
}

// Leaves in the cursors how many items of the range come before each bin of the window.
INLINE void count_keys(INPUT_PARAMETERS, source_t* source, __local space_t* space, const job_t* job,
                       window_t window, range_t range) {
  const bool has_earlier = range.begin < job->mine.begin;
  uint below = 0;
  do {
    uint keys[ITEMS_PER_WORK_ITEM], distances[ITEMS_PER_WORK_ITEM];
    const uint length =
        load_tile(INPUT(bound), source, &space->source, &space->sorter, job, range, keys, distances)
            .length;
    FOR_EACH_ROUND(j, length) {
      const uint bin = keys[j] - window.first;
      const bool is_earlier = range.begin + position_of(j, length) < job->mine.begin;
      below += keys[j] < window.first;
      if (bin < window.bins)
        atomic_inc((is_earlier ? space->sorter.words : space->cursors + 1) + bin);
    }
    range.begin += length;
  } while (range.begin < range.end);
  if (below != 0) atomic_add(space->cursors, below);
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_MY_SHARE(bin, has_earlier ? window.bins : 0)
  space->cursors[bin + 1] += space->sorter.words[bin];
  scan_counts(bound, space->cursors, window.bins + 1, space->sorter.sum_space);
}

// Sets each cursor to where this piece's items of that bin go. The pieces share the writing of the
// offsets.
INLINE void start_cursors(__local space_t* space, const job_t* job, window_t window,
                          const rows_t* rows, bool reads_rows, uint base,
                          const outputs_t* outputs) {
  const range_t written = share_of((range_t){0, window.offsets}, job);
  if (reads_rows) {
    add_columns(space->sorter.words, written, rows, job->pieces, 0, 0);
    add_columns(space->cursors, (range_t){0, window.bins}, rows, job->pieces, job->piece,
                window.bins > RADIX ? rows->own : 0);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_MY_SHARE(bin, window.offsets) {
    const uint start = base + space->cursors[bin], other = space->sorter.words[bin];
    if (bin >= written.begin && bin < written.end)
      outputs->offsets[window.first_bin + bin] = reads_rows ? base + other : start;
    space->cursors[bin] = reads_rows ? start : start + other;
  }
  REJOIN();
}

INLINE void place_piece(INPUT_PARAMETERS, source_t* source, __local space_t* space,
                        const job_t* job, window_t window, const outputs_t* outputs) {
  __local const uint* const sorted = space->sorter.words;
  range_t range = job->mine;
  do {
    uint keys[ITEMS_PER_WORK_ITEM], words[ITEMS_PER_WORK_ITEM];
    const tile_t tile =
        load_tile(INPUT(bound), source, &space->source, &space->sorter, job, range, keys, words);
    make_words(outputs, window, tile, keys, words);
    const uint kept = sort_words(bound, &space->sorter, window, keys, words, tile.length).kept;
    range.begin += tile.length;

    // A run of one bin starts at that bin's cursor, and moves it on.
    FOR_MY_SHARE(k, kept) {
      const uint bin = KEY_OF(sorted[k]), before = KEY_OF(sorted[max(k, 1u) - 1]);
      if (bin != before) space->cursors[bin] -= k;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_MY_SHARE(k, kept) {
      put_word(bound, outputs, window, tile, sorted[k], space->cursors[KEY_OF(sorted[k])] + k);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_MY_SHARE(k, range.begin < range.end ? kept : 0) {
      const uint bin = KEY_OF(sorted[k]), after = KEY_OF(sorted[min(k + 1, kept - 1)]);
      if (k + 1 == kept | bin != after) space->cursors[bin] += k + 1;
    }
    REJOIN();
  } while (range.begin < range.end);
}

// The table starts with a note from each job's count: its bucket or NO_SLOT, and the items it
// keeps.
__kernel WORK_GROUP void place(PLACE_PARAMETERS) {
  __local space_t space;
  const bound_t bound = BOUND_VALUES;
  const outputs_t outputs = OUTPUTS;
  if (!start_launch(&bound, verdicts, verdicts_offset, steps, &space.faults)) return;
  source_t source = open_source(&bound, &layout, spare + spare_offset);
  __global uint2* const notes = (__global uint2*)(table + table_offset);
  const uint group = get_group_id(0);
  const uint job_number = layout.windows == 1 ? group : group / layout.windows;
  const job_t job =
      find_job(&bound, &source, &space, &layout, job_number, notes, !(steps & COUNTS));

  const uint number = group - job_number * layout.windows;
  window_t window = {number * layout.window_bins};
  window.first_bin = job.bucket * layout.bucket_bins + window.first;
  const bool takes_note = !(steps & PLACES) && number == 0 && get_local_id(0) == 0;
  if (job.pieces == 0 || window.first_bin >= max(layout.bins, 1u)) {
    if (takes_note) notes[job.number] = (uint2)(NO_SLOT, 0);
    return;
  }
  const uint bins_left = layout.bins - window.first_bin;
  window.bins = min(min(layout.window_bins, layout.bucket_bins - window.first), bins_left);
  window.offsets = window.bins + (window.bins == bins_left);
  const uint base = kept_before(&bound, &layout, &space.sorter, notes, &job, steps);
  if (steps & PLACES && job.pieces == 1 && is_one_tile(&source, job.whole)) {
    place_only_tile(INPUT(&bound), &source, &space, &job, window, base, &outputs);
    return;
  }

  // A piece writes its row and waits for the others'. If they are late, it counts their items too.
  const rows_t rows = find_rows(&layout, notes, &job, number);
  bool writes_row = job.pieces > 1 && steps & WRITES_ROWS;
  bool reads_rows = job.pieces > 1 && !(steps & COUNTS);
  while (true) {
    FOR_MY_SHARE(bin, window.bins + 1) space.cursors[bin] = space.sorter.words[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    const range_t counted = reads_rows   ? (range_t){job.mine.end, job.mine.end}
                            : writes_row ? job.mine
                                         : job.whole;
    if (IS_NEEDED(!reads_rows)) count_keys(INPUT(&bound), &source, &space, &job, window, counted);
    if (takes_note) notes[job.number] = (uint2)(job.bucket, space.cursors[window.bins]);
    FOR_MY_SHARE(bin, writes_row ? window.bins + 1 : 0) rows.own[bin] = space.cursors[bin];
    REJOIN();
    if (!(steps & PLACES)) return;
    if (!writes_row) break;
    reads_rows = others_arrive(marks + marks_offset + job.first_cell * layout.windows + number,
                               layout.windows, call, &job, &space.is_late);
    writes_row = false;
  }
  start_cursors(&space, &job, window, &rows, reads_rows, base, &outputs);
  place_piece(INPUT(&bound), &source, &space, &job, window, &outputs);
}
