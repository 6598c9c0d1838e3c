#pragma once

#include <string_view>
#include <type_traits>

#include <histocl/detail/input/meta_text.hpp>

// Boost.Compute declares its lambdas' min and max with no guard against the macros of windows.h.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
#include <boost/compute/lambda.hpp>
#pragma pop_macro("max")
#pragma pop_macro("min")

namespace histocl::detail {

namespace proto = boost::proto;

template <class Tag>
inline constexpr std::string_view operator_symbol = {};

// clang-format off
template <> inline constexpr std::string_view operator_symbol<proto::tag::plus> = "+";
template <> inline constexpr std::string_view operator_symbol<proto::tag::minus> = "-";
template <> inline constexpr std::string_view operator_symbol<proto::tag::multiplies> = "*";
template <> inline constexpr std::string_view operator_symbol<proto::tag::divides> = "/";
template <> inline constexpr std::string_view operator_symbol<proto::tag::modulus> = "%";
template <> inline constexpr std::string_view operator_symbol<proto::tag::less> = "<";
template <> inline constexpr std::string_view operator_symbol<proto::tag::greater> = ">";
template <> inline constexpr std::string_view operator_symbol<proto::tag::less_equal> = "<=";
template <> inline constexpr std::string_view operator_symbol<proto::tag::greater_equal> = ">=";
template <> inline constexpr std::string_view operator_symbol<proto::tag::equal_to> = "==";
template <> inline constexpr std::string_view operator_symbol<proto::tag::not_equal_to> = "!=";
template <> inline constexpr std::string_view operator_symbol<proto::tag::logical_and> = "&&";
template <> inline constexpr std::string_view operator_symbol<proto::tag::logical_or> = "||";
template <> inline constexpr std::string_view operator_symbol<proto::tag::logical_not> = "!";
template <> inline constexpr std::string_view operator_symbol<proto::tag::bitwise_and> = "&";
template <> inline constexpr std::string_view operator_symbol<proto::tag::bitwise_or> = "|";
template <> inline constexpr std::string_view operator_symbol<proto::tag::bitwise_xor> = "^";
template <> inline constexpr std::string_view operator_symbol<proto::tag::complement> = "~";
template <> inline constexpr std::string_view operator_symbol<proto::tag::negate> = "-";
template <> inline constexpr std::string_view operator_symbol<proto::tag::shift_left> = "<<";
template <> inline constexpr std::string_view operator_symbol<proto::tag::shift_right> = ">>";
// clang-format on

/// Spells a Boost.Compute lambda in OpenCL C. Boost's own context prints constants into the source
/// with six digits in the global locale; this one has `Writer` turn them into kernel arguments.
/// Boost's lambda functions expect the members `stream`, `args` and `args_tuple`.
template <class Writer, class Arguments>
struct lambda_context {
  using args_tuple = Arguments;

  template <class Node>
  struct eval {
    using result_type = void;
    void operator()(Node& node, lambda_context& context) const { context.write(node); }
  };

  template <class Node>
  void write(const Node& node) {
    using tag = typename proto::tag_of<Node>::type;
    constexpr long arity = proto::arity_of<Node>::value;
    if constexpr (std::is_same_v<tag, proto::tag::terminal>) {
      write_terminal(proto::value(node));
    } else if constexpr (std::is_same_v<tag, proto::tag::function>) {
      write_call(node, std::make_integer_sequence<long, arity - 1>());
    } else if constexpr (std::is_same_v<tag, proto::tag::subscript>) {
      write_children(node, {"(", "[", "])"});
    } else if constexpr (std::is_same_v<tag, proto::tag::if_else_>) {
      write_children(node, {"(", " ? ", " : ", ")"});
    } else {
      static_assert(!operator_symbol<tag>.empty(), "this operator can't be used in a lambda");
      if constexpr (arity == 1) {
        write_children(node, {concat("(", operator_symbol<tag>), ")"});
      } else {
        write_children(node, {"(", concat(" ", operator_symbol<tag>, " "), ")"});
      }
    }
  }

  template <int Index>
  void write_terminal(compute::lambda::placeholder<Index> /*unused*/) {
    stream << boost::get<Index>(args);
  }

  template <class Constant>
  void write_terminal(const Constant& value) {
    stream << writer.capture(value);
  }

  template <class Node, long... Index>
  void write_call(const Node& node, std::integer_sequence<long, Index...> /*unused*/) {
    proto::value(proto::child_c<0>(node)).apply(*this, proto::child_c<Index + 1>(node)...);
  }

  /// Writes the node's children with `between` before, between and after them.
  template <long Index = 0, class Node>
  void write_children(const Node& node, const std::vector<std::string>& between) {
    stream << between.at(Index);
    if constexpr (Index < proto::arity_of<Node>::value) {
      write(proto::child_c<Index>(node));
      write_children<Index + 1>(node, between);
    }
  }

  Writer& writer;
  meta_kernel& stream;
  Arguments args;
};

}  // namespace histocl::detail
