#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <histocl/jit/bindings.hpp>
#include <histocl/jit/meta_text.hpp>
#include <histocl/jit/source_text.hpp>
#include <histocl/status.hpp>
#include <histocl/tuning/device_limits.hpp>

namespace histocl::detail {

inline void require_fp64(const device_limits& limits, std::string_view what) {
  if (!limits.has_fp64) {
    throw unsupported_error(
        concat(what, " needs double precision, which is not available on ", limits.name));
  }
}

struct parameter_declaration {
  std::string_view type, name;
};

inline std::string declared_type(const argument& each) {
  if (each.is_image()) return "__read_only image2d_t";
  return each.memory() != nullptr ? "__global const " + each.type + "*" : each.type;
}

/// Assembles a program: the capability layer, the user's code, `bound_t`, which holds every
/// fragment's arguments, and then macros, fragments and files from kernels/ in the order given.
/// The user's code comes early so that the library's macros can't reach into it.
///
/// A struct can't hold an image, so functions that read the input take `INPUT_PARAMETERS` and are
/// called with `INPUT(bound)`, which add the images to `bound`.
class program_builder {
 public:
  /// The names of kernel parameters start with `parameter_prefix`.
  program_builder(device_limits limits, const bindings& bound,
                  std::string_view parameter_prefix = {})
      : limits_(std::move(limits)) {
    bound.for_each([&](std::string_view prefix, const argument& each) {
      bind(prefix, parameter_prefix, each);
    });
  }

  const device_limits& limits() const { return limits_; }

  /// What the bound arguments take beyond a word each.
  std::size_t surplus_words() const { return surplus_words_; }

  template <class Value>
  void define(std::string_view macro, const Value& value) {
    if constexpr (std::is_same_v<Value, bool>) {
      body_ += concat("#define ", macro, value ? " 1\n" : " 0\n");
    } else {
      body_ += concat("#define ", macro, " ", value, "\n");
    }
  }

  /// Defines `macro(X)` as `X(entry)` for each entry.
  void define_list(std::string_view macro, const std::vector<std::string>& entries) {
    body_ += concat("#define ", macro, "(X)");
    for (const std::string& entry : entries) body_ += concat(" \\\n  X(", entry, ")");
    body_ += "\n";
  }

  void define_type(std::string_view name, std::string_view type) {
    body_ += concat("typedef ", type, " ", name, ";\n");
  }

  void include(std::string_view file) { body_ += kernel_file(file); }

  /// Has the names that `add` adds start with `prefix` in place of `stem`.
  template <class Add>
  void under_prefix(std::string_view stem, std::string_view prefix, const Add& add) {
    std::string before = std::exchange(body_, {});
    add();
    body_ = std::move(before) + with_prefix(body_, stem, prefix);
  }

  /// Includes a file that is written for any address space, as `__space`, for this one. Its names
  /// that start with `space_` get `prefix`, the space's name and `suffix`.
  void include_for_space(std::string_view file, std::string_view space,
                         std::string_view prefix = {}, std::string_view suffix = {}) {
    const std::string text = with_name_start(kernel_file(file), "__space", concat("__", space));
    body_ += with_prefix(with_name_start(text, "space_memory", concat(space, "_memory")), "space",
                         concat(prefix, space, suffix));
  }

  void include_for_both_spaces(std::string_view file, std::string_view prefix = {},
                               std::string_view suffix = {}) {
    for (const char* space : {"global", "local"}) include_for_space(file, space, prefix, suffix);
  }

  /// A member of `bound_t` that kernels set for themselves.
  void add_member(std::string_view type, std::string_view name) {
    members_ += concat("  ", type, " ", name, ";\n");
  }

  /// Defines `result name(const bound_t*, parameters...)` from a fragment bound under `prefix`.
  void add_function(std::string_view result, std::string_view name,
                    std::initializer_list<parameter_declaration> parameters,
                    std::string_view prefix, const fragment& source,
                    std::string_view first_parameter = "const bound_t* bound") {
    std::string declared;
    std::string passed;
    for (const parameter_declaration& parameter : parameters) {
      declared += concat(", const ", parameter.type, " ", parameter.name);
      passed += concat(", ", parameter.name);
    }
    std::string declared_arguments;
    for (const argument& each : source.arguments) {
      declared_arguments += concat(", ", declared_type(each), " ", each.name);
      passed += concat(", ", each.is_image() ? "" : "bound->", prefix, "_", each.name);
    }
    definitions_.insert(definitions_.end(), source.definitions.begin(), source.definitions.end());
    user_functions_ += concat("#line 1 \"", name, "\"\nINLINE ", result, " histocl_", name,
                              "(__global uint* histocl_status", declared, declared_arguments,
                              ") { return ", source.code, "; }\n");
    if (!source.as_written.empty()) {
      as_written_ += concat("#line 1 \"", name, "\"\nINLINE void histocl_written_", name,
                            "(__global uint* histocl_status", declared, declared_arguments,
                            ") { (void)(", source.as_written, "); }\n");
    }
    body_ += concat("INLINE ", result, " ", name, "(", first_parameter, declared,
                    ") { return histocl_", name, "(bound->status", passed, "); }\n");
  }

  bool has_users_code() const { return !as_written_.empty(); }

  /// If it `warns`, the user's code has the compiler's warnings on, and all else has them off.
  std::string source(bool warns = false) const {
    // While the user's code is read, the library's names stand for others, so that it may use them.
    std::string hide = "#define bound_t user_bound_t\n";
    std::string restore = "#undef bound_t\n";
    for (const std::string_view name :
         declared_names(definitions_.empty() ? "" : std::string_view(body_))) {
      hide += concat("#define ", name, " user_", name, "\n");
      restore += concat("#undef ", name, "\n");
    }
    if (!warns) return concat(prelude(), hide, user_source(), user_functions_, restore, rest());
    const auto pragma = [](const char* text) {
      return concat("\n#pragma clang diagnostic ", text, "\n");
    };
    const std::string quiet = pragma("ignored \"-Weverything\"");
    return concat(pragma("push"), quiet, prelude(), hide, pragma("pop"), user_source(), as_written_,
                  quiet, user_functions_, restore, rest());
  }

  /// The same in two parts: the user's definitions, and all else.
  std::string user_source() const {
    if (definitions_.empty()) return {};
    meta_text user;
    for (const std::string& definition : definitions_) user.define(definition);
    return concat("#line 1 \"definitions\"\n", user.preamble());
  }

  std::string own_source() const { return concat(prelude(), user_functions_, rest()); }

  /// BOUND_PARAMETERS and BOUND_VALUES with no status. There must be some.
  std::string bound_parameters() const { return parameters_.substr(1); }
  std::string bound_values() const { return concat("{0", values_, "}"); }

 private:
  std::string prelude() const {
    return concat(settings(), kernel_file("capabilities.cl"), kernel_file("status.cl"),
                  kernel_file("input/texel.cl"), kernel_file("axis/keys.cl"));
  }

  std::string rest() const {
    return concat("#line 1 \"generated\"\ntypedef struct {\n  __global uint* status;\n", members_,
                  "} bound_t;\n#define BOUND_PARAMETERS __global uint* status, ulong status_offset",
                  parameters_, "\n#define BOUND_VALUES {status ? status + status_offset : 0",
                  values_, "}\n#define INPUT_PARAMETERS const bound_t* bound", image_parameters_,
                  "\n#define INPUT(bound) bound", images_, "\n", body_);
  }

  std::string settings() const {
    std::string text;
    const auto add = [&](const char* macro, std::uint32_t value) {
      text += concat("#define ", macro, " ", value, "\n");
    };
    add("HAS_FP64", limits_.has_fp64 ? 1 : 0);
    add("HAS_ATOMICS64", limits_.has_atomics64 ? 1 : 0);
    add("HAS_INLINE_PTX", limits_.has_inline_ptx ? 1 : 0);
    add("KEEPS_DENORMALS", limits_.keeps_denormals ? 1 : 0);
    add("IS_FULL_PROFILE", limits_.is_full_profile ? 1 : 0);
    add("IS_POCL", limits_.is_pocl ? 1 : 0);
    add("VECTORISES_ON_REQUEST", limits_.vectorises_on_request ? 1 : 0);
    add("HISTOCL_LENGTH_OUT_OF_RANGE", status::length_out_of_range);
    add("HISTOCL_INDEX_OUT_OF_RANGE", status::index_out_of_range);
    add("HISTOCL_BAD_OFFSETS", status::bad_offsets);
    add("HISTOCL_OVERFLOW", status::overflow);
    add("HISTOCL_CONTAINER_FULL", status::container_full);
    return text;
  }

  void bind(std::string_view prefix, std::string_view parameter_prefix, const argument& each) {
    const std::string member = concat(prefix, "_", each.name);
    surplus_words_ += each.kernel_words() - each.kernel_arguments();
    if (each.type.starts_with("double")) require_fp64(limits_, "a double in a function");
    const std::string name = concat(parameter_prefix, member);
    const std::string type = declared_type(each);
    if (each.is_image()) {
      parameters_ += concat(", \\\n  ", type, " ", name);
      image_parameters_ += concat(", ", type, " ", name);
      images_ += concat(", ", name);
      return;
    }
    add_member(type, member);
    if (each.word) {
      values_ +=
          concat(", \\\n  *(__global const ", type, "*)(", parameter_prefix, prefix, "_words + ",
                 parameter_prefix, "offset_of_", prefix, "_words + ", 8 * *each.word, ")");
    } else if (each.memory() != nullptr) {
      parameters_ += concat(", \\\n  __global const uchar* ", name, ", ulong ", parameter_prefix,
                            "offset_of_", member);
      values_ +=
          concat(", \\\n  (", type, ")(", name, " + ", parameter_prefix, "offset_of_", member, ")");
    } else {
      parameters_ += concat(", \\\n  ", type, " ", name);
      values_ += concat(", \\\n  ", name);
    }
  }

  device_limits limits_;
  std::size_t surplus_words_ = 0;
  std::vector<std::string> definitions_;
  std::string as_written_, user_functions_, members_, parameters_, values_, image_parameters_,
      images_, body_;
};

}  // namespace histocl::detail
