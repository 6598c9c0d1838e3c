// The source of a kernel_library, for users' own kernels: containers, bins and cursors.

#include "library/containers.cl"
#include "library/group.cl"

// parameter HAS_AXES
#if HAS_AXES
#include "library/bins.cl"
#endif

#include "library/collective.cl"  // for each space
