// The axis of a grouping's later passes, whose samples are slots already.

INLINE uint axis_slot(const bound_t* bound, sample_t key) { return key; }
INLINE uint axis_quick_slot(const bound_t* bound, sample_t key) { return key; }
