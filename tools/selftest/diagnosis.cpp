#include <selftest/diagnosis.hpp>

#include <algorithm>
#include <exception>

#include <histocl/detail/tuning/parameters.hpp>

namespace histocl::selftest {
namespace {

std::string difference_between(const numbers& got, const numbers& expected) {
  if (got.size() != expected.size())
    return detail::concat("it gave ", got.size(), " values, not ", expected.size());
  const auto [wrong, right] = std::ranges::mismatch(got, expected);
  if (wrong == got.end()) return "";
  return detail::concat("value ", wrong - got.begin(), " is ", *wrong, ", not ", *right);
}

std::string first_fault(const check& wanted, std::span<const specimen> specimens,
                        const policy& keys) {
  for (const specimen& each : specimens) {
    std::string fault;
    try {
      fault = difference_between(wanted.on_device(each, keys), wanted.on_host(each));
    } catch (const std::exception& thrown) {
      fault = thrown.what();
    }
    if (!fault.empty()) return detail::concat("with ", each.samples.size(), " items, ", fault);
  }
  return "";
}

}  // namespace

diagnosis diagnose(const check& wanted, std::span<const specimen> specimens, const policy& keys) {
  diagnosis found{first_fault(wanted, specimens, keys)};
  const auto passes_without = [&](const std::vector<std::string>& paths) {
    policy plainer = keys;
    for (const std::string& path : paths) plainer.set(path, "off");
    return first_fault(wanted, specimens, plainer).empty();
  };
  std::vector<std::string> suspects(detail::fast_paths.rbegin(), detail::fast_paths.rend());
  if (found.fault.empty() || !passes_without(suspects)) return found;

  // The broadest goes back on first, so that a narrower one takes the blame if it can.
  for (const std::string& suspect : std::vector(suspects)) {
    std::vector<std::string> others = suspects;
    std::erase(others, suspect);
    // With no others, a pass could only be luck.
    if (!others.empty() && passes_without(others)) suspects = others;
  }
  found.to_switch_off = suspects;
  return found;
}

}  // namespace histocl::selftest
