// The arithmetic of float and double accumulation. weights/paired_real.cl has the same functions.
// Needs: real_part_t.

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
