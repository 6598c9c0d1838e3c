#pragma once

// Everything in histocl.

#include <histocl/axis/kinds.hpp>
#include <histocl/count_if.hpp>
#include <histocl/grouping.hpp>
#include <histocl/histogram.hpp>
#include <histocl/scan.hpp>
#include <histocl/transfer.hpp>
