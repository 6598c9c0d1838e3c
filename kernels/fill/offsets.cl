// Refines the offsets by a later pass's digit. Before the pass, the items are in `runs` runs, one
// for each value of the slots' lower digits. The items of digit d from run r start where the pass
// would put one that stood at the start of that run.
// Needs: key_of(); RADIX counters of local memory.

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
