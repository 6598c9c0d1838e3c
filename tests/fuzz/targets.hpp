#pragma once

// What must hold of each parser on any bytes: it refuses them with an argument_error, or its result
// is consistent and reads back the same when written.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <map>
#include <numeric>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include <files/formats.hpp>
#include <files/table.hpp>
#include <files/text.hpp>
#include <histocl/detail/json.hpp>
#include <histocl/detail/tuning/parameters.hpp>
#include <histocl/tuning/file.hpp>

namespace histocl::fuzz {

inline void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(detail::concat("it is not true that ", property));
}

/// Nothing if the input is refused. Any other exception goes on, and ends the run.
template <class Parse>
std::optional<std::invoke_result_t<Parse>> attempt(Parse parse) {
  try {
    return parse();
  } catch (const argument_error&) {
    return std::nullopt;
  }
}

inline std::optional<files::array> read_npy(const std::string& bytes) {
  return attempt([&] { return files::decode_npy(files::storage(bytes)); });
}

inline bool check_npy(const std::string& input) {
  const std::optional<files::array> read = read_npy(input);
  if (!read) return false;
  const std::size_t element = size_of(read->type);
  require(read->bytes.size() ==
              std::accumulate(read->shape.begin(), read->shape.end(), element, std::multiplies()),
          "the shape gives the size");
  require(reinterpret_cast<std::uintptr_t>(read->bytes.data()) % element == 0, "it is aligned");
  require(!read_npy(input.substr(0, input.size() - 1)), "a byte less is refused");
  require(!read_npy(input + '\0'), "a byte more is refused");

  const files::array again = files::decode_npy(files::storage(
      detail::concat(files::encode_npy_header(read->type, read->shape), read->bytes.text())));
  require(again.type == read->type && again.shape == read->shape &&
              again.bytes.text() == read->bytes.text(),
          "it reads back");
  return true;
}

inline bool same_number(const number& a, const number& b) {
  return a == b || (std::isnan(a.to_double()) && std::isnan(b.to_double()));
}

/// The first block holds any byte order mark, as a file's does.
inline files::block_source in_blocks(std::string_view text, std::size_t size) {
  return [text, size, next = std::max<std::size_t>(size, 3)]() mutable {
    const std::string_view block = text.substr(0, std::exchange(next, size));
    text.remove_prefix(block.size());
    return block;
  };
}

inline bool check_text(const std::string& input) {
  const std::string first_line = input.substr(0, input.find('\n'));
  if (const std::optional<number> value = files::parse_number(first_line)) {
    require(same_number(value->to_double(), std::strtod(first_line.c_str(), nullptr)),
            "strtod agrees");
  }

  const auto read = attempt([&] { return files::decode_text(in_blocks(input, input.size())); });
  const auto in_parts = attempt([&] { return files::decode_text(in_blocks(input, 2)); });
  require(read.has_value() == in_parts.has_value(), "blocks don't change what is refused");
  if (!read) return false;
  const files::array& samples = read->values;
  require(samples.bytes.text() == in_parts->values.bytes.text() &&
              read->blanks.inner == in_parts->blanks.inner,
          "blocks don't change the samples");
  const auto numbers_in = [](const std::string& text) {
    return files::decode_numbers(in_blocks(text, text.size()), text.size()).values;
  };
  if (read->is_present) {
    require(read->is_present->size() == samples.size(), "a missing value keeps its row");
    require(!attempt([&] { return numbers_in(input); }), "a list refuses a missing value");
    return true;
  }
  const std::vector<number> numbers = numbers_in(input);
  require(numbers.size() == samples.size(), "every reader finds as many numbers");
  std::string written;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    require(same_number(numbers[i], samples[i]), "no sample is rounded");
    written += detail::concat(numbers[i], "\n");
  }
  require(std::ranges::equal(numbers_in(written), numbers, same_number), "it reads back");
  return true;
}

inline bool check_table(const std::string& input) {
  const auto read = [&](std::size_t block, const std::vector<std::string>& choices) {
    return attempt([&] { return files::decode_table(input, in_blocks(input, block), choices); });
  };
  const auto whole = read(input.size(), {"mass", "0"});
  const auto in_parts = read(2, {"mass"});
  if (!whole) return false;
  require(whole->front().values.size() == whole->back().values.size(), "columns are equally long");
  require(in_parts && whole->front().values.bytes.text() == in_parts->front().values.bytes.text(),
          "neither blocks nor other columns change a column");
  return true;
}

inline void require_sound(const policy& read) {
  for (const auto& [key, value] : read.values()) {
    const detail::parameter* const known = detail::find_parameter(key);
    require(known != nullptr && known->parse(value), "every key and value is valid");
  }
  require(policy(to_string(read)).values() == read.values(), "the policy reads back");
}

inline bool check_policy(const std::string& input) {
  const std::optional<policy> read = attempt([&] { return policy(input); });
  if (read) require_sound(*read);
  return read.has_value();
}

inline std::size_t depth_of(const detail::json_tree& tree) {
  std::size_t depth = 0;
  for (const auto& child : tree) depth = std::max(depth, 1 + depth_of(child.second));
  return depth;
}

inline bool same_entry(const detail::tuning_entry& a, const detail::tuning_entry& b) {
  return a.position == b.position && a.scope == b.scope && a.name == b.name && a.key == b.key &&
         a.driver == b.driver && a.policy.values() == b.policy.values();
}

inline bool check_tuning(const std::string& input) {
  const auto tree = attempt([&] { return detail::parse_json(input); });
  if (!tree) return false;
  require(depth_of(*tree) <= 64, "the parser recursed 64 levels at most");
  const auto read = attempt([&] { return detail::parse_tuning("file", input); });
  if (!read) return false;
  require(read->entries.size() + read->notes.size() == tree->get_child("entries").size(),
          "each entry is read or has a note");
  for (const detail::tuning_entry& entry : read->entries) {
    require(!entry.name.empty() && !entry.key.operation.empty(), "an entry says what it is for");
    require_sound(entry.policy);
  }

  std::ostringstream written;
  boost::property_tree::write_json(written, *tree);
  require(std::ranges::equal(detail::parse_tuning("file", written.str()).entries, read->entries,
                             same_entry),
          "it reads back");
  return true;
}

/// Returns whether the input was accepted.
using target = bool (*)(const std::string& input);

/// By the name of its folder in seeds/.
inline const std::map<std::string, target> targets = {{"npy", check_npy},
                                                      {"text", check_text},
                                                      {"table", check_table},
                                                      {"policy", check_policy},
                                                      {"tuning", check_tuning}};

}  // namespace histocl::fuzz
