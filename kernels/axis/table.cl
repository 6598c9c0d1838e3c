// Gives a table's work-item the axes of one channel, from that channel's row of words.
// Needs: with_columns_of(); FOR_EACH_AXIS_VALUE, FOR_EACH_AXIS_ARRAY, AXIS_ROW_WORDS.

#define SELECT_VALUE(member, type, word) selected.member = *(__global const type*)(row + word);
#define SELECT_ARRAY(member, type, word) \
  selected.member = (__global const type*)(bound->axes_words + row[word]);

INLINE bound_t select_channel(const bound_t* bound, uint channel) {
  __global const ulong* const row = bound->axes_words + (ulong)channel * AXIS_ROW_WORDS;
  bound_t selected = with_columns_of(bound, channel);
  FOR_EACH_AXIS_VALUE(SELECT_VALUE)
  FOR_EACH_AXIS_ARRAY(SELECT_ARRAY)
  return selected;
}

// A row starts with its channel's first slot.
INLINE uint channel_holding(const bound_t* bound, uint slot) {
  uint first = 0, end = TABLE_CHANNELS;
  while (end - first > 1) {
    const uint middle = (first + end) / 2;
    const bool is_reached =
        *(__global const uint*)(bound->axes_words + (ulong)middle * AXIS_ROW_WORDS) <= slot;
    first = is_reached ? middle : first;
    end = is_reached ? end : middle;
  }
  return first;
}
