#pragma once

namespace histocl {
namespace detail {

HISTOCL_INLINE std::string read_view(const view& elements, const std::string& name,
                                     std::string index, argument_list& arguments) {
  const bool is_half = elements.type() == scalar_type::float16;
  arguments.push_back(
      {name, is_half ? "ushort" : loaded_name(elements.type()), memory_of(elements)});
  if (!elements.is_packed()) {
    const std::uint64_t step = elements.byte_stride() / size_of(elements.type());
    arguments.push_back(value_argument(name + "_step", step));
    index += concat(" * ", name, "_step");
  }
  return concat(is_half ? "histocl_float_of_half(" : "", name, "[", index, "]", is_half ? ")" : "");
}

HISTOCL_INLINE view checked_length(const view& length) {
  if (!is_integer(length.type()) || length.size() != 1) {
    throw argument_error(concat("with_length: length must be 1 integer, not ", length.size(),
                                " of ", length.type()));
  }
  return reinterpret(length, length.type());
}

}  // namespace detail

HISTOCL_INLINE input::input(const view& samples)
    : state_{samples.type(), samples.size(), {}, samples} {}

HISTOCL_INLINE input::input(const expression& code, scalar_type type, std::size_t size)
    : state_{type, size, detail::over(code, {"i"})} {
  if (type == scalar_type::float16) {
    throw argument_error("input: an expression can't give float16; use float32");
  }
  state_.element.code =
      detail::concat("(", detail::opencl_name(type), ")(", state_.element.code, ")");
}

HISTOCL_INLINE input input::with_length(const view& length) const {
  detail::input_state state = state_;
  state.length = detail::checked_length(length);
  return input(std::move(state));
}

HISTOCL_INLINE input indexed(const view& values, const view& indices) {
  if (!is_integer(indices.type())) {
    throw argument_error(detail::concat("indexed: indices must be integers, not ", indices.type()));
  }
  if (values.empty() && !indices.empty()) {
    throw argument_error(
        detail::concat("indexed: ", indices.size(),
                       " indices into no values; pass the values' whole view, or no indices"));
  }
  detail::fragment element;
  element.arguments.push_back(detail::value_argument("size", std::uint64_t{values.size()}));
  const std::string index = detail::read_view(indices, "indices", "i", element.arguments);
  element.code = detail::read_view(values, "values",
                                   "histocl_checked_index(" + index + ", size, histocl_status)",
                                   element.arguments);
  return detail::access::make<input>(
      detail::input_state{values.type(), indices.size(), std::move(element)});
}

}  // namespace histocl
