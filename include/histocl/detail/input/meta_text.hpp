#pragma once

// The only header that includes Boost.Compute's meta_kernel. It is used for text alone: its own
// compile() goes through a global cache that is not thread-safe.

#include <string>
#include <string_view>
#include <vector>

#include <histocl/jit/opencl.hpp>

#include <boost/compute/detail/meta_kernel.hpp>

namespace histocl::detail {

using compute::detail::meta_kernel;

/// OpenCL C text that Boost.Compute takes for a value of type `T`.
template <class T>
using typed_code = compute::detail::meta_kernel_variable<T>;

/// A meta_kernel, taken apart into what stands before its kernel and the kernel's body.
class meta_text {
 public:
  meta_kernel& stream() { return kernel_; }

  /// Adds a type or a function; text that was added before is skipped.
  void define(const std::string& text) { kernel_.add_function(text, text); }

  std::string preamble() const {
    const std::string source = kernel_.source();
    return source.substr(0, source.rfind(signature));
  }

  /// Each type declaration, and then each function's text, without meta_kernel's own macros.
  std::vector<std::string> definitions() const {
    const std::string text = preamble();
    std::size_t first = text.find('\n', text.find("#define boost_tuple_get"));
    std::vector<std::string> pieces;
    while ((first = text.find_first_not_of('\n', first)) != std::string::npos) {
      const std::size_t last = text.find("\ntypedef ", first);
      std::string& piece = pieces.emplace_back(text.substr(first, last - first));
      piece.erase(piece.find_last_not_of('\n') + 1);
      first = last;
    }
    return pieces;
  }

  std::string body() const {
    const std::string source = kernel_.source();
    const std::size_t parameters = source.rfind(signature) + signature.size();
    if (source.at(parameters) != ')') {
      throw argument_error("this Boost.Compute function holds a buffer that histocl can't bind; " +
                           std::string("capture it in a BOOST_COMPUTE_CLOSURE"));
    }
    const std::size_t first = source.find("{\n", parameters) + 2;
    return source.substr(first, source.rfind("\n}") - first);
  }

 private:
  static constexpr std::string_view signature = "__kernel void histocl_text(";
  meta_kernel kernel_{"histocl_text"};
};

}  // namespace histocl::detail
