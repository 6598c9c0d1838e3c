#pragma once

// Everything in histocl.

#if __cplusplus < 202002L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 202002L)
#error "histocl's C++ API needs C++20. From older C++, use its C API: <histocl/histocl.h>."
#else

#include <histocl/axis/kinds.hpp>
#include <histocl/count_if.hpp>
#include <histocl/digitize.hpp>
#include <histocl/gather.hpp>
#include <histocl/grouping.hpp>
#include <histocl/histogram.hpp>
#include <histocl/input/image.hpp>
#include <histocl/library/container_plan.hpp>
#include <histocl/library/kernel_library.hpp>
#include <histocl/library/work_group_library.hpp>
#include <histocl/quantile.hpp>
#include <histocl/range.hpp>
#include <histocl/reduce.hpp>
#include <histocl/result/derived.hpp>
#include <histocl/scan.hpp>
#include <histocl/sort.hpp>
#include <histocl/sorted.hpp>
#include <histocl/sparse.hpp>
#include <histocl/svm.hpp>
#include <histocl/transfer.hpp>
#include <histocl/warm_up.hpp>

#endif
