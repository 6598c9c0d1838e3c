#pragma once

// Reads JSON with Boost.PropertyTree, which only this header includes.

#include <cstddef>
#include <sstream>
#include <string>
#include <string_view>

#include <boost/bind/bind.hpp>

// The parser of older releases includes <boost/bind.hpp>, which prints a message and puts a _1 into
// the global namespace, where it would clash with Boost.Compute's. It gets one of its own instead.
#ifndef BOOST_BIND_HPP_INCLUDED
namespace boost::property_tree::json_parser::detail {
using boost::placeholders::_1;  // NOLINT(misc-unused-using-decls)
}
#define BOOST_BIND_HPP_INCLUDED
#include <boost/property_tree/json_parser.hpp>
#undef BOOST_BIND_HPP_INCLUDED
#else
#include <boost/property_tree/json_parser.hpp>
#endif

#include <histocl/detail/support.hpp>
#include <histocl/error.hpp>

namespace histocl::detail {

/// Every value is text, and the elements of an array have empty names.
using json_tree = boost::property_tree::ptree;

/// The parser recurses, so a run of brackets would overflow the stack.
inline void require_shallow_json(std::string_view text) {
  constexpr int deepest = 64;
  int depth = 0;
  bool is_in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      is_in_string = !is_in_string;
    } else if (is_in_string) {
      if (c == '\\') ++at;
    } else if (c == ']' || c == '}') {
      --depth;
    } else if ((c == '[' || c == '{') && ++depth > deepest) {
      throw argument_error(concat("it is nested too deep; the limit is ", deepest, " levels"));
    }
  }
}

/// Throws an `argument_error` that says where the text stops being JSON.
inline json_tree parse_json(std::string_view text) {
  // The parser takes any three bytes that start so for a byte order mark, even a quote.
  if (text.starts_with('\xef') && !text.starts_with("\xef\xbb\xbf"))
    throw argument_error("it is not JSON (line 1: expected value)");
  require_shallow_json(text);
  std::istringstream stream{std::string(text)};
  json_tree tree;
  try {
    boost::property_tree::read_json(stream, tree);
  } catch (const boost::property_tree::json_parser_error& fault) {
    throw argument_error(concat("it is not JSON (line ", fault.line(), ": ", fault.message(), ")"));
  }
  return tree;
}

}  // namespace histocl::detail
