#include <histocl/detail/library/container.hpp>

#include "support/device.hpp"

namespace {

/// Has all that library/containers.cl, and so container.cl, declares.
hc::detail::program_builder container_builder(const hc::detail::bindings& bound = {}) {
  hc::detail::program_builder builder({}, bound);
  hc::detail::add_containers(builder, {});
  builder.set("WORK_GROUP_SIZE", 64);
  return builder;
}

}  // namespace

TEST_CASE("the builder declares each argument and gives it to its fragment", "[jit]") {
  namespace detail = hc::detail;
  const detail::fragment scaled{
      "twice(x) * factor", {detail::value_argument("factor", 2.5F)}, {"float twice(float);"}};
  detail::program_builder builder = container_builder(
      detail::bindings().add("first", scaled.arguments).add("second", scaled.arguments));
  builder.add_function("float", "one", {{"float", "x"}}, "first", scaled);
  builder.add_function("float", "other", {{"float", "x"}}, "second", scaled);
  const std::string source = builder.source("container.cl");

  CHECK(source.find("packed.first_factor, \\\n  packed.second_factor") != std::string::npos);
  CHECK(source.find("histocl_other(bound->status, x, bound->second_factor)") != std::string::npos);
  CHECK(source.find("float twice(float);") != std::string::npos);
  CHECK(source.find("float twice(float);") == source.rfind("float twice(float);"));
  CHECK(source.find("2.5") == std::string::npos);
}

TEST_CASE("the builder names a file or a parameter that is missing or unknown", "[jit]") {
  hc::detail::program_builder builder = container_builder();
  CHECK(builder.source("container.cl").find("#define WORK_GROUP_SIZE 64\n") != std::string::npos);
  CHECK_REFUSED(hc::error, "no kernel file missing.cl", builder.source("missing.cl"));
  builder.set("COPIES", 4);
  CHECK_REFUSED(hc::error, "container.cl takes no parameter COPIES",
                builder.source("container.cl"));

  hc::detail::program_builder without_size({}, {});
  hc::detail::add_containers(without_size, {});
  CHECK_REFUSED(hc::error, "takes the parameter WORK_GROUP_SIZE, which was not given",
                without_size.source("container.cl"));
}

TEST_CASE("a double constant is refused on a device without fp64", "[jit]") {
  const hc::detail::argument_list arguments = {hc::detail::value_argument("cut", 0.5)};
  CHECK_REFUSED(hc::unsupported_error, "not available on Tiny GPU",
                hc::detail::program_builder({.name = "Tiny GPU"},
                                            hc::detail::bindings().add("f", arguments)));
}
