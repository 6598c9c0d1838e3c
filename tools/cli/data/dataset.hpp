#pragma once

#include <vector>

#include <cli/data/inputs.hpp>
#include <histocl/histocl.hpp>

namespace histocl::cli {

/// A copy on `device`. With none, the values stay on the host.
view place(const files::array& values, const runtime* device = nullptr);

/// The samples, with all that the options say of them.
dataset make_dataset(const inputs& data, const options& given);

/// The same as a dataset for each channel, as `place` puts them.
std::vector<dataset> make_channels(const inputs& data, const options& given, const runtime* device);

}  // namespace histocl::cli
