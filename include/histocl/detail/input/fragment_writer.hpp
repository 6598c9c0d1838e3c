#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <type_traits>
#include <utility>

#include <histocl/detail/input/lambda_context.hpp>

#include <boost/compute/container/array.hpp>
#include <boost/compute/functional/bind.hpp>
#include <boost/compute/functional/logical.hpp>

#include <histocl/detail/input/fragment.hpp>
#include <histocl/input/expression.hpp>

namespace histocl::detail {

/// Appends `suffix` wherever `name` is declared or called as a function.
inline std::string rename_function(std::string source, const std::string& name,
                                   const std::string& suffix) {
  for (std::size_t at = source.find(name); at != std::string::npos;
       at = source.find(name, at + 1)) {
    const std::size_t next = source.find_first_not_of(" \t\n", at + name.size());
    if ((at == 0 || !is_identifier_character(source[at - 1])) && next != std::string::npos &&
        source[next] == '(') {
      source.insert(at + name.size(), suffix);
    }
  }
  return source;
}

/// Turns Boost.Compute's functions, closures and lambdas into a fragment. Every constant and buffer
/// that they hold becomes an argument, so nothing is rounded and no value causes a new build.
class fragment_writer {
 public:
  /// The code for `function(arguments...)`.
  template <class Function, class... T>
  std::string call(const Function& function, const typed_code<T>&... arguments) {
    if constexpr (proto::is_expr<Function>::value) {
      return streamed([&](meta_kernel& stream) {
        lambda_context<fragment_writer, boost::tuple<typed_code<T>...>> context{
            *this, stream, boost::make_tuple(arguments...)};
        context.write(function);
      });
    } else {
      // Some of Boost's function objects have no const call operator.
      return spell(Function(function)(arguments...));
    }
  }

  /// Makes a value an argument and returns its name.
  template <class T>
  std::string capture(const T& value) {
    static_assert(std::is_standard_layout_v<T>, "this value can't be passed to a kernel");
    return add(value_argument("", declare<T>(), value));
  }

  template <class T, class Allocator>
  std::string capture(const compute::vector<T, Allocator>& vector) {
    return capture_buffer<T>(whole_buffer(vector.get_buffer().get()));
  }

  template <class T, std::size_t Size>
  std::string capture(const compute::array<T, Size>& array) {
    return capture_buffer<T>(whole_buffer(array.get_buffer().get()));
  }

  template <class T>
  std::string capture_buffer(const region& memory) {
    return add({"", declare<T>(), memory});
  }

  /// Declares `T` if it is a struct or a tuple, and returns its OpenCL C name.
  template <class T>
  std::string declare() {
    if constexpr (scalar<T>) {
      return opencl_name(scalar_type_of<T>);
    } else {
      declare_members<T>();
      return streamed([](meta_kernel& stream) { stream << stream.type<T>(); });
    }
  }

  fragment finish(std::string code) && {
    written_.code = std::move(code);
    return std::move(written_);
  }

 private:
  // Left to itself, meta_kernel skips a type whose name is part of one that it has declared.
  template <class T>
  void declare_members() {
    if constexpr (requires(T tuple) { tuple.get_head(); }) {
      declare<typename T::head_type>();
      declare_members<typename T::tail_type>();
    }
  }

  template <class T>
  std::string spell(const typed_code<T>& code) {
    return code.name();
  }

  template <class Result, class Arguments>
  std::string spell(const compute::detail::invoked_function<Result, Arguments>& invoked) {
    return concat(define_function<Result>(invoked), "(", list(invoked.args()), ")");
  }

  template <class Result, class Arguments, class Captures>
  std::string spell(const compute::detail::invoked_closure<Result, Arguments, Captures>& invoked) {
    const std::string captures = list(invoked.capture());
    return concat(define_function<Result>(invoked), "(", list(invoked.args()), ", ", captures, ")");
  }

  template <class Function, class Bound, class Arguments>
  std::string spell(
      const compute::detail::invoked_bound_function<Function, Bound, Arguments>& invoked) {
    return spell_bound(invoked,
                       std::make_integer_sequence<int, boost::tuples::length<Bound>::value>());
  }

  template <class Invoked, int... Index>
  std::string spell_bound(const Invoked& invoked, std::integer_sequence<int, Index...> /*unused*/) {
    // Braces fix the order in which the constants are named.
    const std::tuple arguments{as_code(invoked.template get_nth_arg<Index>())...};
    return call(invoked.m_function, std::get<Index>(arguments)...);
  }

  template <class Predicate, class Argument>
  std::string spell(
      const compute::detail::invoked_unary_negate_function<Predicate, Argument>& invoked) {
    return concat("(!", call(invoked.pred(), invoked.expr()), ")");
  }

  /// Function objects that hold no values, such as `plus`, `get` and `convert`.
  template <class Invoked>
  std::string spell(const Invoked& invoked) {
    return streamed([&](meta_kernel& stream) { stream << invoked; });
  }

  template <class T>
  typed_code<T> as_code(const typed_code<T>& code) {
    return code;
  }

  template <class T>
  typed_code<T> as_code(const T& value) {
    return capture(value);
  }

  template <class Tuple>
  std::string list(const Tuple& values) {
    std::string text = as_code(values.get_head()).name();
    if constexpr (boost::tuples::length<Tuple>::value > 1)
      text += concat(", ", list(values.get_tail()));
    return text;
  }

  // meta_kernel keeps only the first of two functions with one name, so the source picks the name.
  template <class Result, class Invoked>
  std::string define_function(const Invoked& invoked) {
    if (invoked.source().empty()) return invoked.name();
    declare<Result>();
    std::string source = invoked.source();
    for (const auto& [macro, value] : invoked.definitions()) {
      source = concat("#define ", macro, " ", value, "\n", source, "\n#undef ", macro);
    }
    const std::string suffix = concat("_", std::hash<std::string>()(source));
    define(rename_function(source, invoked.name(), suffix));
    return invoked.name() + suffix;
  }

  template <class Write>
  std::string streamed(const Write& write) {
    meta_text text;
    write(text.stream());
    for (std::string& definition : text.definitions()) define(std::move(definition));
    return text.body();
  }

  void define(std::string definition) {
    std::vector<std::string>& all = written_.definitions;
    if (std::find(all.begin(), all.end(), definition) == all.end())
      all.push_back(std::move(definition));
  }

  std::string add(argument captured) {
    captured.name = concat("captured", written_.arguments.size());
    return written_.arguments.emplace_back(std::move(captured)).name;
  }

  fragment written_;
};

}  // namespace histocl::detail
