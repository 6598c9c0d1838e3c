#pragma once

// The plan is declared with the rest of the operation.

#include <histocl/histogram.hpp>
