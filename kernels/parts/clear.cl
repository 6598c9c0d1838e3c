// Zeroes a call's counts and its status in one launch. Either may be missing.

#include "parts/basics.cl"

__kernel WORK_GROUP void clear(__global uint* status, ulong status_offset, __global uint* words,
                               ulong words_offset, ulong size, ulong words_per_group) {
  if (status && get_global_id(0) == 0) status[status_offset] = 0;

  const ulong begin = get_group_id(0) * words_per_group;
  const ulong end = min(begin + words_per_group, size);
  for (ulong i = begin + get_local_id(0); i < end; i += WORK_GROUP_SIZE)
    words[words_offset + i] = 0;
}
