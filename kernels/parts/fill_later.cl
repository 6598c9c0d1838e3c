// What only a grouping's later passes have. Their samples are keys already, or cargo with a key on
// top.

#include "parts/fill_pass.cl"
#if IS_PER_CORE
#include "parts/strips.cl"
#endif

typedef uint span_t;
#define segments_in(bound, chunk) 0
#define key_of(bound, span, item, i) \
  ((void)(span), (uint)((item).x0 >> (KEYS_RIDE ? ITEM_BITS : 0)))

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

// Refines the offsets by a later pass's digit. Before the pass, the items are in `runs` runs, one
// for each value of the slots' lower digits. The items of digit d from run r start where the pass
// would put one that stood at the start of that run.
__kernel WORK_GROUP void refine_offsets(PASS_PARAMETERS, uint runs, uint slots,
                                        __global offset_t* offsets, ulong offsets_offset,
                                        uint offsets_size) {
  __local uint counters[RADIX];
  const bound_t bound = BOUND_VALUES;
  const bool are_good = OFFSETS_ARE_GOOD(bound.status);
  const uint me = get_local_id(0);
  const ulong length = piece_items(&pass, item_count(&bound));
  const chunk_t my_runs = chunk_of_group(are_good ? runs : 0, get_num_groups(0), 1);
  offsets += offsets_offset;

  uint piece = UINT_MAX;
  ulong counted = 0;
  for (uint run = my_runs.begin; run < my_runs.end; ++run) {
    const ulong start = offsets[run];
    const uint next = min(start / length, pass.pieces - 1ul);
    for (uint digit = me; next != piece && digit < RADIX; digit += WORK_GROUP_SIZE) {
      counters[digit] = 0;
    }
    if (next != piece) counted = next * length;
    piece = next;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    for (ulong i = counted + me; i < start; i += WORK_GROUP_SIZE) {
      const uint digit = digit_of(key_of(&bound, 0, load_item(INPUT(&bound), i, 0), i));
      WORK_GROUP_SIZE == 1 ? ++counters[digit] : atomic_inc(counters + digit);
    }
    counted = start;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint digit = me; digit < RADIX && (ulong)digit * runs + run < slots;
         digit += WORK_GROUP_SIZE) {
      offsets[digit * runs + run] = FIRST_PLACE(digit, piece) + counters[digit];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  const chunk_t beyond =
      chunk_of_group(are_good ? offsets_size - slots : 0, get_num_groups(0), WORK_GROUP_SIZE);
  for (uint k = beyond.begin + me; k < beyond.end; k += WORK_GROUP_SIZE) {
    offsets[slots + k] = ITEMS_KEPT;
  }
  REJOIN();
}
