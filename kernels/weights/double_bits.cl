// Between a double and a pair of floats that add up to it, by integer arithmetic, which needs no
// fp64. A pair keeps 48 of the 53 bits, in the range of a float.

INLINE float2 pair_of_double(float64_t value) {
  const ulong bits = as_ulong(value), fraction = bits & 0xffffffffffffful;
  const int exponent = bits >> 52 & 0x7ff;
  const float sign = bits >> 63 != 0 ? -1.f : 1.f;
  if (exponent == 0x7ff) return (float2)(fraction == 0 ? sign * INFINITY : NAN, 0);

  const long mantissa = fraction | 1ul << 52;
  const float leading = mantissa;
  const float high = ldexp(sign * leading, exponent - 1075);
  const float low = ldexp(sign * (float)(mantissa - (long)leading), exponent - 1075);
  return (float2)(high, isfinite(high) ? low : 0);
}

// For a pair whose second float is small beside the first.
INLINE float64_t double_of_pair(float2 pair) {
  const ulong sign = (ulong)(as_uint(pair.x) >> 31) << 63;
  if (pair.x == 0) return AS_FLOAT64(sign);
  if (!isfinite(pair.x)) return AS_FLOAT64(sign | 0x7fful << 52 | (isnan(pair.x) ? 1ul << 51 : 0));

  const int scale = 61 - ilogb(pair.x);
  const ulong scaled = abs((long)ldexp(pair.x, scale) + (long)ldexp(pair.y, scale));
  const int extra_bits = 11 - (int)clz(scaled);
  const ulong mantissa = (scaled + (1ul << (extra_bits - 1))) >> extra_bits;
  // The mantissa's leading bit adds one to the exponent.
  return AS_FLOAT64(sign | (((ulong)(1074 + extra_bits - scale) << 52) + mantissa));
}
