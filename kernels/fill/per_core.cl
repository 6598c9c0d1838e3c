// One pass of a grouping with a contiguous chunk on each core, which makes it stable for free.
// Needs: find_grouped_slots(); 4 * (RADIX + 1) words of local memory.

// Several copies of the counters, so that a hot digit doesn't wait for its own last increment.
#define COPIES 4

__kernel WORK_GROUP void count_digits(COUNT_DIGITS_PARAMETERS) {
  __local uint counters[COPIES][RADIX + 1];
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = CHUNK_OF_PASS(&bound, STRIP);
  const span_t span = segments_in(&bound, chunk);
  for (uint copy = 0; copy < COPIES; ++copy) {
    for (uint digit = 0; digit <= RADIX; ++digit) counters[copy][digit] = 0;
  }

  plain_t were_plain = {true};
  for (ulong first = chunk.begin; first < chunk.end;) {
    const strip_t strip = strip_at(&bound, first, chunk.end);
    uint places[STRIP];
    find_grouped_slots(INPUT(&bound), span, strip, places, &were_plain);
    for (uint j = 0; j < strip.length; ++j)
      places[j] = places[j] == NO_SLOT ? RADIX : digit_of(places[j], shift);
    size_t j = 0;
    for (; j + COPIES <= strip.length; j += COPIES) {
      UNROLL
      for (size_t copy = 0; copy < COPIES; ++copy) ++counters[copy][places[j + copy]];
    }
    for (; j < strip.length; ++j) ++counters[0][places[j]];
    first += strip.length;
  }

  for (uint digit = 0; digit < digits; ++digit) {
    uint total = 0;
    for (uint copy = 0; copy < COPIES; ++copy) total += counters[copy][digit];
    table[table_offset + table_entry(digit)] = total;
  }
  close_table(table + table_offset, digits);
}

__kernel WORK_GROUP void fill(FILL_PARAMETERS) {
  __local place_t cursors[RADIX];
  const bound_t bound = BOUND_VALUES;
  const chunk_t chunk = CHUNK_OF_PASS(&bound, STRIP);
  const span_t span = segments_in(&bound, chunk);
  const outputs_t outputs = FILL_OUTPUTS;
  WRITE_OFFSETS(&bound)
  for (uint digit = 0; digit < digits; ++digit) {
    cursors[digit] = table[table_offset + table_entry(digit)];
  }

  plain_t were_plain = {true};
  for (ulong first = chunk.begin; first < chunk.end;) {
    const strip_t strip = strip_at(&bound, first, chunk.end);
    uint slots[STRIP];
    find_grouped_slots(INPUT(&bound), span, strip, slots, &were_plain);
    for (uint j = 0; j < strip.length; ++j) {
      note_slot(&outputs, first + j, slots[j]);
      if (slots[j] == NO_SLOT) continue;
      const place_t place = cursors[digit_of(slots[j], shift)]++;
      put_item(&bound, &outputs, place,
               IS_FIRST_PASS ? first + j : items_in[items_in_offset + first + j]);
      put_slot(&outputs, place, slots[j]);
      if (WRITES_KEYS) keys_out[keys_out_offset + place] = slots[j];
    }
    first += strip.length;
  }
}
