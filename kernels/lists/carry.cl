// What some consecutive entries hand on to those after them: the total since the last bin ended.
// Needs: total_t, reduced().

typedef struct {
  total_t tail;
  uint ends_a_bin;
} scan_t;

INLINE scan_t combine(const bound_t* bound, scan_t a, scan_t b) {
  const scan_t both = {b.ends_a_bin ? b.tail : reduced(bound, a.tail, b.tail),
                       a.ends_a_bin | b.ends_a_bin};
  return both;
}
