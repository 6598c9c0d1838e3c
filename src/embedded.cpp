// A unit of its own, so that a change to a kernel compiles in a moment.

#include <histocl/detail/jit/embedded_kernels.ipp>
#include <histocl/detail/tuning/embedded_tuning.ipp>
