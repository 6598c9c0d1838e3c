// Turns one column's totals into the statistics that were asked for. Every column needs the counts
// from before the call, so the last one writes the new ones.

// parameter WEIGHT_HAS_SUM
// parameter WEIGHT_HAS_SUM_OF_SQUARES
// parameter WEIGHT_HAS_MEAN
// parameter WEIGHT_HAS_VARIANCE
// parameter WEIGHT_HAS_MINIMUM
// parameter WEIGHT_HAS_MAXIMUM
// parameter WEIGHT_IS_LAST

#if WEIGHT_IS_INTEGER
typedef ulong weight_sum_t;
#define weight_put_sum(place, total, is_signed) \
  put_wide(place, total, is_signed, pass.accumulates, status)
#define weight_sum_as_real real_of_wide
#else
typedef output_t weight_sum_t;
#define weight_put_sum(place, total, is_signed) put_real(place, total, pass.accumulates)
#define weight_sum_as_real(total) real_sum(total, real_of_part(0))
#endif

// With no weights at all, the rank is 0, which is a NaN's.
INLINE void weight_put_extreme(__global weight_value_t* place, weight_rank_t rank, bool is_minimum,
                               bool has_old, bool has_new) {
  if (has_old) rank = max(rank, weight_rank(*place, is_minimum));
  const bool is_zero = WEIGHT_IS_INTEGER && !has_old && !has_new;
  *place = is_zero ? 0 : weight_of_key(is_minimum ? ~rank : rank);
}

#if WEIGHT_HAS_MEAN
INLINE void weight_put_moments(__global output_t* mean, __global output_t* variance, cell_t cell,
                               count_t old_count, count_t count) {
  if (count == 0 && old_count > 0) return;
  moments_t moments = {real_of_long(count)};
  moments.mean = real_quotient(weight_sum_as_real(cell.weight_sum), moments.count);
#if WEIGHT_HAS_VARIANCE
  moments.squares = squared_deviations(cell.weight_spread, moments.count);
#endif
  if (old_count > 0) {
    moments_t old = {real_of_long(old_count), real_of_output(*mean)};
    if (WEIGHT_HAS_VARIANCE) old.squares = real_product(real_of_output(*variance), old.count);
    moments = joined(old, moments);
  }
  *mean = output_of_real(moments.mean);
  if (WEIGHT_HAS_VARIANCE)
    *variance = output_of_real(real_quotient(moments.squares, moments.count));
}
#endif

__kernel WORK_GROUP void weight_finish(
    __global uint* status, ulong status_offset, VERDICT_PARAMETERS, pass_t pass,
    __global uint* result_words, ulong result_offset, __global count_t* counts, ulong counts_offset,
    __global weight_sum_t* sums, ulong sums_offset, __global weight_sum_t* squares,
    ulong squares_offset, __global output_t* means, ulong means_offset,
    __global output_t* variances, ulong variances_offset, __global weight_value_t* minima,
    ulong minima_offset, __global weight_value_t* maxima, ulong maxima_offset) {
  if (status) status += status_offset;
  if (!OFFSETS_ARE_GOOD(status)) return;
  const IN_GLOBAL(space_cells_t) cells = result_at(result_words + result_offset, &pass, 0).cells;
  const chunk_t chunk =
      chunk_of_group(pass.segments * pass.slots, get_num_groups(0), WORK_GROUP_SIZE);

  for (uint i = chunk.begin + get_local_id(0); i < chunk.end; i += WORK_GROUP_SIZE) {
    const cell_t cell = IN_GLOBAL(space_load_totals)(cells, i);
    const count_t count = ((__global count_t*)cells.counts)[i];
    const count_t old_count = pass.accumulates ? counts[counts_offset + i] : 0;
#if WEIGHT_HAS_SUM
    weight_put_sum(sums + sums_offset + i, cell.weight_sum, WEIGHT_IS_SIGNED);
#endif
#if WEIGHT_HAS_SUM_OF_SQUARES
    weight_put_sum(squares + squares_offset + i, cell.weight_squares, false);
#endif
#if WEIGHT_HAS_MEAN
    weight_put_moments(means + means_offset + i,
                       variances + variances_offset + i * WEIGHT_HAS_VARIANCE, cell, old_count,
                       count);
#endif
#if WEIGHT_HAS_MINIMUM
    weight_put_extreme(minima + minima_offset + i, cell.weight_minimum, true, old_count, count);
#endif
#if WEIGHT_HAS_MAXIMUM
    weight_put_extreme(maxima + maxima_offset + i, cell.weight_maximum, false, old_count, count);
#endif
    if (WEIGHT_IS_LAST) put_count(counts + counts_offset + i, count, pass.accumulates, status);
  }
}
