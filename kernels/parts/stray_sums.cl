// Adds strays to a bin's long numbers, in local or in global memory that others may add to too.

// As long_add() in parts/long_numbers.cl.
INLINE void space_long_add(__space uint* words, uint size, uint k, long amount, bool is_shared) {
  for (; k < size && amount != 0; ++k) {
    const uint low = amount;
    const uint sum =
        is_shared ? (low == 0 ? 0 : atomic_add(words + k, low) + low) : (words[k] += low);
    amount = (amount >> 32) + (sum < low);
  }
}

INLINE void space_add_stray(__space uint* words, stray_t stray, bool is_shared) {
  if (stray.flags != 0) {
    atomic_or(words, stray.flags);
    return;
  }
  const vast_t square = vast_square(stray.mantissa, stray.digits == 1, 0);
  NO_UNROLL
  for (uint k = 0; k < stray.digits; ++k) {
    const long digit = (long)(uint)(stray.mantissa >> 32 * k) << stray.shift % 32;
    space_long_add(words + 1, stray.sum_size, stray.shift / 32 + k,
                   stray.is_negative ? -digit : digit, is_shared);
  }
  NO_UNROLL
  for (uint k = 0; stray.squares_size > 0 && k < 2 * stray.digits; ++k) {
    const long digit = (uint)((k < 2 ? square.low.low : square.low.high) >> k % 2 * 32);
    space_long_add(words + 1 + stray.sum_size, stray.squares_size, 2 * stray.shift / 32 + k,
                   digit << 2 * stray.shift % 32, is_shared);
  }
}
