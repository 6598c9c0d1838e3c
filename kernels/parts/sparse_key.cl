// An item's key in a sparse result, and the key's hash.

// parameter HAS_AXES  The key is then the item's bin over all axes, and otherwise its value.

#if HAS_AXES
#include "parts/axes.cl"

typedef ulong order_t;
typedef ulong stored_t;
#define stored_with(key) (key)
#define NO_KEY ULONG_MAX

INLINE order_t key_of(const bound_t* bound, item_t item) {
  const uint channel = 0;
  bool is_kept = true;
  ulong slot = 0;
  FOR_EACH_AXIS(ADD_AXIS)
  return is_kept ? slot : NO_KEY;
}

#define is_dropped(bound, item, key) (!meets_conditions(bound, item) || (key) == NO_KEY)
#else
#include "parts/order.cl"

#define key_of(bound, item) order_key((item).x0)
#define is_dropped(bound, item, key) (!meets_conditions(bound, item))
#endif

INLINE ulong hash_of(ulong key, uint segment) {
  const ulong mixed = (key ^ key >> 32) * 0x9e3779b97f4a7c15ul + segment;
  return (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93ul;
}
