#pragma once

#include <bit>
#include <cmath>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <histocl/detail/input/fragment.hpp>
#include <histocl/number.hpp>

namespace histocl::detail {

inline bool is_whole(const number& value) {
  const double nearest = value.to_double();
  return std::isfinite(nearest) && nearest == std::floor(nearest);
}

/// `value` as a `type`, which must hold it if that is an integer.
inline argument typed_argument(const char* name, const number& value, scalar_type type) {
  return visit_type(type, [&]<class T>(T) {
    using value_type = std::conditional_t<std::is_same_v<T, half>, float, T>;
    if (is_integer(type) &&
        !(is_whole(value) && value >= (std::numeric_limits<value_type>::min)() &&
          value <= (std::numeric_limits<value_type>::max)())) {
      throw argument_error(concat(name, " (", value, ") must be a value of ", type));
    }
    return value_argument(name,
                          value.visit([](auto held) { return static_cast<value_type>(held); }));
  });
}

/// Bound values of these sizes reach the library's own kernels in one struct, each aligned to its
/// size. On NVIDIA's driver, forty arguments would add a third to the time of a launch.
constexpr bool is_packed_size(std::size_t bytes) {
  return bytes <= 8 && std::has_single_bit(bytes);
}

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

  /// Those too must outlive this.
  bindings& add(const bindings& more) {
    for (const group& each : more.groups_) add(each.prefix, *each.arguments);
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
