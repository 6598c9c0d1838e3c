#include "handles.hpp"

namespace {

std::function<void(std::string_view)> to_listener(void (*hear)(const char*, void*),
                                                  void* user_data) {
  if (hear == nullptr) return {};
  return [=](std::string_view text) { hear(std::string(text).c_str(), user_data); };
}

hc::runtime_options to_runtime_options(const histocl_runtime_options* options) {
  const histocl_runtime_options given = read_options(options);
  hc::runtime_options result{
      .use_user_tuning = !to_bool(given.ignores_user_tuning, "ignores_user_tuning"),
      .use_built_in_tuning = !to_bool(given.ignores_built_in_tuning, "ignores_built_in_tuning")};
  if (given.tuning_file != nullptr) result.tuning_file = given.tuning_file;
  if (given.shapes_file != nullptr) result.shapes_file = given.shapes_file;
  if (given.cache_folder != nullptr) result.cache_folder = given.cache_folder;
  if (given.cache_bytes != 0) result.cache_bytes = given.cache_bytes;
  result.on_build = to_listener(given.on_build, given.user_data);
  result.on_warning = to_listener(given.on_warning, given.user_data);
  return result;
}

}  // namespace

const char* histocl_version() { return HISTOCL_VERSION; }

histocl_status histocl_runtime_create(cl_context context, cl_device_id device,
                                      const histocl_runtime_options* options,
                                      histocl_runtime** runtime) {
  return create(runtime, [&] { return hc::runtime(context, device, to_runtime_options(options)); });
}

histocl_status histocl_runtime_for_queue(cl_command_queue queue,
                                         const histocl_runtime_options* options,
                                         histocl_runtime** runtime) {
  return create(runtime, [&] { return hc::runtime(queue, to_runtime_options(options)); });
}

void histocl_runtime_release(histocl_runtime* runtime) { delete runtime; }

histocl_status histocl_runtime_describe(const histocl_runtime* runtime,
                                        histocl_runtime_info* info) {
  return guarded([&] {
    write_info(info, {.struct_size = 0,
                      .programs_built = value_of(runtime, "runtime").programs_built(),
                      .tuning_notes = runtime->tuning_notes.c_str()});
  });
}

histocl_status histocl_svm_view(const histocl_runtime* runtime, const void* allocation,
                                histocl_type type, size_t size, histocl_view* view) {
  return guarded([&] {
    *non_null(view, "view") = {};
    hc::compute::buffer buffer =
        hc::svm_view(value_of(runtime, "runtime"), allocation, to_type(type, "type"), size)
            .buffer();
    *view = histocl_buffer_view(std::exchange(buffer.get(), nullptr), type, size);
  });
}
