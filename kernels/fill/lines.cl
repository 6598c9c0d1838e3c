// A core gathers each digit's items in a line, and writes a line when it is full. Writing them one
// by one keeps a cache line and a page of the output in use for every digit.
// Needs: GATHERS_LINES, for plain cargo only.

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
