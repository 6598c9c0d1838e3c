#pragma once

#include <algorithm>
#include <initializer_list>
#include <list>
#include <string>
#include <string_view>
#include <vector>

#include <histocl/detail/input/meta_text.hpp>
#include <histocl/detail/jit/bindings.hpp>
#include <histocl/detail/jit/includes.hpp>
#include <histocl/detail/tuning/teams.hpp>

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

/// Gathers what is particular to one call: the parameters that its entry file and that file's
/// includes declare, and the text of generated/call.cl, which kernels/parts/basics.cl describes.
class program_builder : public kernel_parameters {
 public:
  /// For a user's kernel, the names of parameters start with `parameter_prefix`, and none is
  /// packed.
  program_builder(device_limits limits, const bindings& bound,
                  std::string_view parameter_prefix = {})
      : limits_(std::move(limits)) {
    bound.for_each([&](std::string_view prefix, const argument& each) {
      bind(prefix, parameter_prefix, each);
    });
    set("HAS_FP64", limits_.has_fp64);
    set("HAS_ATOMICS64", limits_.has_atomics64);
    set("HAS_INLINE_PTX", limits_.has_inline_ptx);
    set("SUB_GROUPS", static_cast<int>(limits_.sub_groups));
    set("KEEPS_DENORMALS", limits_.keeps_denormals);
    set("IS_FULL_PROFILE", limits_.is_full_profile);
    set("IS_POCL", limits_.is_pocl);
    set("VECTORISES_ON_REQUEST", limits_.vectorises_on_request);
    set_teams({1, 1, false});
  }

  void set_teams(const team_layout& teams) {
    set("TEAM_SIZE", teams.size);
    set("HAS_SUB_GROUPS", teams.are_sub_groups);
  }

  const device_limits& limits() const { return limits_; }

  /// What the bound arguments take beyond a word each.
  std::size_t surplus_words() const { return surplus_words_; }

  /// For the files that are included "for each `kind`".
  kernel_parameters& add_instance(std::string kind, std::string name) {
    return instances_.emplace_back(instance{{}, std::move(kind), std::move(name)});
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
    functions_ += concat("INLINE ", result, " ", name, "(", first_parameter, declared,
                         ") { return histocl_", name, "(bound->status", passed, "); }\n");
  }

  bool has_users_code() const { return !as_written_.empty(); }

  /// The user's code comes early, so that the library's macros can't reach into it. If it `warns`,
  /// that code has the compiler's warnings on, and all else has them off.
  std::string source(std::string_view entry, bool warns = false) const {
    const auto [before, after] = around_users_code(entry);
    // While the user's code is read, the library's names stand for others, so that it may use them.
    std::string hide;
    std::string restore;
    for (const std::string_view name :
         declared_names(definitions_.empty() ? "" : std::string_view(after))) {
      hide += concat("#define ", name, " user_", name, "\n");
      restore += concat("#undef ", name, "\n");
    }
    if (!warns) return concat(before, hide, user_source(), user_functions_, restore, after);
    const auto pragma = [](const char* text) {
      return concat("\n#pragma clang diagnostic ", text, "\n");
    };
    const std::string quiet = pragma("ignored \"-Weverything\"");
    return concat(pragma("push"), quiet, before, hide, pragma("pop"), user_source(), as_written_,
                  quiet, user_functions_, restore, after);
  }

  /// The same in two parts: the user's definitions, and all else.
  std::string user_source() const {
    if (definitions_.empty()) return {};
    meta_text user;
    for (const std::string& definition : definitions_) user.define(definition);
    return concat("#line 1 \"definitions\"\n", user.preamble());
  }

  std::string own_source(std::string_view entry) const {
    const auto [before, after] = around_users_code(entry);
    return concat(before, user_functions_, after);
  }

  /// BOUND_PARAMETERS and BOUND_VALUES with no status. There must be some.
  std::string bound_parameters() const { return parameters_.substr(1); }
  std::string bound_values() const { return concat("{0", values_, "}"); }

 private:
  std::pair<std::string, std::string> around_users_code(std::string_view entry) const {
    const std::string text = expander(*this, instances_).expand(entry);
    const std::size_t place = text.find(generated_place);
    return {text.substr(0, place),
            concat(generated_place, "typedef struct {\n  __global uint* status;\n", members_,
                   "} bound_t;\n",
                   packed_.empty() ? "" : concat("typedef struct {\n", packed_, "} packed_t;\n"),
                   "#define BOUND_PARAMETERS __global uint* status, ulong status_offset",
                   parameters_, packed_.empty() ? "" : ", packed_t packed",
                   "\n#define BOUND_VALUES {status ? status + status_offset : 0", values_,
                   "}\n#define INPUT_PARAMETERS const bound_t* bound", image_parameters_,
                   "\n#define INPUT(bound) bound", images_, "\n", functions_,
                   text.substr(place + generated_place.size()))};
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
      values_ += concat(", \\\n  *(__global const ", type, "*)(", parameter_prefix, "axes_words + ",
                        8 * *each.word, ")");
    } else if (each.memory() != nullptr) {
      parameters_ += concat(", \\\n  __global const uchar* ", name);
      values_ += concat(", \\\n  (", type, ")(", name, " + ",
                        pass("ulong", 8, parameter_prefix, "offset_of_" + member), ")");
    } else {
      const std::size_t bytes = std::get<std::vector<std::byte>>(each.value).size();
      values_ += concat(", \\\n  ", pass(type, bytes, parameter_prefix, member));
    }
  }

  /// Declares a value that the host sets, and returns how a kernel reads it.
  std::string pass(std::string_view type, std::size_t bytes, std::string_view parameter_prefix,
                   std::string_view name) {
    if (!parameter_prefix.empty() || !is_packed_size(bytes)) {
      parameters_ += concat(", \\\n  ", type, " ", parameter_prefix, name);
      return concat(parameter_prefix, name);
    }
    // The struct's own word stands for its first member's.
    surplus_words_ += packed_.empty() ? 0 : 1;
    packed_ += concat("  ", type, " ", name, " __attribute__((aligned(",
                      packed_.empty() ? 8 : bytes, ")));\n");
    return concat("packed.", name);
  }

  device_limits limits_;
  std::size_t surplus_words_ = 0;
  std::vector<std::string> definitions_;
  std::string as_written_, user_functions_, members_, parameters_, values_, image_parameters_,
      images_, functions_, packed_;
  std::list<instance> instances_;
};

}  // namespace histocl::detail
