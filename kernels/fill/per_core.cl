// One pass of a grouping with a contiguous piece on each core, which makes it stable for free.
// Needs: find_keys(); 4 * (RADIX + 1) words of local memory.

// Several copies of the counters, so that a hot digit doesn't wait for its own last increment.
#define COPIES 4

__kernel WORK_GROUP void count_digits(PASS_PARAMETERS, __global int* bins, ulong bins_offset) {
  __local uint counters[COPIES][RADIX + 1];
  const bound_t bound = BOUND_VALUES;
  const chunk_t piece = piece_of(&pass, ITEMS_OF_PASS(&bound), get_group_id(0));
  const span_t span = segments_in(&bound, piece);
  for (uint copy = 0; copy < COPIES; ++copy) {
    for (uint digit = 0; digit <= RADIX; ++digit) counters[copy][digit] = 0;
  }

  plain_t were_plain = {true};
  for (ulong first = piece.begin; first < piece.end;) {
    const strip_t strip = strip_at(&bound, first, piece.end);
    uint keys[STRIP];
    find_keys(INPUT(&bound), span, strip, keys, &were_plain);
    for (uint j = 0; j < strip.length; ++j) {
      if (WRITES_BINS) bins[bins_offset + first + j] = keys[j] == NO_SLOT ? -1 : keys[j];
      keys[j] = keys[j] == NO_SLOT ? RADIX : digit_of(keys[j]);
    }
    size_t j = 0;
    for (; j + COPIES <= strip.length; j += COPIES) {
      UNROLL
      for (size_t copy = 0; copy < COPIES; ++copy) ++counters[copy][keys[j + copy]];
    }
    for (; j < strip.length; ++j) ++counters[0][keys[j]];
    first += strip.length;
  }

  for (uint digit = 0; digit < pass.digits; ++digit) {
    uint total = 0;
    for (uint copy = 0; copy < COPIES; ++copy) total += counters[copy][digit];
    TABLE_ENTRY(digit, get_group_id(0)) = total;
  }
  if (get_global_id(0) == 0) ITEMS_KEPT = 0;
}

__kernel WORK_GROUP void fill(FILL_PARAMETERS) {
  __local place_t cursors[RADIX];
  const bound_t bound = BOUND_VALUES;
  const chunk_t piece = piece_of(&pass, ITEMS_OF_PASS(&bound), get_group_id(0));
  const span_t span = segments_in(&bound, piece);
  const outputs_t outputs = FILL_OUTPUTS;
  WRITE_OFFSETS(&bound)
  for (uint digit = 0; digit < pass.digits; ++digit) {
    cursors[digit] = TABLE_ENTRY(digit, get_group_id(0));
  }

  plain_t were_plain = {true};
  for (ulong first = piece.begin; first < piece.end;) {
    const strip_t strip = strip_at(&bound, first, piece.end);
    uint keys[STRIP];
    find_keys(INPUT(&bound), span, strip, keys, &were_plain);
    for (size_t j = 0; j < strip.length; ++j) {
      if (keys[j] == NO_SLOT) continue;
      put_item(
          &bound, &outputs, cursors[digit_of(keys[j])]++, keys[j],
          IS_FIRST_PASS ? first_cargo(&bound, first + j) : cargo_in[cargo_in_offset + first + j]);
    }
    first += strip.length;
  }
}
