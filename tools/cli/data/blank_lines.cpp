#include <cli/data/blank_lines.hpp>

#include <cli/notes.hpp>
#include <files/read.hpp>
#include <histocl/error.hpp>

namespace histocl::cli {
namespace {

/// Whether `other` has blank lines elsewhere than `file`, where they could be as many rows.
bool may_be_out_of_step(const files::skipped_blanks& file, const files::skipped_blanks& other) {
  if (other.inner == 0) return other.trailing >= file.inner;
  return other.inner != file.inner || other.hash_of_rows != file.hash_of_rows;
}

}  // namespace

void check_blank_lines(const inputs& data, const options& given) {
  if (given.has_blank_rule) return;
  std::vector<const sample_file*> all;
  for (const std::vector<sample_file>* list : {&data.files, &data.masks, &data.weights}) {
    for (const sample_file& file : *list) all.push_back(&file);
  }
  const bool numbers_items = (given.verb != command::hist && given.verb != command::count) ||
                             given.rows || !given.segments.empty();
  for (const sample_file* file : all) {
    if (file->blanks.inner == 0) continue;
    const std::string blank =
        detail::concat(files::name_of(file->path), ": line ", file->blanks.first_line, " is blank");
    constexpr std::string_view advice = "; give --blank-lines skip or --blank-lines missing";
    bool is_alike_in_all = true;
    for (const sample_file* other : all) {
      if (may_be_out_of_step(file->blanks, other->blanks)) {
        throw argument_error(detail::concat(blank, ", and ", files::name_of(other->path),
                                            " has blank lines elsewhere, so it is not clear ",
                                            "which of their rows belong together", advice));
      }
      is_alike_in_all = is_alike_in_all && other->blanks.inner > 0;
    }
    if (numbers_items || !is_alike_in_all)
      notes.add(detail::concat(blank, " and is skipped, so later rows move up", advice));
  }
}

std::string blank_line_advice(const sample_file& first, const sample_file& other,
                              const options& given) {
  const files::skipped_blanks& shorter = (first.items() < other.items() ? first : other).blanks;
  if (given.has_blank_rule || shorter.inner + shorter.trailing == 0) return {};
  return "; if blank lines are missing values, give --blank-lines missing";
}

}  // namespace histocl::cli
