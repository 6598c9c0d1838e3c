// Copies an array of any strides into C order, one element for each work-item.
// Needs: `layout` holds the extent and the byte stride of each dimension, innermost first.
// Bytes are copied singly, as the elements may be unaligned.
__kernel void pack(__global const uchar* source, long offset, __global const long* layout,
                   int dimensions, int element_bytes, int is_bool, __global uchar* target) {
  const long element = get_global_id(0);
  long rest = element;
  for (int dimension = 0; dimension < dimensions; ++dimension) {
    offset += rest % layout[2 * dimension] * layout[2 * dimension + 1];
    rest /= layout[2 * dimension];
  }
  for (int k = 0; k < element_bytes; ++k) {
    target[element * element_bytes + k] = is_bool ? source[offset + k] != 0 : source[offset + k];
  }
}
