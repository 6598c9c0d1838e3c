#pragma once

#include <algorithm>
#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <histocl/jit/bindings.hpp>
#include <histocl/jit/embedded_kernels.hpp>
#include <histocl/jit/meta_text.hpp>
#include <histocl/status.hpp>
#include <histocl/tuning/device_limits.hpp>

namespace histocl::detail {

inline std::string kernel_file(std::string_view name) {
  const auto* const file = std::ranges::find(embedded_kernels, name, &embedded_kernel::name);
  if (file == std::end(embedded_kernels)) throw error(concat("no kernel file ", name));
  return concat("#line 1 \"", name, "\"\n", file->text);
}

inline void require_fp64(const device_limits& limits, std::string_view what) {
  if (!limits.has_fp64) {
    throw unsupported_error(
        concat(what, " needs double precision, which is not available on ", limits.name));
  }
}

/// The functions and types that the library's source declares, each at the start of a line.
inline std::set<std::string_view> declared_names(std::string_view source) {
  std::set<std::string_view> names;
  while (!source.empty()) {
    const std::string_view line = source.substr(0, source.find('\n'));
    source.remove_prefix(std::min(line.size() + 1, source.size()));
    const bool is_function = line.starts_with("INLINE ") || line.starts_with("__kernel ");
    const bool is_type =
        line.ends_with("_t;") && (line.starts_with("typedef ") || line.starts_with("} "));
    if (!is_function && !is_type) continue;
    const std::string_view head = line.substr(0, line.find_first_of("(;"));
    names.insert(head.substr(head.rfind(' ') + 1));
  }
  return names;
}

struct parameter_declaration {
  std::string_view type, name;
};

/// Assembles a program: the capability layer, the user's code, `bound_t`, which holds every
/// fragment's arguments, and then macros, fragments and files from kernels/ in the order given.
/// The user's code comes early so that the library's macros can't reach into it.
class program_builder {
 public:
  program_builder(device_limits limits, const bindings& bound) : limits_(std::move(limits)) {
    bound.for_each([&](std::string_view prefix, const argument& each) { bind(prefix, each); });
  }

  const device_limits& limits() const { return limits_; }

  template <class Value>
  void define(std::string_view macro, const Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
      body_ += concat("#define ", macro, value ? " 1\n" : " 0\n");
    } else {
      body_ += concat("#define ", macro, " ", value, "\n");
    }
  }

  void define_type(std::string_view name, std::string_view type) {
    body_ += concat("typedef ", type, " ", name, ";\n");
  }

  void include(std::string_view file) { body_ += kernel_file(file); }

  /// Defines `result name(const bound_t*, parameters...)` from a fragment bound under `prefix`.
  void add_function(std::string_view result, std::string_view name,
                    std::initializer_list<parameter_declaration> parameters,
                    std::string_view prefix, const fragment& source) {
    std::string declared;
    std::string passed;
    for (const parameter_declaration& parameter : parameters) {
      declared += concat(", const ", parameter.type, " ", parameter.name);
      passed += concat(", ", parameter.name);
    }
    std::string declared_arguments;
    for (const argument& each : source.arguments) {
      declared_arguments += concat(", ", declared_type(each), " ", each.name);
      passed += concat(", bound->", prefix, "_", each.name);
    }
    for (const std::string& definition : source.definitions) user_code_.push_back(definition);
    has_user_names_ = has_user_names_ || !source.definitions.empty();
    user_code_.push_back(concat("#line 1 \"", name, "\"\nINLINE ", result, " histocl_", name,
                                "(__global uint* histocl_status", declared, declared_arguments,
                                ") { return ", source.code, "; }"));
    body_ += concat("INLINE ", result, " ", name, "(const bound_t* bound", declared,
                    ") { return histocl_", name, "(bound->status", passed, "); }\n");
  }

  std::string source() const {
    meta_text user;
    for (const std::string& definition : user_code_) user.define(definition);
    // While the user's code is read, the library's names stand for others, so that it may use them.
    std::string hide = "#define bound_t user_bound_t\n";
    std::string restore = "#undef bound_t\n";
    for (const std::string_view name :
         declared_names(has_user_names_ ? std::string_view(body_) : "")) {
      hide += concat("#define ", name, " user_", name, "\n");
      restore += concat("#undef ", name, "\n");
    }
    return concat("#define HAS_FP64 ", limits_.has_fp64 ? 1 : 0, "\n#define HAS_INLINE_PTX ",
                  limits_.has_inline_ptx ? 1 : 0, "\n#define LENGTH_OUT_OF_RANGE ",
                  status::length_out_of_range, "\n#define INDEX_OUT_OF_RANGE ",
                  status::index_out_of_range, "\n", kernel_file("capabilities.cl"),
                  kernel_file("status.cl"), kernel_file("axis/keys.cl"), hide,
                  "#line 1 \"definitions\"\n", user.preamble(), restore,
                  "#line 1 \"generated\"\ntypedef struct {\n  __global uint* status;\n", members_,
                  "} bound_t;\n#define BOUND_PARAMETERS __global uint* status, ulong status_offset",
                  parameters_, "\n#define BOUND_VALUES {status ? status + status_offset : 0",
                  values_, "}\n", body_);
  }

 private:
  static std::string declared_type(const argument& each) {
    return each.memory() != nullptr ? "__global const " + each.type + "*" : each.type;
  }

  void bind(std::string_view prefix, const argument& each) {
    if (each.type.starts_with("double")) require_fp64(limits_, "a double in a function");
    const std::string name = concat(prefix, "_", each.name);
    const std::string type = declared_type(each);
    members_ += concat("  ", type, " ", name, ";\n");
    if (each.memory() != nullptr) {
      parameters_ += concat(", \\\n  __global const uchar* ", name, ", ulong offset_of_", name);
      values_ += concat(", \\\n  (", type, ")(", name, " + offset_of_", name, ")");
    } else {
      parameters_ += concat(", \\\n  ", type, " ", name);
      values_ += concat(", \\\n  ", name);
    }
  }

  device_limits limits_;
  std::vector<std::string> user_code_;
  bool has_user_names_ = false;
  std::string members_, parameters_, values_, body_;
};

}  // namespace histocl::detail
