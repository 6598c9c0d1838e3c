#include <exception>
#include <new>
#include <stdexcept>
#include <string>

#include "values.hpp"

namespace histocl::c_api {
namespace {

struct failure {
  std::string text;
  const char* message = "";
  cl_int opencl_code = CL_SUCCESS;
};

thread_local failure last_failure;

histocl_status keep(histocl_status status, const char* function, const char* reason,
                    cl_int opencl_code = CL_SUCCESS) noexcept {
  last_failure.opencl_code = opencl_code;
  try {
    last_failure.text = concat(function, ": ", reason);
    last_failure.message = last_failure.text.c_str();
  } catch (const std::exception&) {
    last_failure.message = "the host has no memory left for the message";
  }
  return status;
}

}  // namespace

histocl_status record_failure(const char* function) noexcept {
  try {
    throw;
  } catch (const argument_error& fault) {
    return keep(HISTOCL_BAD_ARGUMENT, function, fault.what());
  } catch (const unsupported_error& fault) {
    return keep(HISTOCL_UNSUPPORTED, function, fault.what());
  } catch (const build_error& fault) {
    return keep(HISTOCL_BUILD_FAILED, function, fault.what());
  } catch (const opencl_error& fault) {
    return keep(HISTOCL_OPENCL_FAILED, function, fault.what(), fault.code());
  } catch (const compute::opencl_error& fault) {
    return keep(HISTOCL_OPENCL_FAILED, function, fault.what(), fault.error_code());
  } catch (const status_error& fault) {
    return keep(HISTOCL_BAD_DATA, function, fault.what());
  } catch (const stopped_error& fault) {
    return keep(HISTOCL_STOPPED, function, fault.what());
  } catch (const std::bad_alloc&) {
    return keep(HISTOCL_OUT_OF_HOST_MEMORY, function, "the host is out of memory");
  } catch (const std::exception& fault) {
    return keep(HISTOCL_FAILED, function, fault.what());
  } catch (...) {
    return keep(HISTOCL_FAILED, function, "a callback threw an exception");
  }
}

}  // namespace histocl::c_api

static_assert(HISTOCL_FAULT_LENGTH_OUT_OF_RANGE == hc::status::length_out_of_range &&
              HISTOCL_FAULT_INDEX_OUT_OF_RANGE == hc::status::index_out_of_range &&
              HISTOCL_FAULT_BAD_OFFSETS == hc::status::bad_offsets &&
              HISTOCL_FAULT_OVERFLOW == hc::status::overflow &&
              HISTOCL_FAULT_CONTAINER_FULL == hc::status::container_full);

const char* histocl_last_message() { return last_failure.message; }

cl_int histocl_last_opencl_code() { return last_failure.opencl_code; }

histocl_status histocl_check_status(cl_command_queue queue, histocl_view status, cl_uint wait_count,
                                    const cl_event* waits) {
  return guarded([&] {
    hc::check_status(to_view(status, "status"), non_null(queue, "queue"),
                     to_wait_list(wait_count, waits));
  });
}
