// Counts a core's strip of weighted items. Their cells are made first, in a loop that becomes
// vector instructions, and serve all channels that have the same weights.

#include "parts/counters.cl"
#include "parts/strips.cl"

// Each word of each total has an array. Compilers don't vectorise a loop over arrays of mixed
// types.
#define WORDS_OF(kind) ((sizeof(kind##_t) + 7) / 8)
#define AS_WORDS(kind)           \
  union {                        \
    ulong words[WORDS_OF(kind)]; \
    kind##_t total;              \
  }
#define DECLARE_STRIP_TOTAL(kind, name, of_item) ulong name[WORDS_OF(kind)][STRIP];
#define LOAD_STRIP_TOTAL(kind, name, of_item)                                  \
  AS_WORDS(kind) name;                                                         \
  UNROLL                                                                       \
  for (uint k = 0; k < WORDS_OF(kind); ++k) name.words[k] = cells->name[k][j]; \
  cell.name = name.total;
#define STORE_STRIP_TOTAL(kind, name, of_item) \
  AS_WORDS(kind) name = {{0}};                 \
  name.total = cell.name;                      \
  UNROLL                                       \
  for (uint k = 0; k < WORDS_OF(kind); ++k) cells->name[k][j] = name.words[k];

typedef struct {
  ulong counts[STRIP];
  FOR_EACH_TOTAL(DECLARE_STRIP_TOTAL)
} strip_cells_t;

INLINE cell_t cell_in_strip(const strip_cells_t* cells, size_t j, uint count) {
  cell_t cell;
  cell.count = count;
  FOR_EACH_TOTAL(LOAD_STRIP_TOTAL)
  return cell;
}

INLINE void put_in_strip(strip_cells_t* cells, size_t j,
                         cell_t cell){FOR_EACH_TOTAL(STORE_STRIP_TOTAL)}

INLINE void find_cells(INPUT_PARAMETERS, strip_t strip, strip_cells_t* cells) {
  uint strays = 0;
  VECTORISE
  for (size_t j = 0; j < strip.length; ++j) {
    const item_t item = ITEM_OF_STRIP(strip, j);
    put_in_strip(cells, j, cell_of(bound, item));
    strays |= has_stray(bound, item);
  }
  note_strays(bound, strays);
}

INLINE void add_to_row(IN_GLOBAL(space_cells_t) row, uint counter, cell_t cell) {
  IN_GLOBAL(space_store)(row, counter, merged(IN_GLOBAL(space_load)(row, counter), cell));
}

// The counter that most of a whole strip has, if any has.
INLINE uint likely_hot_counter(const uint* counters) {
  return counters[0] == counters[21]    ? counters[0]
         : counters[42] == counters[63] ? counters[42]
         : counters[10] == counters[31] ? counters[10]
                                        : counters[52];
}

INLINE void fold_halves(strip_cells_t* cells, size_t half_length) {
  VECTORISE
  for (size_t j = 0; j < half_length; ++j) {
    const size_t other = j + half_length;
    const cell_t both = merged(cell_in_strip(cells, j, cells->counts[j]),
                               cell_in_strip(cells, other, cells->counts[other]));
    put_in_strip(cells, j, both);
    cells->counts[j] = both.count;
  }
}

INLINE cell_t cell_if(bool is_wanted, cell_t cell) {
  cell_t none = empty_cell();
  swap_if(is_wanted, &none, &cell);
  return none;
}

// Additions to one counter wait for each other, and a core that guesses wrongly which do must start
// again. So where many of a strip's items have one counter, those are added up apart.
INLINE bool count_hot_strip(IN_GLOBAL(space_cells_t) row, const uint* counters,
                            const strip_cells_t* cells) {
  const uint hot = likely_hot_counter(counters);
  uint found = 0;
  VECTORISE
  for (size_t j = 0; j < STRIP; ++j) found += counters[j] == hot;
  if (found < STRIP / 4) return false;

  ulong others = 0;
  strip_cells_t sums;
  VECTORISE
  for (size_t j = 0; j < STRIP; ++j) {
    others |= (ulong)(counters[j] != hot) << j;
    put_in_strip(&sums, j, cell_if(counters[j] == hot, cell_in_strip(cells, j, 1)));
    sums.counts[j] = counters[j] == hot;
  }
  UNROLL
  for (size_t length = STRIP / 2; length > 0; length /= 2) fold_halves(&sums, length);
  add_to_row(row, hot, cell_in_strip(&sums, 0, found));
  for (; others != 0; others &= others - 1) {
    const size_t j = 63 - clz(others & -others);
    add_to_row(row, counters[j], cell_in_strip(cells, j, 1));
  }
  return true;
}

INLINE void count_cells(IN_GLOBAL(space_cells_t) rows, const uint* counters,
                        const strip_cells_t* cells, uint length) {
  // Pairs of floats make no vector instructions.
  if (!(REAL_IS_PAIR && HAS_REALS) && length == STRIP && count_hot_strip(rows, counters, cells))
    return;
  size_t j = 0;
  for (; j + COPIES <= length; j += COPIES) {
    UNROLL
    for (size_t k = 0; k < COPIES; ++k) {
      add_to_row(IN_GLOBAL(space_cells_from)(rows, k * ROW), counters[j + k],
                 cell_in_strip(cells, j + k, 1));
    }
  }
  for (; j < length; ++j) add_to_row(rows, counters[j], cell_in_strip(cells, j, 1));
}
