// Which ranks a segment's quantiles need. Each quantile has two targets: the samples just below and
// just above it. The quantiles ascend, and so do their targets' ranks.

#include "parts/basics.cl"

// As detail/stages/quantile.hpp writes it. A share is `bits` times 2^-(63 + halvings), with the top
// bit set. With no halvings, `bits` is a rank.
typedef struct {
  ulong bits, halvings, place_in_output;
} wanted_t;

// `fraction` times 2^-fraction_bits of the way from the rank `lower` to the next.
typedef struct {
  ulong lower, fraction;
  int fraction_bits;
} position_t;

// NumPy's (size - 1) * share, rounded to the 53 bits of a double as that is, but with no fp64.
INLINE position_t position_of(wanted_t wanted, ulong size) {
  const ulong last = max(size, 1ul) - 1;
  if (wanted.halvings == 0 || last == 0) return (position_t){min(wanted.bits, last)};
  const ulong factor = last << clz(last);
  const ulong product = mul_hi(factor, wanted.bits) | (factor * wanted.bits != 0);
  const int cut = 11 - clz(product);
  const ulong rest = product % (1ul << cut), tie = 1ul << (cut - 1), whole = product >> cut;
  const ulong rounded = whole + (rest > tie || (rest == tie && whole % 2 == 1));
  const int point = clz(last) + wanted.halvings - 1 - cut, shift = min(point, 63);
  return (position_t){rounded >> shift, rounded % (1ul << shift), point};
}

INLINE ulong upper_of(position_t position) { return position.lower + (position.fraction != 0); }

// Two quantiles may lie between the same samples. The second's lower target then gives way.
INLINE ulong rank_of_target(__global const wanted_t* wanted, uint target, ulong size) {
  const position_t own = position_of(wanted[target / 2], size);
  if (target % 2 == 1) return upper_of(own);
  return target == 0 ? own.lower
                     : max(own.lower, upper_of(position_of(wanted[target / 2 - 1], size)));
}
