#pragma once

// Everything in histocl.

#include <histocl/axis/kinds.hpp>
#include <histocl/count_if.hpp>
#include <histocl/digitize.hpp>
#include <histocl/grouping.hpp>
#include <histocl/histogram.hpp>
#include <histocl/input/image.hpp>
#include <histocl/range.hpp>
#include <histocl/result/derived.hpp>
#include <histocl/scan.hpp>
#include <histocl/sorted.hpp>
#include <histocl/transfer.hpp>
