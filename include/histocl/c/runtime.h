// A runtime holds the tuning of one context and device, and the programs built for them.

#ifndef HISTOCL_C_RUNTIME_H
#define HISTOCL_C_RUNTIME_H

#include <histocl/c/status.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using)

/// The library's release, such as "0.1.0".
const char* histocl_version(void);

typedef struct histocl_runtime histocl_runtime;

typedef struct histocl_runtime_options {
  size_t struct_size;
  /// Entries that go before all others. A missing, damaged or newer file is HISTOCL_BAD_ARGUMENT.
  const char* tuning_file;
  histocl_bool ignores_user_tuning;
  histocl_bool ignores_built_in_tuning;
  /// Sees each generated program before it is built, on the thread that needs it.
  void (*on_build)(const char* source, void* user_data);
  /// It must last as long as the runtime and whatever is made with it.
  void* user_data;
  /// Hears each of the compiler's warnings about your own OpenCL C, when that is built.
  void (*on_warning)(const char* warning, void* user_data);
  /// The shape of each plan is added to this file, for `histocl tune --shapes`.
  const char* shapes_file;
  /// Compiled programs are kept in this folder for later processes. Nobody else should be able to
  /// write there.
  const char* cache_folder;
  /// Beyond this, by default 256 MiB, those that were used longest ago are removed.
  size_t cache_bytes;
} histocl_runtime_options;

histocl_status histocl_runtime_create(cl_context context, cl_device_id device,
                                      const histocl_runtime_options* options,
                                      histocl_runtime** runtime);

/// For the queue's context and device. The queue is not kept.
histocl_status histocl_runtime_for_queue(cl_command_queue queue,
                                         const histocl_runtime_options* options,
                                         histocl_runtime** runtime);

void histocl_runtime_release(histocl_runtime* runtime);

typedef struct histocl_runtime_info {
  size_t struct_size;
  size_t programs_built;
  /// A line for each tuning file and entry that could not be read. Valid as long as the handle.
  const char* tuning_notes;
} histocl_runtime_info;

histocl_status histocl_runtime_describe(const histocl_runtime* runtime, histocl_runtime_info* info);

/// A view of shared virtual memory, which is not copied. `allocation` is what clSVMAlloc returned
/// for the runtime's context, and must outlive all that uses the view. Its `buffer` is a new one,
/// or NULL for no elements, which you give to clReleaseMemObject. Make one view of an allocation;
/// for a part, change the size, offset or stride of a copy.
histocl_status histocl_svm_view(const histocl_runtime* runtime, const void* allocation,
                                histocl_type type, size_t size, histocl_view* view);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif

#endif
