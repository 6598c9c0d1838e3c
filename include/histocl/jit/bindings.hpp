#pragma once

#include <string_view>
#include <vector>

#include <histocl/jit/fragment.hpp>

namespace histocl::detail {

/// The arguments of a program's fragments, in the order in which its kernels take them. Kernels
/// see each as `bound->prefix_name`. The lists are not copied and must outlive this.
class bindings {
 public:
  struct group {
    std::string_view prefix;
    const argument_list* arguments;
  };

  bindings& add(std::string_view prefix, const argument_list& arguments) {
    groups_.push_back({prefix, &arguments});
    return *this;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (const group& each : groups_) {
      for (const argument& bound : *each.arguments) visit(each.prefix, bound);
    }
  }

 private:
  std::vector<group> groups_;
};

}  // namespace histocl::detail
