// The device, buffers and checks of the C API's tests. A failed check ends the program.

#ifndef HISTOCL_TESTS_SUPPORT_H
#define HISTOCL_TESTS_SUPPORT_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <histocl/histocl.h>

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == HISTOCL_OK)
#define CL_OK(call) CHECK((call) == CL_SUCCESS)
#define FAILS(call, status, words) \
  CHECK((call) == (status) && strstr(histocl_last_message(), words) != NULL)
#define REFUSED(call, words) FAILS(call, HISTOCL_BAD_ARGUMENT, words)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void check(int holds, const char* text, const char* file, int line);

extern cl_device_id device;
extern cl_context context;
extern cl_command_queue queue;
extern histocl_runtime* runtime;

void open_device(void);
/// Also checks that the library has let go of every buffer.
void close_device(void);

/// Both buffers last until close_device(). The second starts full of a byte that no test expects.
histocl_view upload(histocl_type type, size_t size, const void* values);
histocl_view allocate(histocl_type type, size_t size);

/// Waits for `event`, if there is one, and releases it.
void download(histocl_view view, void* values, cl_event event);
int holds_values(histocl_view view, const void* expected, cl_event event);

/// The same numbers on every machine.
unsigned random_below(unsigned limit);

histocl_columns* column_of(histocl_view view);
histocl_dataset* dataset_of(histocl_view view);
histocl_axis* integer_axis(int64_t lo, int64_t hi);
size_t programs_built(void);

#endif
