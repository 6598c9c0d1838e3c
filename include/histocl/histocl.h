// The C API of histocl, in C99. These rules hold for all of it:
//
// - A function that can fail returns a histocl_status. One that makes a handle stores it through
//   its last parameter, or NULL if it fails.
// - Handles copy or retain what they are made from, so release them in any order. Host memory in a
//   view is the exception: it is never copied. Releasing NULL does nothing.
// - A struct that starts with `struct_size` may get more fields in later releases. Set that to its
//   sizeof and the fields that you don't use to zero, which means the default. NULL options are all
//   defaults. A field that the library is too old to know is refused unless it is zero.
// - Threads may share a handle while none changes it. Enqueueing changes a plan; a runtime, an axis
//   and columns never change.

#ifndef HISTOCL_HISTOCL_H
#define HISTOCL_HISTOCL_H

#include <histocl/c/bin_lists.h>
#include <histocl/c/container.h>
#include <histocl/c/count_if.h>
#include <histocl/c/derived.h>
#include <histocl/c/digitize.h>
#include <histocl/c/grouping.h>
#include <histocl/c/histogram.h>
#include <histocl/c/libraries.h>
#include <histocl/c/profile.h>
#include <histocl/c/quantile.h>
#include <histocl/c/range.h>
#include <histocl/c/scan.h>
#include <histocl/c/sort.h>
#include <histocl/c/sparse.h>

#endif
