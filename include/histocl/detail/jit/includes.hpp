#pragma once

// Writes an entry file of kernels/ out as one text, with its includes and its parameters.
//
//   #include "parts/x.cl"                    Once in a program.
//   #include "parts/x.cl"  // for each axis  Once for each instance; see kernels/parts/basics.cl.
//   // parameter NAME  What it means.        A macro, or a typedef if the name ends in _t.
//   #if NAME, #if !NAME                      Settled here if NAME is 0 or 1, so a branch that isn't
//                                            taken needs neither its includes nor its parameters.

#include <algorithm>
#include <functional>
#include <list>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <histocl/detail/jit/source_text.hpp>

namespace histocl::detail {

/// The values of the parameters that kernel files declare.
class kernel_parameters {
 public:
  template <class Value>
  void set(std::string name, const Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
      values_[std::move(name)] = value ? "1" : "0";
    } else {
      values_[std::move(name)] = concat(value);
    }
  }

  /// For `NAME(X)`, which applies the macro X to each entry.
  void set_list(std::string name, const std::vector<std::string>& entries) {
    std::string& text = values_[std::move(name)] = "";
    for (const std::string& entry : entries) text += concat("X(", entry, ") ");
  }

  const std::map<std::string, std::string, std::less<>>& values() const { return values_; }

 private:
  std::map<std::string, std::string, std::less<>> values_;
};

/// One axis, stream or weight of a program, with parameters of its own.
struct instance : kernel_parameters {
  std::string kind, name;
};

/// Stands in the text where generated/call.cl is included.
inline constexpr std::string_view generated_place = "#line 1 \"generated/call.cl\"\n";

class expander {
 public:
  expander(const kernel_parameters& parameters, const std::list<instance>& instances)
      : program_{&parameters} {
    for (const instance& each : instances) scopes_.push_back({&each, each.kind, each.name});
    for (const char* space : {"global", "local"}) scopes_.push_back({&none_, "space", space});
  }

  /// Refuses a parameter that is declared and not given, or given and not declared.
  std::string expand(std::string_view entry) {
    std::string text = text_of(entry, program_);
    require_declared(program_, entry);
    for (const scope& each : scopes_) require_declared(each, entry);
    return text;
  }

 private:
  struct scope {
    const kernel_parameters* given;
    std::string_view kind = {}, name = {};
    std::set<std::string_view> declared = {};
    /// The macros so far that are 0 or 1.
    std::map<std::string_view, bool> flags = {};
  };

  /// An open #if. One that is not `is_settled` stays in the text, for the compiler.
  struct branch {
    bool is_settled, is_active = true, was_taken = false;
  };

  std::string text_of(std::string_view file, scope& own) {
    std::string text;
    std::vector<branch> open;
    std::string_view rest = kernel_file(file);
    for (std::size_t number = 1, follows = 0; !rest.empty(); ++number) {
      std::string line(rest.substr(0, rest.find('\n')));
      const std::string_view written = rest.substr(0, line.size());
      rest.remove_prefix((std::min)(line.size() + 1, rest.size()));
      const bool is_kept = follow_conditions(line, own, open);
      const bool is_certain = std::ranges::all_of(open, &branch::is_settled);
      if (written.starts_with("// parameter ")) {
        line = declare(written.substr(13), own, is_kept, file);
      } else if (is_kept && written.starts_with("#include")) {
        if (!is_certain) throw error(concat(file, " has an include that no parameter decides on"));
        text += included(written, own);
        continue;
      } else if (is_kept && is_certain && written.starts_with("#define ")) {
        const std::size_t end = (std::min)(written.find(' ', 8), written.size());
        note_flag(written.substr(8, end - 8), trim(written.substr(end)), own);
      }
      if (!is_kept) continue;
      if (std::exchange(follows, number + 1) != number)
        text += concat("#line ", number, " \"", file, "\"\n");
      text.append(line).push_back('\n');
    }
    return text;
  }

  /// Returns whether the line stays. An #elif may become the first that does, and so an #if.
  bool follow_conditions(std::string& line, const scope& own, std::vector<branch>& open) const {
    const bool is_active = std::ranges::all_of(open, &branch::is_active);
    const bool is_elif = line.starts_with("#elif "), is_else = line.starts_with("#else");
    if (line.starts_with("#if")) {
      open.push_back({true, false, !is_active});
    } else if (line.starts_with("#endif")) {
      const bool stays = !open.back().is_settled;
      open.pop_back();
      return stays;
    } else if ((!is_elif && !is_else) || !open.back().is_settled) {
      return is_active;
    }
    branch& last = open.back();
    if (is_elif) line.erase(1, 2);
    const std::optional<bool> holds = last.was_taken ? false : is_else ? true : value_of(line, own);
    last = {holds.has_value(), holds.value_or(true), last.was_taken || holds.value_or(false)};
    return !holds;
  }

  std::optional<bool> value_of(std::string_view line, const scope& own) const {
    if (!line.starts_with("#if ")) return std::nullopt;
    const bool is_negated = line[4] == '!';
    for (const scope* each : {&own, &program_}) {
      const auto found = each->flags.find(line.substr(is_negated ? 5 : 4));
      if (found != each->flags.end()) return found->second != is_negated;
    }
    return std::nullopt;
  }

  static void note_flag(std::string_view name, std::string_view value, scope& own) {
    if (value == "0" || value == "1") own.flags[name] = value == "1";
  }

  static std::string declare(std::string_view text, scope& own, bool is_needed,
                             std::string_view file) {
    const std::string_view declarator = text.substr(0, text.find("  "));
    const std::string_view name = declarator.substr(0, declarator.find('('));
    own.declared.insert(name);
    if (!is_needed) return {};
    const auto found = own.given->values().find(name);
    if (found == own.given->values().end())
      throw error(concat(file, " takes the parameter ", name, ", which was not given"));
    note_flag(name, found->second, own);
    return name.ends_with("_t") ? concat("typedef ", found->second, " ", name, ";")
                                : concat("#define ", declarator, " ", found->second);
  }

  static void require_declared(const scope& each, std::string_view entry) {
    for (const auto& [name, value] : each.given->values()) {
      if (!each.declared.contains(name)) throw error(concat(entry, " takes no parameter ", name));
    }
  }

  std::string included(std::string_view line, scope& own) {
    constexpr std::string_view repeat = "// for each ";
    const std::size_t quote = line.find('"') + 1;
    const std::string_view file = line.substr(quote, line.find('"', quote) - quote);
    if (file == "generated/call.cl") return std::string(generated_place);
    if (line.find(repeat) == std::string_view::npos)
      return &own != &program_ || seen_.insert(file).second ? text_of(file, own) : "";
    std::string text;
    for (scope& each : scopes_) {
      if (line.ends_with(concat(repeat, each.kind))) text += renamed(text_of(file, each), each);
    }
    return text;
  }

  static std::string renamed(std::string text, const scope& each) {
    if (each.kind == "space") {
      text = with_name_start(text, "__space", concat("__", each.name));
      text = with_name_start(text, "lib_space", concat("lib_", each.name));
    }
    return with_prefix(text, each.kind, concat(each.name, "_", each.kind));
  }

  kernel_parameters none_;
  scope program_;
  std::vector<scope> scopes_;
  std::set<std::string_view> seen_;
};

}  // namespace histocl::detail
