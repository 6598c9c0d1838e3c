#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include <histocl/detail/support.hpp>
#include <histocl/error.hpp>

namespace histocl::detail {

/// The operator, comment or character constant that `code` starts with, or else one character.
constexpr std::string_view first_token(std::string_view code) {
  const auto through = [&](std::string_view end, std::size_t from) {
    return code.substr(0, (std::min)(code.find(end, from), code.size()) + end.size());
  };
  if (code.starts_with("//")) return through("\n", 2);
  if (code.starts_with("/*")) return through("*/", 2);
  if (code.starts_with('\'')) return through("'", code.starts_with("'\\") ? 3 : 2);
  for (const std::string_view pair : {"<<", ">>", "->", "<=", ">=", "==", "!="}) {
    if (code.starts_with(pair)) return pair;
  }
  return code.substr(0, 1);
}

/// C takes `1 < x < 3` for `(1 < x) < 3`, which always holds, and compilers seldom say so.
inline void refuse_chained_comparison(std::string_view code) {
  struct operand {
    bool has_order = false, has_equality = false;
  };
  std::vector<operand> open(1);
  for (std::string_view rest = code, token; !rest.empty(); rest.remove_prefix(token.size())) {
    token = first_token(rest);
    const bool is_order = token == "<" || token == ">" || token == "<=" || token == ">=";
    const bool is_equality = token == "==" || token == "!=";
    if ((is_order && open.back().has_order) || (is_equality && open.back().has_equality)) {
      throw argument_error(concat("'", trim(code), "' compares the 0 or 1 of another comparison; ",
                                  "join comparisons with &&, as in 1 < x && x < 3"));
    }
    if (is_order) open.back().has_order = true;
    if (is_equality) open.back() = {.has_equality = true};
    const auto is_one_of = [&](std::string_view characters) {
      return token.size() == 1 && characters.find(token) != std::string_view::npos;
    };
    if (is_one_of("&|^?:,=;")) open.back() = {};
    if (is_one_of("([{")) open.emplace_back();
    if (is_one_of(")]}") && open.size() > 1) open.pop_back();
  }
}

}  // namespace histocl::detail
