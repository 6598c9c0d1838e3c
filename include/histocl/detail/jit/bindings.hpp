#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <histocl/detail/input/fragment.hpp>

namespace histocl::detail {

/// The arguments of a program's fragments, in the order in which its kernels take them. Kernels
/// see each as `bound->prefix_name`.
class bindings {
 public:
  bindings() { groups_.reserve(8); }

  /// The list is not copied and must outlive this.
  bindings& add(std::string prefix, const argument_list& arguments) {
    groups_.push_back({std::move(prefix), &arguments, nullptr});
    return *this;
  }

  bindings& add(std::string prefix, argument_list&& arguments) {
    auto kept = std::make_shared<const argument_list>(std::move(arguments));
    groups_.push_back({std::move(prefix), kept.get(), kept});
    return *this;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (const group& each : groups_) {
      for (const argument& bound : *each.arguments) visit(std::string_view(each.prefix), bound);
    }
  }

 private:
  struct group {
    std::string prefix;
    const argument_list* arguments;
    std::shared_ptr<const argument_list> kept;
  };

  std::vector<group> groups_;
};

}  // namespace histocl::detail
