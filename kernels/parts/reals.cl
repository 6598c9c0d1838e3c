// The arithmetic in which floating weights are added, on the type real_t.

#include "parts/basics.cl"

// parameter REAL_IS_DOUBLE
// parameter REAL_IS_PAIR

#if REAL_IS_DOUBLE
typedef double real_part_t;
typedef ulong real_bits_t;
#define AS_REAL_PART as_double
#define AS_REAL_BITS as_ulong
#else
typedef float real_part_t;
typedef uint real_bits_t;
#define AS_REAL_PART as_float
#define AS_REAL_BITS as_uint
#endif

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

#if REAL_IS_PAIR
// Compensated: a float, and a second that holds what the first has lost.
typedef float2 real_t;

// The rounded sum and its error, both exact.
INLINE real_t two_sum(float a, float b) {
  const float sum = a + b, from_b = sum - a;
  return (float2)(sum, isfinite(sum) ? (a - (sum - from_b)) + (b - from_b) : 0);
}

INLINE real_t real_of_part(float value) { return (float2)(value, 0); }
INLINE float real_head(real_t value) { return value.x; }
INLINE real_t real_of_double(float64_t value) { return pair_of_double(value); }
INLINE float64_t double_of_real(real_t value) { return double_of_pair(two_sum(value.x, value.y)); }

INLINE real_t real_sum(real_t a, real_t b) {
  const real_t heads = two_sum(a.x, b.x);
  return two_sum(heads.x, heads.y + (a.y + b.y));
}

// In three pieces that a float holds exactly.
INLINE real_t real_of_long(long value) {
  const long middle = value & 0xffffff000000, low = value & 0xffffff;
  return real_sum(two_sum(value - middle - low, middle), real_of_part(low));
}

INLINE real_t real_product(real_t a, real_t b) {
  const float head = a.x * b.x;
  return two_sum(head, isfinite(head) ? fma(a.x, b.x, -head) + (a.x * b.y + a.y * b.x) : 0);
}

INLINE real_t real_quotient(real_t a, real_t b) {
  const float head = a.x / b.x;
  const real_t rest = real_sum(a, -real_product(real_of_part(head), b));
  return two_sum(head, isfinite(head) ? rest.x / b.x : 0);
}
#else
typedef real_part_t real_t;

INLINE real_t real_of_part(real_part_t value) { return value; }
INLINE real_t real_of_long(long value) { return value; }
INLINE real_part_t real_head(real_t value) { return value; }

#if HAS_FP64
INLINE real_t real_of_double(float64_t value) { return value; }
INLINE float64_t double_of_real(real_t value) { return value; }
#else
INLINE real_t real_of_double(float64_t value) { return pair_of_double(value).x; }
INLINE float64_t double_of_real(real_t value) { return double_of_pair((float2)(value, 0)); }
#endif

INLINE real_t real_sum(real_t a, real_t b) { return a + b; }
INLINE real_t real_product(real_t a, real_t b) { return a * b; }
INLINE real_t real_quotient(real_t a, real_t b) { return a / b; }
#endif
