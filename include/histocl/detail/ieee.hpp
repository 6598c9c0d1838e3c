#pragma once

// Exact edges need IEEE 754 arithmetic, whatever the program around the library has chosen.

#include <cfenv>

#ifdef _M_FP_FAST
#error "histocl can't be exact under /fp:fast: add /fp:precise for this file, or use the C API."
#elif defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error \
    "histocl can't be exact under -ffast-math: add -fno-fast-math for this file, or use the C API."
#endif

namespace histocl::detail {

/// While it lives, this thread rounds to nearest, keeps denormals and traps on nothing.
class ieee_defaults {
 public:
  ieee_defaults() {
    std::fegetenv(&callers_);
    std::fesetenv(FE_DFL_ENV);
  }
  ieee_defaults(const ieee_defaults&) = delete;
  ieee_defaults& operator=(const ieee_defaults&) = delete;
  ~ieee_defaults() { std::fesetenv(&callers_); }

 private:
  std::fenv_t callers_{};
};

}  // namespace histocl::detail
