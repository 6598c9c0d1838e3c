// Unsigned keys that order as the samples do; detail/axis/keys.hpp makes the same ones on the host.
// Comparing keys needs no fp64 and is right on devices that flush denormals.

INLINE uint histocl_key_of_uint(uint x) { return x; }
INLINE ulong histocl_key_of_ulong(ulong x) { return x; }
INLINE uint histocl_key_of_int(int x) { return as_uint(x) ^ 0x80000000u; }
INLINE ulong histocl_key_of_long(long x) { return as_ulong(x) ^ 0x8000000000000000ul; }

// Flips every bit of a negative number, and the sign bit of any other.
INLINE uint histocl_key_of_float(float x) {
  return as_uint(x) ^ (as_uint(as_int(x) >> 31) | 0x80000000u);
}
INLINE ulong histocl_key_of_double(float64_t x) {
  return as_ulong(x) ^ (as_ulong(as_long(x) >> 63) | 0x8000000000000000ul);
}

INLINE uint histocl_uint_of_key(uint key) { return key; }
INLINE ulong histocl_ulong_of_key(ulong key) { return key; }
INLINE int histocl_int_of_key(uint key) { return as_int(key ^ 0x80000000u); }
INLINE long histocl_long_of_key(ulong key) { return as_long(key ^ 0x8000000000000000ul); }
INLINE float histocl_float_of_key(uint key) {
  return as_float(key ^ (as_uint(~as_int(key) >> 31) | 0x80000000u));
}
INLINE float64_t histocl_double_of_key(ulong key) {
  return AS_FLOAT64(key ^ (as_ulong(~as_long(key) >> 63) | 0x8000000000000000ul));
}

// NaNs lie beyond the keys of the two infinities.
INLINE bool histocl_is_nan_key_of_float(uint key) {
  return (key < 0x007fffffu) | (key > 0xff800000u);
}
INLINE bool histocl_is_nan_key_of_double(ulong key) {
  return (key < 0x000ffffffffffffful) | (key > 0xfff0000000000000ul);
}
