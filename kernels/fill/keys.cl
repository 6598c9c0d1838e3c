// What a grouping's later passes have in place of fill/slots.cl: their samples are slots already.

typedef uint span_t;
#define segments_in(bound, chunk) 0

INLINE uint grouped_slot(const bound_t* bound, span_t span, item_t item, ulong i) {
  return item.x0;
}

#ifdef STRIP
typedef struct {
  bool unused;
} plain_t;

INLINE void find_grouped_slots(INPUT_PARAMETERS, span_t span, strip_t strip, uint* slots,
                               plain_t* were_plain) {
  for (uint j = 0; j < strip.length; ++j) slots[j] = ITEM_OF_STRIP(strip, j).x0;
}
#endif
