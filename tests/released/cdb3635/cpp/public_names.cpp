// Each header that has a public name, followed by its names. A header comes before those that
// include it, so that none of them supplies its names.

// NOLINTBEGIN(misc-unused-using-decls,misc-unused-alias-decls)
#include <histocl/scalar_type.hpp>
using histocl::half;
using histocl::is_integer;
using histocl::is_signed;
using histocl::scalar;
using histocl::scalar_type;
using histocl::scalar_type_of;
using histocl::scalar_types;
using histocl::size_of;
using histocl::to_string;
using histocl::visit_type;

#include <histocl/error.hpp>
using histocl::argument_error;
using histocl::build_error;
using histocl::error;
using histocl::opencl_error;
using histocl::status_error;
using histocl::unsupported_error;

#include <histocl/jit/opencl.hpp>
namespace compute = histocl::compute;

#include <histocl/number.hpp>
using histocl::number;

#include <histocl/input/view.hpp>
using histocl::host_view;
using histocl::view;
using histocl::view_layout;

#include <histocl/input/expression.hpp>
using histocl::expression;

#include <histocl/input/function.hpp>
using histocl::binary_function;
using histocl::unary_function;

#include <histocl/axis/axis.hpp>
using histocl::axis;
using histocl::axis_kind;
using histocl::axis_options;
using histocl::bin_limit;
using histocl::outside;
using histocl::outside_rules;
using histocl::to_string;

#include <histocl/axis/axis_list.hpp>
using histocl::axis_list;
using histocl::result_limit;

#include <histocl/axis/kinds.hpp>
using histocl::custom;
using histocl::integer;
using histocl::logarithmic;
using histocl::regular;
using histocl::top_bits;
using histocl::variable;

#include <histocl/wait_list.hpp>
using histocl::wait_list;

#include <histocl/tuning/policy.hpp>
using histocl::policy;

#include <histocl/call_options.hpp>
using histocl::call_options;

#include <histocl/input/iterators.hpp>
using histocl::device_iterator;

#include <histocl/input/input.hpp>
using histocl::indexed;
using histocl::input;

#include <histocl/input/columns.hpp>
using histocl::columns;
using histocl::interleaved;
using histocl::planar;
using histocl::rectangle;

#include <histocl/weights.hpp>
using histocl::accumulation;
using histocl::per_statistic;
using histocl::statistic;
using histocl::statistic_type;
using histocl::statistics;
using histocl::to_string;
using histocl::weight_limit;
using histocl::weight_options;

#include <histocl/input/dataset_state.hpp>
using histocl::dimension_limit;

#include <histocl/input/dataset.hpp>
using histocl::channels;
using histocl::dataset;
using histocl::points;

#include <histocl/tuning/file.hpp>
using histocl::user_tuning_file;

#include <histocl/tuning/origin.hpp>
using histocl::policy_origin;
using histocl::policy_source;
using histocl::to_string;

#include <histocl/runtime.hpp>
using histocl::runtime;
using histocl::runtime_options;

#include <histocl/transfer.hpp>
using histocl::allocate;
using histocl::download;
using histocl::upload;

#include <histocl/status.hpp>
using histocl::check_status;
using histocl::status::bad_offsets;
using histocl::status::container_full;
using histocl::status::index_out_of_range;
using histocl::status::length_out_of_range;
using histocl::status::overflow;

#include <histocl/plan.hpp>
using histocl::item_limit;
using histocl::scratch_owner;

#include <histocl/grouping.hpp>
using histocl::group;
using histocl::grouping_options;
using histocl::grouping_plan;
using histocl::grouping_result;
using histocl::groups;
using histocl::plan_grouping;

#include <histocl/bin_lists.hpp>
using histocl::bin_lists;
using histocl::list_options;
using histocl::list_output;

#include <histocl/stream/stream.hpp>
using histocl::device_queue;

#include <histocl/count_if.hpp>
using histocl::count;
using histocl::count_if;
using histocl::count_if_options;
using histocl::count_if_output;
using histocl::count_if_plan;
using histocl::equals;
using histocl::plan_count_if;

#include <histocl/digitize.hpp>
using histocl::digitize;
using histocl::digitize_options;
using histocl::digitize_output;
using histocl::digitize_plan;
using histocl::plan_digitize;

#include <histocl/gather.hpp>
using histocl::gather;
using histocl::gather_plan;
using histocl::plan_gather;

#include <histocl/histogram_plan.hpp>
using histocl::histogram_options;
using histocl::histogram_output;
using histocl::histogram_plan;
using histocl::plan_histogram;

#include <histocl/result/histogram_result.hpp>
using histocl::histogram_result;
using histocl::weight_result;

#include <histocl/result/derived.hpp>
using histocl::cumulative_counts;
using histocl::density;
using histocl::quantiles;

#include <histocl/histogram.hpp>
using histocl::histogram;

#include <histocl/input/image.hpp>
using histocl::image;
using histocl::image_layout;

#include <histocl/library/container.hpp>
using histocl::container;
using histocl::container_options;

#include <histocl/library/container_plan.hpp>
using histocl::container_plan;
using histocl::plan_container;

#include <histocl/library/kernel_library.hpp>
using histocl::kernel_library;
using histocl::library_options;

#include <histocl/library/work_group_library.hpp>
using histocl::histogram_algorithm;
using histocl::work_group_library;
using histocl::work_group_options;

#include <histocl/range.hpp>
using histocl::bounds;
using histocl::covering;
using histocl::find_range;
using histocl::value_range;

#include <histocl/scan.hpp>
using histocl::exclusive;
using histocl::inclusive;
using histocl::plan_scan;
using histocl::scan;
using histocl::scan_options;
using histocl::scan_output;
using histocl::scan_plan;
using histocl::scan_rule;

#include <histocl/reduce.hpp>
using histocl::maxima;
using histocl::minima;
using histocl::plan_reduce;
using histocl::reduce;
using histocl::reduce_options;
using histocl::reduce_plan;
using histocl::reduce_rule;
using histocl::reduction;
using histocl::sums;

#include <histocl/sorted.hpp>
using histocl::as_array;
using histocl::as_sequence;
using histocl::generate_array;
using histocl::generate_sequence;
using histocl::sorted_counts;
using histocl::sorted_offsets;

#include <histocl/histocl.hpp>
// NOLINTEND(misc-unused-using-decls,misc-unused-alias-decls)
