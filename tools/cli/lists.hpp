#pragma once

// The lists that options take. `flag` names the option in errors.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <histocl/number.hpp>

namespace histocl::cli {

/// Each part is without its outer blanks.
std::vector<std::string> split(const std::string& list, char separator = ',');

number number_from(std::string_view flag, std::string_view text);
std::size_t whole_number_from(std::string_view flag, std::string_view text);

/// "1,2,3", or the name of a file of at most `most` numbers.
std::vector<number> numbers_from(std::string_view flag, const std::string& list_or_file,
                                 std::size_t most);

/// Such as "0.5,0.99": each is from 0 to 1.
std::vector<double> shares_from(std::string_view flag, const std::string& list);

/// The positions in `names` of "all", or of a list such as "red,2-4".
std::vector<std::size_t> positions_from(std::string_view flag, const std::string& list,
                                        const std::vector<std::string>& names);

/// Refuses an option that is given neither at most once nor once for each of `count` things.
void require_once_or_each(std::string_view flag, std::size_t uses, std::size_t count,
                          std::string_view things);

/// Whether `value` is a whole number from 0 to `most`.
bool is_whole_up_to(const number& value, std::size_t most);
std::size_t to_size(const number& whole);

}  // namespace histocl::cli
