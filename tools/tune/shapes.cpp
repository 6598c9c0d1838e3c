#include <tune/shapes.hpp>

#include <algorithm>

#include <nlohmann/json.hpp>

#include <files/input_file.hpp>

namespace histocl::tune {
namespace {

workload workload_of_line(std::string_view line, std::size_t large_bytes) {
  auto shape = nlohmann::json::parse(line, nullptr, false);
  const auto whole = [&](const char* name) {
    if (!shape[name].is_number_unsigned())
      throw argument_error(detail::concat("\"", name, "\" must be a whole number"));
    return shape[name].get<std::uint64_t>();
  };
  if (!shape.is_object() || !shape["operation"].is_string())
    throw argument_error("it is not a JSON object with an \"operation\"");
  if (whole("version") != 1)
    throw argument_error(
        detail::concat("its version is ", whole("version"), ", and this release reads 1"));
  return workload_like(
      {shape["operation"].get<std::string>(), whole("sample_bytes"), whole("bins"), whole("items")},
      large_bytes);
}

}  // namespace

std::vector<workload> recorded_workloads(const std::string& path, std::size_t large_bytes) {
  std::vector<workload> all;
  std::string place = path;
  try {
    const files::storage contents = files::input_file(path).whole();
    std::string_view rest = contents.text();
    if (rest.starts_with("\xef\xbb\xbf")) rest.remove_prefix(3);
    for (std::size_t number = 1; !rest.empty(); ++number) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      if (detail::trim(line).empty()) continue;
      place = detail::concat(path, ": line ", number);
      const workload work = workload_of_line(line, large_bytes);
      if (std::ranges::count(all, work.key, &workload::key) == 0) all.push_back(work);
    }
  } catch (const argument_error& fault) {
    throw argument_error(detail::concat(place, ": ", fault.what()));
  }
  if (all.empty())
    throw argument_error(
        path + ": it has no shapes; only plans that a tuning entry can cover are recorded");
  return all;
}

}  // namespace histocl::tune
