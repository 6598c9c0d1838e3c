// The last step of finalizing a bulk fill from the host, where the lists were staged.

#include "library/containers.cl"

__kernel WORK_GROUP void move_lists(LIB_PARAMETERS(container)) {
  const lib_global_t c = LIB_GLOBAL(container);
  const chunk_t chunk = chunk_of_group(c.keys, get_num_groups(0), WORK_GROUP_SIZE);
  for (uint key = chunk.begin + get_local_id(0); key < chunk.end; key += WORK_GROUP_SIZE) {
    IN_GLOBAL(space_move_list)(c, key);
  }
}
