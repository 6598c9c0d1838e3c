#pragma once

// A call of each operation, and what the host says that it must give.

#include <functional>
#include <string>
#include <vector>

#include <selftest/specimen.hpp>

namespace histocl::selftest {

struct check {
  std::string name;
  std::function<numbers(const specimen&, const policy&)> on_device;
  std::function<numbers(const specimen&)> on_host;
};

std::vector<check> all_checks();

}  // namespace histocl::selftest
