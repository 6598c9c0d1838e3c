// histocl._core, which only the package's own Python calls. _core.pyi describes it.

#include <exception>

#include "axes.hpp"
#include "data.hpp"
#include "operations.hpp"
#include "step_plans.hpp"
#include "steps.hpp"

namespace histocl::python {
namespace {

void translate(const std::exception_ptr& thrown, void* library_error) {
  try {
    std::rethrow_exception(thrown);
  } catch (const argument_error& fault) {
    PyErr_SetString(PyExc_ValueError, fault.what());
  } catch (const status_error& fault) {
    // Calls that take offsets and indices throw the other kind, so a sum or a weight is too large.
    PyErr_SetString(PyExc_OverflowError, fault.what());
  } catch (const compute::opencl_error& fault) {
    PyErr_SetString(static_cast<PyObject*>(library_error), fault.what());
  }
}

void bind_errors(nb::module_& module) {
  const nb::exception<error> library_error(module, "Error", PyExc_RuntimeError);
  library_error.attr("__module__") = "histocl";
  library_error.attr("__doc__") = "The device can't run the call, or failed to.";
  // The translator that is registered last is asked first.
  nb::register_exception_translator(translate, library_error.ptr());
}

}  // namespace
}  // namespace histocl::python

NB_MODULE(_core, module) {
  // Runtimes are meant to last as long as the process.
  nanobind::set_leak_warnings(false);
  histocl::python::bind_errors(module);
  histocl::python::bind_axes(module);
  histocl::python::bind_data(module);
  histocl::python::bind_operations(module);
  histocl::python::bind_steps(module);
  histocl::python::bind_step_plans(module);
}
