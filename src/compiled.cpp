// histocl::compiled: all that the headers would define inline, apart from the embedded files.

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif

#include <histocl/histocl.hpp>

#include <histocl/detail/axis/axis.ipp>
#include <histocl/detail/axis/axis_list.ipp>
#include <histocl/detail/axis/kinds.ipp>
#include <histocl/detail/bin_lists.ipp>
#include <histocl/detail/count_if.ipp>
#include <histocl/detail/digitize.ipp>
#include <histocl/detail/gather.ipp>
#include <histocl/detail/grouping.ipp>
#include <histocl/detail/histogram.ipp>
#include <histocl/detail/input/columns.ipp>
#include <histocl/detail/input/dataset.ipp>
#include <histocl/detail/input/dataset_state.ipp>
#include <histocl/detail/input/expression.ipp>
#include <histocl/detail/input/function.ipp>
#include <histocl/detail/input/image.ipp>
#include <histocl/detail/input/input.ipp>
#include <histocl/detail/input/view.ipp>
#include <histocl/detail/library/container_plan.ipp>
#include <histocl/detail/library/kernel_library.ipp>
#include <histocl/detail/library/work_group_library.ipp>
#include <histocl/detail/plan.ipp>
#include <histocl/detail/quantile.ipp>
#include <histocl/detail/range.ipp>
#include <histocl/detail/reduce.ipp>
#include <histocl/detail/result/derived.ipp>
#include <histocl/detail/result/histogram_result.ipp>
#include <histocl/detail/result/merge.ipp>
#include <histocl/detail/runtime.ipp>
#include <histocl/detail/scan.ipp>
#include <histocl/detail/sort.ipp>
#include <histocl/detail/sparse.ipp>
#include <histocl/detail/status.ipp>
#include <histocl/detail/stream/stream.ipp>
#include <histocl/detail/transfer.ipp>
#include <histocl/detail/tuning/file.ipp>
#include <histocl/detail/tuning/policy.ipp>
#include <histocl/detail/warm_up.ipp>
