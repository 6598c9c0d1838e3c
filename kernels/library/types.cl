// What containers in both address spaces have in common.

#define LIB_NO_KEY 0xffffffffu

// A bulk fill's place for one list.
typedef struct {
  uint key, start, size;
} lib_list_t;
