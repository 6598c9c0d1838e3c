// Runs the parts of the C API's tests that are named, or else all of them.

#include "support.h"

int main(int argc, char** argv) {
  static const struct {
    const char* name;
    void (*run)(void);
  } parts[] = {
      {"axes", test_axes},           {"count_if", test_count_if}, {"datasets", test_datasets},
      {"digitize", test_digitize},   {"grouping", test_grouping}, {"histogram", test_histogram},
      {"libraries", test_libraries}, {"range", test_range},       {"refusals", test_refusals},
      {"scan", test_scan},           {"tuning", test_tuning}};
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
