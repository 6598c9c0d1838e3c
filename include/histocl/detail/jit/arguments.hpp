#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <histocl/detail/jit/bindings.hpp>

namespace histocl::detail {

/// The bytes that each of a kernel's arguments was last set to.
using argument_memory = std::vector<std::string>;

/// Sets a kernel's arguments one after another. The library's own kernels have a memory: values
/// that are set already are then skipped, and bound ones are packed.
class argument_writer {
 public:
  argument_writer(cl_kernel kernel, cl_uint first, argument_memory* memory = nullptr)
      : kernel_(kernel), next_(first), memory_(memory) {}

  cl_uint next() const { return next_; }

  /// A scalar, or a struct that the kernel declares alike.
  template <class T>
  requires std::is_trivially_copyable_v<T>
  void set(const T& value) { set_bytes(&value, sizeof value); }

  /// A pointer and an offset in elements; a null pointer for a view with no elements.
  void set(const view& elements) {
    set_object(elements.empty() ? nullptr : elements.buffer().get());
    set(std::uint64_t{elements.byte_offset() / size_of(elements.type())});
  }

  void set(const bindings& bound) {
    std::string packed;
    packed.reserve(256);
    const auto pass = [&](const void* value, std::size_t size) {
      if (memory_ == nullptr || !is_packed_size(size)) return set_bytes(value, size);
      packed.append((8 - packed.size() % 8) & (size - 1), '\0')
          .append(static_cast<const char*>(value), size);
    };
    bound.for_each([&](std::string_view /*prefix*/, const argument& each) {
      if (each.word) return;
      if (const auto* const bytes = std::get_if<std::vector<std::byte>>(&each.value))
        return pass(bytes->data(), bytes->size());
      set_object(each.memory()->buffer.get());
      const std::uint64_t offset = each.memory()->offset;
      if (!each.is_image()) pass(&offset, sizeof offset);
    });
    packed.resize(round_up(packed.size(), 8));
    if (!packed.empty()) set_bytes(packed.data(), packed.size());
  }

 private:
  /// Never skipped, as a new object may have the handle of one that is gone.
  void set_object(cl_mem object) { set_bytes(&object, sizeof(cl_mem), object == nullptr); }

  void set_bytes(const void* value, std::size_t size, bool may_skip = true) {
    const std::string_view bytes(static_cast<const char*>(value), size);
    const cl_uint index = next_++;
    if (memory_ != nullptr && memory_->size() <= index) memory_->resize(next_);
    if (memory_ != nullptr && may_skip && (*memory_)[index] == bytes) return;
    check(clSetKernelArg(kernel_, index, size, value), "clSetKernelArg");
    if (memory_ != nullptr) (*memory_)[index] = bytes;
  }

  cl_kernel kernel_;
  cl_uint next_;
  argument_memory* memory_;
};

/// Returns the index after the last.
template <class... Arguments>
cl_uint set_arguments(cl_kernel kernel, cl_uint first, const Arguments&... arguments) {
  argument_writer writer(kernel, first);
  (writer.set(arguments), ...);
  return writer.next();
}

}  // namespace histocl::detail
