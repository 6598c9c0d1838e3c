// One pass of a grouping with a contiguous piece on each core, which makes it stable for free.

#define IS_PER_CORE 1

#include "parts/fill_pass.cl"
#if IS_FIRST_PASS
#include "parts/fill_first.cl"  // find_keys(), from the axes
#else
#include "parts/fill_later.cl"  // find_keys(), from the pass before
#endif

// A core gathers each digit's items in a line, and writes a line when it is full. Writing them one
// by one keeps a cache line and a page of the output in use for every digit.
// parameter GATHERS_LINES  For plain cargo only.

#define LINE 32
#define LINES (GATHERS_LINES ? RADIX : 1)

typedef struct {
  cargo_t values[LINE];
} cargo_line_t;

typedef struct {
  rest_t values[LINE];
} key_line_t;

typedef struct {
  cargo_t cargo[LINES][LINE];
  rest_t keys[WRITES_KEYS ? LINES : 1][LINE];
  // The first place that has not been written out.
  place_t unwritten[LINES];
} lines_t;

// Writes what the line has, up to the place `end`.
INLINE void write_line(__local lines_t* lines, const outputs_t* outputs, uint digit, place_t end) {
  const size_t begin = lines->unwritten[digit];
  lines->unwritten[digit] = end;
  if (end - begin == LINE) {
    *(__global cargo_line_t*)(outputs->cargo + begin) = *(__local cargo_line_t*)lines->cargo[digit];
    if (WRITES_KEYS)
      *(__global key_line_t*)(outputs->keys + begin) = *(__local key_line_t*)lines->keys[digit];
    for (uint k = 0; k < LINE; k += 16) PREFETCH(outputs->cargo + end + k, true);
    return;
  }
  for (size_t place = begin; place < end; ++place) {
    outputs->cargo[place] = lines->cargo[digit][place % LINE];
    if (WRITES_KEYS) outputs->keys[place] = lines->keys[digit][place % LINE];
  }
}

INLINE void put_in_line(__local lines_t* lines, const outputs_t* outputs, place_t place, uint key,
                        cargo_t cargo) {
  const uint digit = digit_of(key);
  lines->cargo[digit][place % LINE] = cargo;
  if (WRITES_KEYS) lines->keys[digit][place % LINE] = key / RADIX;
  if (place % LINE == LINE - 1) write_line(lines, outputs, digit, place + 1);
}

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
    prefetch_strip(&bound, strip);
    find_keys(INPUT(&bound), span, strip, keys, &were_plain);
    VECTORISE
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

INLINE bool has_one_key(const uint* keys, uint length) {
  if (length < STRIP || keys[0] != keys[STRIP - 1] || keys[0] == NO_SLOT) return false;
  uint differences = 0;
  VECTORISE
  for (uint j = 0; j < STRIP; ++j) differences |= keys[j] ^ keys[0];
  return differences == 0;
}

#define CARGO_OF(i) (IS_FIRST_PASS ? first_cargo(&bound, i) : cargo_in[cargo_in_offset + (i)])

__kernel WORK_GROUP void fill(FILL_PARAMETERS) {
  __local place_t cursors[RADIX];
  __local lines_t lines;
  const bound_t bound = BOUND_VALUES;
  const chunk_t piece = piece_of(&pass, ITEMS_OF_PASS(&bound), get_group_id(0));
  const span_t span = segments_in(&bound, piece);
  const outputs_t outputs = FILL_OUTPUTS;
  WRITE_OFFSETS(&bound)
  for (uint digit = 0; digit < pass.digits; ++digit) {
    cursors[digit] = TABLE_ENTRY(digit, get_group_id(0));
    if (GATHERS_LINES) lines.unwritten[digit] = cursors[digit];
  }

  plain_t were_plain = {true};
  for (ulong first = piece.begin; first < piece.end;) {
    const strip_t strip = strip_at(&bound, first, piece.end);
    uint keys[STRIP];
    prefetch_strip(&bound, strip);
    find_keys(INPUT(&bound), span, strip, keys, &were_plain);
    if (has_one_key(keys, strip.length)) {
      // As one run, or each item would wait for the cursor.
      const uint digit = digit_of(keys[0]);
      const place_t place = cursors[digit];
      if (GATHERS_LINES) write_line(&lines, &outputs, digit, place);
      for (size_t j = 0; j < STRIP; ++j) {
        put_item(&bound, &outputs, place + j, keys[0], CARGO_OF(first + j));
        move_records(&bound, first + j, place + j);
      }
      cursors[digit] = place + STRIP;
      if (GATHERS_LINES) lines.unwritten[digit] = place + STRIP;
    } else {
      for (size_t j = 0; j < strip.length; ++j) {
        if (keys[j] == NO_SLOT) continue;
        const place_t place = cursors[digit_of(keys[j])]++;
        move_records(&bound, first + j, place);
        GATHERS_LINES ? put_in_line(&lines, &outputs, place, keys[j], CARGO_OF(first + j))
                      : put_item(&bound, &outputs, place, keys[j], CARGO_OF(first + j));
      }
    }
    first += strip.length;
  }
  for (uint digit = 0; GATHERS_LINES && digit < pass.digits; ++digit) {
    write_line(&lines, &outputs, digit, cursors[digit]);
  }
}
