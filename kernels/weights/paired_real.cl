// The arithmetic of compensated accumulation: a real is a float, and a second that holds what the
// first has lost. weights/plain_real.cl has the same functions.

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
