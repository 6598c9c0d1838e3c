// OpenCL C to stand before the caller's own source. All its names start with the library's `name`.

#ifndef HISTOCL_C_LIBRARIES_H
#define HISTOCL_C_LIBRARIES_H

#include <histocl/c/container.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

/// Bins, containers and loops over neighbours.
typedef struct histocl_kernel_library histocl_kernel_library;

typedef struct histocl_kernel_library_options {
  size_t struct_size;
  /// Up to 8 axes, or none for plain keys; and the type of each one's samples.
  size_t axis_count;
  histocl_axis* const* axes;
  const histocl_type* sample_types;
  /// Those of the containers, as in histocl_container_options.
  histocl_type item_type;
  histocl_type offset_type;
  /// If not 0, the size of a container in local memory.
  size_t local_keys;
  size_t local_capacity;
  histocl_bool local_is_bulk;
  const char* policy;
} histocl_kernel_library_options;

histocl_status histocl_kernel_library_create(const histocl_runtime* runtime, const char* name,
                                             const histocl_kernel_library_options* options,
                                             histocl_kernel_library** library);

void histocl_kernel_library_release(histocl_kernel_library* library);

/// The text is valid as long as the library.
histocl_status histocl_kernel_library_source(const histocl_kernel_library* library,
                                             const char** source);

/// Sets the kernel's NAME_AXES_PARAMETERS, which start at `*index`, and moves that past them.
/// Enqueue the kernel before the library is rebound or released.
histocl_status histocl_kernel_library_set_axes(const histocl_kernel_library* library,
                                               cl_kernel kernel, cl_uint* index);

/// The same for NAME_PARAMETERS(container).
histocl_status histocl_kernel_library_set_container(const histocl_kernel_library* library,
                                                    cl_kernel kernel, cl_uint* index,
                                                    const histocl_container* container);

/// Takes other axes of the same kinds and outside rules. The source stays the same.
histocl_status histocl_kernel_library_rebind(histocl_kernel_library* library, size_t axis_count,
                                             histocl_axis* const* axes);

/// A histogram and a scan by one work-group.
typedef struct histocl_work_group_library histocl_work_group_library;

typedef histocl_enum histocl_algorithm;
enum {
  HISTOCL_ATOMICS = 0,
  /// The lanes of a sub-group that share a bin add once. Without sub-groups it is atomics.
  HISTOCL_BALLOTS = 1,
  /// The items are sorted first, so the time doesn't depend on how they are spread.
  HISTOCL_SORTING = 2
};

typedef struct histocl_work_group_library_options {
  size_t struct_size;
  /// Both are 1 by default.
  size_t bins;
  size_t items_per_work_item;
  /// Over all dimensions of the largest group; by default 256.
  size_t max_work_group_size;
  /// Of the counters and the scan: int32, uint64, float32, or by default uint32.
  histocl_type counter_type;
  histocl_algorithm algorithm;
  const char* policy;
} histocl_work_group_library_options;

histocl_status histocl_work_group_library_create(const histocl_runtime* runtime, const char* name,
                                                 const histocl_work_group_library_options* options,
                                                 histocl_work_group_library** library);

void histocl_work_group_library_release(histocl_work_group_library* library);

/// The source, and what the program's build options must include. Valid as long as the library.
histocl_status histocl_work_group_library_source(const histocl_work_group_library* library,
                                                 const char** source, const char** build_options);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
