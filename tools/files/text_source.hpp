#pragma once

#include <string_view>

#include <files/input_file.hpp>
#include <files/lines.hpp>

namespace histocl::files {

struct text_source {
  /// The first of `blocks`. It is valid until the second is taken.
  std::string_view head;
  block_source blocks;
};

/// A file's bytes, inflated if they are gzip, and as UTF-8 if they start with UTF-16's BOM.
text_source open_text(input_file& file);

}  // namespace histocl::files
