#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <cli/data/inputs.hpp>
#include <histocl/histocl.hpp>

namespace histocl::cli {

/// Which items a dataset covers, and where it has them.
struct placement {
  /// They are copied to this runtime's device. With none they stay on the host.
  const runtime* device = nullptr;
  /// By default all of them; a part can't have a region or segments.
  std::size_t first_item = 0;
  std::optional<std::size_t> items = {};
};

/// The values of an array that has `columns` of them for each item.
view place(const files::array& values, const placement& where = {}, std::size_t columns = 1);

/// The samples, with all that the options say of them.
dataset make_dataset(const inputs& data, const options& given, const placement& where = {});

/// The same as a dataset for each channel, which is what a grouping takes.
std::vector<dataset> make_channels(const inputs& data, const options& given,
                                   const placement& where);

}  // namespace histocl::cli
