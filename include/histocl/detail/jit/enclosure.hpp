#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

#include <histocl/detail/jit/source_text.hpp>

namespace histocl::detail {

inline std::set<std::string_view> defined_macros(std::string_view source) {
  constexpr std::string_view directive = "#define ";
  std::set<std::string_view> macros;
  for (std::size_t at = 0; (at = source.find(directive, at)) != std::string_view::npos;) {
    at += directive.size();
    macros.insert(source.substr(at, source.find_first_of("( \n", at) - at));
  }
  return macros;
}

/// Makes `source` safe to put into a user's program, beside other such source. What starts with
/// lib_ or LIB_ is public, and gets `name` in place of that. Other functions and types get a
/// private prefix, and other macros and the pragma end with the source. The user's `definitions`
/// come first, once in a program, and unfused as in a plan.
inline std::string enclosed(std::string_view source, std::string_view definitions,
                            std::string_view name) {
  const std::set<std::string_view> macros = defined_macros(source);
  std::set<std::string_view> names = declared_names(source);
  names.insert(macros.begin(), macros.end());

  // Its warnings are not the user's to act on. Other compilers ignore these pragmas.
  std::string before =
      "#pragma clang diagnostic push\n#pragma clang diagnostic ignored \"-Weverything\"\n";
  std::string after = "#pragma clang diagnostic pop\n";
  for (const std::string_view each : names) {
    if (each.starts_with("lib_") || each.starts_with("LIB_")) {
      const std::string renamed = with_prefix(each, "lib", name);
      if (renamed == each || !names.contains(renamed)) continue;
      throw argument_error(
          concat("the name '", name, "' would clash in ", renamed, "; choose another"));
    }
    before += concat("#pragma push_macro(\"", each, "\")\n#undef ", each, "\n");
    if (!macros.contains(each))
      before += concat("#define ", each, " histocl_", name, "_", each, "\n");
    after += concat("#undef ", each, "\n#pragma pop_macro(\"", each, "\")\n");
  }
  const std::string guard = concat("HISTOCL_DEFINED_", std::hash<std::string_view>()(definitions));
  return concat("#pragma OPENCL FP_CONTRACT OFF\n",
                definitions.empty() ? ""
                                    : concat("#ifndef ", guard, "\n#define ", guard, "\n",
                                             definitions, "\n#endif\n"),
                before, with_prefix(source, "lib", name), after,
                "#pragma OPENCL FP_CONTRACT DEFAULT\n#line 1 \"program\"\n");
}

}  // namespace histocl::detail
