// What a grouping's later passes have in place of fill/slots.cl: their samples are keys already, or
// cargo with a key on top.

typedef uint span_t;
#define segments_in(bound, chunk) 0
#define key_of(bound, span, item, i) (uint)((item).x0 >> (KEYS_RIDE ? ITEM_BITS : 0))

#if IS_PER_CORE
typedef struct {
  bool unused;
} plain_t;

INLINE void find_keys(INPUT_PARAMETERS, span_t span, strip_t strip, uint* keys,
                      plain_t* were_plain) {
  VECTORISE
  for (uint j = 0; j < strip.length; ++j) keys[j] = key_of(bound, span, ITEM_OF_STRIP(strip, j), 0);
}
#endif
