#include <files/repack.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <utility>

namespace histocl::files {
namespace {

using indices = std::vector<std::size_t>;

std::size_t product(const indices& extents) {
  return std::accumulate(extents.begin(), extents.end(), std::size_t{1}, std::multiplies());
}

indices reversed(const indices& values) { return {values.rbegin(), values.rend()}; }

/// Gives `take` the offset and length of each unbroken run of a box within a C-order array.
template <class Take>
void for_each_run(const indices& shape, const indices& origin, const indices& extents, Take take) {
  std::size_t outer_axes = shape.size() - 1;
  std::size_t length = extents.back();
  while (outer_axes > 0 && extents[outer_axes] == shape[outer_axes])
    length *= extents[--outer_axes];
  for (std::size_t run = 0; run * length < product(extents); ++run) {
    std::size_t offset = 0;
    std::size_t stride = 1;
    for (std::size_t axis = shape.size(), rest = run * length; axis-- > 0; rest /= extents[axis]) {
      offset += (origin[axis] + rest % extents[axis]) * stride;
      stride *= shape[axis];
    }
    take(offset, length);
  }
}

/// A box of bounded size whose runs are long in both C and Fortran order.
indices block_shape(const indices& shape) {
  constexpr std::size_t side = 2048;
  indices block(shape.size(), 1);
  const auto lengthen = [&](std::size_t axis, std::size_t& run) {
    block[axis] = std::clamp(side / run, block[axis], shape[axis]);
    run *= block[axis];
  };
  for (std::size_t axis = 0, run = 1; axis < shape.size(); ++axis) lengthen(axis, run);
  for (std::size_t axis = shape.size(), run = 1; axis-- > 0;) lengthen(axis, run);
  block[0] = std::min(block[0] * (side * side / product(block)), shape[0]);
  return block;
}

template <std::size_t Bytes>
std::string to_c_order(const std::string& columns, const indices& shape) {
  indices strides = {Bytes};
  for (const std::size_t extent : shape) strides.push_back(strides.back() * extent);

  std::string rows(columns.size(), '\0');
  indices index(shape.size());
  for (std::size_t to = 0, from = 0; to < rows.size(); to += Bytes) {
    std::copy_n(&columns[from], Bytes, &rows[to]);
    for (std::size_t axis = index.size(); axis-- > 0;) {
      from += strides[axis];
      if (++index[axis] < shape[axis]) break;
      from -= strides[axis + 1];
      index[axis] = 0;
    }
  }
  return rows;
}

template <std::size_t Bytes>
storage convert(const storage& stored, const indices& shape, foreign_layout layout,
                const progress& on_progress) {
  const indices block = block_shape(shape);
  spool converted;
  indices origin(shape.size());
  indices extents(shape.size());
  std::string values;
  for (std::size_t done = 0; done < stored.size();) {
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      extents[axis] = std::min(block[axis], shape[axis] - origin[axis]);
    }
    values.resize(product(extents) * Bytes);
    char* next = values.data();
    for_each_run(reversed(shape), reversed(origin), reversed(extents),
                 [&](std::size_t offset, std::size_t length) {
                   stored.copy(offset * Bytes, {next, length * Bytes});
                   next += length * Bytes;
                 });

    for (std::size_t at = 0; layout.is_swapped && at < values.size(); at += Bytes) {
      std::reverse(&values[at], &values[at + Bytes]);
    }
    if (layout.is_bool) {
      for (char& flag : values) flag = flag != 0 ? 1 : 0;
    }
    if (layout.is_fortran) values = to_c_order<Bytes>(values, extents);

    next = values.data();
    for_each_run(shape, origin, extents, [&](std::size_t offset, std::size_t length) {
      converted.write_at(offset * Bytes, {next, length * Bytes});
      next += length * Bytes;
    });
    for (std::size_t axis = shape.size(); axis-- > 0;) {
      origin[axis] += block[axis];
      if (origin[axis] < shape[axis]) break;
      origin[axis] = 0;
    }
    done += values.size();
    if (on_progress) on_progress(done, stored.size());
  }
  return std::move(converted).finish();
}

bool has_only_zeros_and_ones(const storage& flags) {
  unsigned char bits = 0;
  for (std::size_t at = 0; at < flags.size(); at += most_bytes_held) {
    for (const char flag : flags.text().substr(at, most_bytes_held)) bits |= flag;
    flags.release();
  }
  return bits <= 1;
}

}  // namespace

array to_native(const array& stored, foreign_layout layout, const progress& on_progress) {
  const std::size_t element = size_of(stored.type);
  layout.is_swapped = layout.is_swapped && element > 1;
  layout.is_fortran = layout.is_fortran && stored.shape.size() > 1;
  layout.is_bool = layout.is_bool && !has_only_zeros_and_ones(stored.bytes);
  const bool is_aligned = reinterpret_cast<std::uintptr_t>(stored.bytes.data()) % element == 0;
  if (stored.size() == 0) return {stored.type, {}, stored.shape};
  if (is_aligned && !layout.is_swapped && !layout.is_fortran && !layout.is_bool) return stored;

  // With one dimension the two orders agree, so `convert` can always read in Fortran order.
  const indices shape = layout.is_fortran ? stored.shape : indices{stored.size()};
  const auto convert_values = [&]<class T>(T) {
    return convert<sizeof(T)>(stored.bytes, shape, layout, on_progress);
  };
  return {stored.type, visit_type(stored.type, convert_values), stored.shape};
}

array crop(const array& whole, const indices& origin, const indices& extents) {
  const std::size_t element = size_of(whole.type);
  spool part;
  std::string block;
  for_each_run(whole.shape, origin, extents, [&](std::size_t offset, std::size_t length) {
    const std::size_t end = (offset + length) * element;
    for (std::size_t at = offset * element; at < end; at += block.size()) {
      block.resize(std::min(end - at, most_bytes_held));
      whole.bytes.copy(at, block);
      part.append(block);
    }
  });
  return {whole.type, std::move(part).finish(), extents};
}

}  // namespace histocl::files
