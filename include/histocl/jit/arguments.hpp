#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <histocl/jit/bindings.hpp>

namespace histocl::detail {

/// Sets a kernel's arguments one after another.
class argument_writer {
 public:
  argument_writer(cl_kernel kernel, cl_uint first) : kernel_(kernel), next_(first) {}

  cl_uint next() const { return next_; }

  /// A scalar, or a struct that the kernel declares alike.
  template <class T>
  requires std::is_trivially_copyable_v<T>
  void set(const T& value) { set_bytes(&value, sizeof value); }

  /// A pointer and an offset in elements; a null pointer for a view with no elements.
  void set(const view& elements) {
    set_buffer(elements.empty() ? nullptr : elements.buffer().get(),
               elements.byte_offset() / size_of(elements.type()));
  }

  void set(const bindings& bound) {
    bound.for_each([&](std::string_view /*prefix*/, const argument& each) {
      if (each.is_image()) return set_bytes(&each.memory()->buffer.get(), sizeof(cl_mem));
      if (const region* memory = each.memory())
        return set_buffer(memory->buffer.get(), memory->offset);
      const auto& bytes = std::get<std::vector<std::byte>>(each.value);
      set_bytes(bytes.data(), bytes.size());
    });
  }

 private:
  void set_buffer(cl_mem buffer, std::uint64_t offset) {
    set_bytes(&buffer, sizeof(cl_mem));
    set(offset);
  }

  void set_bytes(const void* value, std::size_t size) {
    check(clSetKernelArg(kernel_, next_++, size, value), "clSetKernelArg");
  }

  cl_kernel kernel_;
  cl_uint next_;
};

/// Returns the index after the last.
template <class... Arguments>
cl_uint set_arguments(cl_kernel kernel, cl_uint first, const Arguments&... arguments) {
  argument_writer writer(kernel, first);
  (writer.set(arguments), ...);
  return writer.next();
}

}  // namespace histocl::detail
