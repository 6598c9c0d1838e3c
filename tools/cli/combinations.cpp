#include <cli/combinations.hpp>

#include <cli/lists.hpp>
#include <histocl/error.hpp>

namespace histocl::cli {
namespace {

/// One file serves several columns, and one column several files.
void pair_up(std::vector<std::string>& paths, std::vector<std::string>& columns,
             std::string_view flag) {
  if (columns.empty()) return;
  if (paths.size() == 1) paths.resize(columns.size(), std::string(paths.front()));
  require_once_or_each(flag, columns.size(), paths.size(), "files");
  columns.resize(paths.size(), std::string(columns.front()));
}

void settle_columns(options& given, const std::string& verb) {
  if (!given.has_axes() && given.columns.size() > 1)
    throw argument_error(detail::concat(verb, " takes one --column, not ", given.columns.size()));
  const auto file_of = [&](const char* column, const char* option) {
    if (given.inputs.size() > 1)
      throw argument_error(
          detail::concat("with several inputs, ", column, " needs ", option, " to name its file"));
    if (given.columns.empty())
      throw argument_error(detail::concat(column, " needs --column or ", option));
    return given.inputs.front();
  };
  if (given.mask.empty() && !given.mask_column.empty())
    given.mask = file_of("--mask-column", "--mask");
  if (given.weights.empty() && !given.weight_columns.empty())
    given.weights = {file_of("--weights-column", "--weights")};
  pair_up(given.inputs, given.columns, "--column");
  pair_up(given.weights, given.weight_columns, "--weights-column");
}

void refuse_repeats(const options& given, const std::string& verb) {
  const bool takes_one_input = !given.has_axes();
  const bool streams = given.verb == command::hist || given.verb == command::count;
  if (takes_one_input && given.inputs.size() > 1) {
    throw argument_error(detail::concat(verb, " takes one input, not ", given.inputs.size()));
  }
  if (!streams && given.devices.size() > 1) {
    throw argument_error(verb + " takes one --device; only hist and count take several");
  }
  if (given.roi.size() > 4) throw argument_error("--roi must be given once");
}

}  // namespace

void settle_combinations(options& given, const std::string& verb) {
  refuse_repeats(given, verb);
  settle_columns(given, verb);
}

}  // namespace histocl::cli
