#include "handles.hpp"

struct histocl_kernel_library {
  hc::kernel_library value;
};

struct histocl_work_group_library {
  hc::work_group_library value;
};

namespace {

hc::library_options to_library_options(const histocl_kernel_library_options* options) {
  const histocl_kernel_library_options given = read_options(options);
  hc::library_options result{
      .axes = to_axes(given.axis_count, given.axes),
      .item_type = to_type(given.item_type, "item_type", hc::scalar_type::uint32),
      .offset_type = to_type(given.offset_type, "offset_type", hc::scalar_type::uint32),
      .local_keys = given.local_keys,
      .local_capacity = given.local_capacity,
      .local_is_bulk = to_bool(given.local_is_bulk, "local_is_bulk"),
      .policy = to_policy(given.policy)};
  for (const histocl_type type : array_of(given.sample_types, given.axis_count, "sample_types")) {
    result.sample_types.push_back(to_type(type, "a sample type"));
  }
  return result;
}

hc::work_group_options to_work_group_options(const histocl_work_group_library_options* options) {
  using enum hc::histogram_algorithm;
  const histocl_work_group_library_options given = read_options(options);
  hc::work_group_options result{
      .counter_type = to_type(given.counter_type, "counter_type", hc::scalar_type::uint32),
      .algorithm = choose(given.algorithm, {atomics, ballots, sorting}, "algorithm"),
      .policy = to_policy(given.policy)};
  if (given.bins != 0) result.bins = given.bins;
  if (given.items_per_work_item != 0) result.items_per_work_item = given.items_per_work_item;
  if (given.max_work_group_size != 0) result.max_work_group_size = given.max_work_group_size;
  return result;
}

}  // namespace

histocl_status histocl_kernel_library_create(const histocl_runtime* runtime, const char* name,
                                             const histocl_kernel_library_options* options,
                                             histocl_kernel_library** library) {
  return create(library, [&] {
    return hc::kernel_library(value_of(runtime, "runtime"), non_null(name, "name"),
                              to_library_options(options));
  });
}

void histocl_kernel_library_release(histocl_kernel_library* library) { delete library; }

histocl_status histocl_kernel_library_source(const histocl_kernel_library* library,
                                             const char** source) {
  return guarded(
      [&] { *non_null(source, "source") = value_of(library, "library").source().c_str(); });
}

histocl_status histocl_kernel_library_set_axes(const histocl_kernel_library* library,
                                               cl_kernel kernel, cl_uint* index) {
  return guarded([&] {
    cl_uint& next = *non_null(index, "index");
    next = value_of(library, "library").set_axes(non_null(kernel, "kernel"), next);
  });
}

histocl_status histocl_kernel_library_set_container(const histocl_kernel_library* library,
                                                    cl_kernel kernel, cl_uint* index,
                                                    const histocl_container* container) {
  return guarded([&] {
    cl_uint& next = *non_null(index, "index");
    next = value_of(library, "library")
               .set_container(non_null(kernel, "kernel"), next, to_container(container));
  });
}

histocl_status histocl_kernel_library_rebind(histocl_kernel_library* library, size_t axis_count,
                                             histocl_axis* const* axes) {
  return guarded([&] { value_of(library, "library").rebind(to_axes(axis_count, axes)); });
}

histocl_status histocl_work_group_library_create(const histocl_runtime* runtime, const char* name,
                                                 const histocl_work_group_library_options* options,
                                                 histocl_work_group_library** library) {
  return create(library, [&] {
    return hc::work_group_library(value_of(runtime, "runtime"), non_null(name, "name"),
                                  to_work_group_options(options));
  });
}

void histocl_work_group_library_release(histocl_work_group_library* library) { delete library; }

histocl_status histocl_work_group_library_source(const histocl_work_group_library* library,
                                                 const char** source, const char** build_options) {
  return guarded([&] {
    const hc::work_group_library& value = value_of(library, "library");
    *non_null(source, "source") = value.source().c_str();
    *non_null(build_options, "build_options") = value.build_options().c_str();
  });
}
