// Runs the parts of the C API's tests that are named, or else all of them.

#include "support.h"

// The build defines PARTS as PART(x) for each x_test.c, which has the function test_x().
#define PART(name) void test_##name(void);
PARTS
#undef PART
#define PART(name) {#name, test_##name},

int main(int argc, char** argv) {
  static const struct {
    const char* name;
    void (*run)(void);
  } parts[] = {PARTS};
  int parts_run = 0;
  open_device();
  for (size_t k = 0; k < COUNT_OF(parts); ++k) {
    int is_named = argc == 1;
    for (int argument = 1; argument < argc; ++argument) {
      is_named |= strcmp(argv[argument], parts[k].name) == 0;
    }
    if (is_named) parts[k].run();
    parts_run += is_named;
  }
  close_device();
  CHECK(parts_run >= argc - 1);
  return 0;
}
