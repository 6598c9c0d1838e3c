#pragma once

#include <cli/options.hpp>
#include <files/array.hpp>
#include <histocl/axis/axis.hpp>

namespace histocl::cli {

/// The axis that the flags describe, with what they leave out taken from the samples.
axis choose_axis(const axis_flags& flags, const files::array& samples);

}  // namespace histocl::cli
