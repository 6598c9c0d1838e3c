// A table has too many channels for each to have code of its own. A work-item instead keeps a copy
// of the bound values that stands for one channel, and reads it as if there were no others.
// Needs: FOR_EACH_TABLE_COLUMN, TABLE_CHANNELS.

#define SELECT_COLUMN(member, number) \
  selected.member = bound->table_columns[number * TABLE_CHANNELS + channel];

INLINE bound_t with_columns_of(const bound_t* bound, uint channel) {
  bound_t selected = *bound;
  selected.channel = channel;
  FOR_EACH_TABLE_COLUMN(SELECT_COLUMN)
  return selected;
}
