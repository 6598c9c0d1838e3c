#include <cli/options.hpp>

#include <algorithm>
#include <iostream>

#include <CLI/CLI.hpp>

#include <files/read.hpp>
#include <histocl/detail/support.hpp>
#include <histocl/error.hpp>

namespace histocl::cli {
namespace {

CLI::Validator ending_in(const std::vector<std::string>& extensions) {
  std::string listed;
  for (const std::string& extension : extensions) listed += (listed.empty() ? "" : "|") + extension;
  return {[=](const std::string& path) {
            const bool is_known = std::ranges::count(extensions, files::extension_of(path)) > 0;
            return is_known ? "" : "'" + path + "' must end in " + listed;
          },
          listed};
}

/// CLI11 would read 010 as eight.
CLI::Validator decimal() {
  return {[](std::string& text) {
            if (text.empty() || text.find_first_not_of("0123456789") != std::string::npos) {
              return "'" + text + "' must be a whole number that is not negative";
            }
            text.erase(0, std::min(text.find_first_not_of('0'), text.size() - 1));
            return text.size() > 18 ? "'" + text + "' is too large" : "";
          },
          ""};
}

void add_input(CLI::App& verb, options& given) {
  std::vector<std::string> type_names;
  type_names.reserve(scalar_types.size());
  for (const scalar_type type : scalar_types) type_names.emplace_back(to_string(type));
  const auto set_type = [&given, type_names](const std::string& name) {
    given.raw_type = scalar_types.at(std::ranges::find(type_names, name) - type_names.begin());
  };
  verb.add_option("input", given.input, "npy, grey PNG or JPEG, text or raw binary; - is stdin")
      ->required()
      ->type_name("FILE");
  verb.add_option_function<std::string>("--dtype", set_type, "Read raw binary of this type")
      ->check(CLI::IsMember(type_names));
}

void add_axis(CLI::App& verb, axis_flags& axis) {
  CLI::Option_group& group = *verb.add_option_group("Axis");
  CLI::Option* const bins =
      group.add_option("--bins", axis.bins, "Number of bins (default: 64, or 256 for 8-bit data)")
          ->type_name("N")
          ->transform(decimal());
  CLI::Option* const range =
      group.add_option("--range", axis.range, "Outer edges (default: those of the data)")
          ->type_name("LO HI")
          ->type_size(2)
          ->allow_extra_args(false);
  CLI::Option* const edges =
      group.add_option("--edges", axis.edges, "Every edge, listed or in a file")
          ->type_name("A,B,...|FILE")
          ->excludes(bins, range);
  group.add_option("--top-bits", axis.top_bits, "Bin integers by the leading of their low S bits")
      ->type_name("S")
      ->transform(decimal())
      ->needs(bins)
      ->excludes(range, edges);
  group.add_flag("--closed", axis.closed, "Put a sample equal to the last edge in the last bin");
  group
      .add_option("--outside", axis.outside,
                  "What becomes of samples outside the axis (default: drop)")
      ->check(CLI::IsMember({"drop", "flow", "clamp", "wrap"}));
}

void add_general(CLI::App& verb, options& given) {
  CLI::Option_group& group = *verb.add_option_group("Device");
  group.add_option("--device", given.device, "Default: HISTOCL_DEVICE, or else the first GPU")
      ->type_name("INDEX|NAME|cpu|gpu");
  group.add_option("--policy", given.policy, "How kernels run")->type_name("KEY=VALUE,...");
  group.add_flag("--show-source", given.show_source, "Print the generated OpenCL C on stderr");
  group.add_flag("--time", given.time, "Run twice, and print the second run's time on stderr");
}

void add_commands(CLI::App& app, options& given) {
  const auto add = [&](command verb, const char* name, const char* summary) -> CLI::App& {
    CLI::App& added = *app.add_subcommand(name, summary);
    added.callback([&given, verb] { given.verb = verb; });
    if (verb != command::devices) add_input(added, given);
    if (verb == command::hist || verb == command::group) add_axis(added, given.axis);
    if (verb != command::count && verb != command::scan)
      added.add_flag("--json", given.json, "Print JSON");
    add_general(added, given);
    return added;
  };
  const auto add_output = [&](CLI::App& verb, const char* summary,
                              const std::vector<std::string>& kinds) {
    return verb.add_option("-o,--output", given.outputs, summary)
        ->type_name("FILE")
        ->allow_extra_args(false)
        ->check(ending_in(kinds));
  };

  add_output(add(command::hist, "hist", "Count the samples in each bin"), "Write the histogram",
             {".npy", ".csv", ".svg"});

  CLI::App& group = add(command::group, "group", "List the items in each bin");
  group.add_option("--offsets", given.offsets, "Write where each bin starts among the items")
      ->type_name("FILE")
      ->check(ending_in({".npy"}));
  group.add_option("--items", given.items, "Write the item numbers, bin by bin")
      ->type_name("FILE")
      ->check(ending_in({".npy"}));

  add(command::count, "count", "Count the samples that meet a condition")
      .add_option("--where", given.where, "OpenCL C over the sample x, such as 'x > 0.5'")
      ->required();

  CLI::App& scan = add(command::scan, "scan", "Running sums");
  scan.add_flag("--inclusive", given.inclusive, "Include each sample in its own sum");
  add_output(scan, "Write the sums", {".npy"})->required();

  add(command::devices, "devices", "List the OpenCL devices");
}

}  // namespace

std::optional<options> parse_options(int argc, const char* const* argv) {
  options given;
  CLI::App app("Exact histograms and bin-to-items indexes on any OpenCL device.", "histocl");
  app.set_version_flag("--version", "histocl " HISTOCL_VERSION);
  app.require_subcommand(0, 1);
  add_commands(app, given);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& fault) {
    throw argument_error(detail::concat(fault.what(), " (see --help)"));
  }
  if (app.get_subcommands().empty()) {
    throw argument_error("give a command: hist, group, count, scan or devices (see --help)");
  }
  return given;
}

}  // namespace histocl::cli
