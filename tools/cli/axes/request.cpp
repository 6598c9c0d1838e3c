#include <cli/axes/request.hpp>

#include <algorithm>
#include <array>
#include <utility>

#include <cli/lists.hpp>
#include <histocl/axis/kinds.hpp>

namespace histocl::cli {
namespace {

/// Whether `word` is a rule.
bool apply_rule(std::string_view word, axis_options& rules) {
  for (const outside rule : outside_rules) {
    if (word != to_string(rule)) continue;
    rules.outside = rule;
    return true;
  }
  rules.closed = rules.closed || word == "closed";
  return word == "closed";
}

/// KIND:ARGUMENTS:RULE:RULE
struct axis_spec {
  std::string kind, arguments;
  axis_options rules;
};

/// Rules are taken from the end, since code and the names of files may have colons of their own.
axis_spec split_spec(const std::string& text) {
  axis_spec spec;
  std::string rest = text;
  for (std::size_t colon = 0; (colon = rest.rfind(':')) != std::string::npos; rest.resize(colon)) {
    const outside later = spec.rules.outside;
    if (!apply_rule(detail::trim(std::string_view(rest).substr(colon + 1)), spec.rules)) break;
    if (later != outside::drop && later != spec.rules.outside) {
      throw argument_error(detail::concat("--axis '", text, "' has two rules for samples outside"));
    }
  }
  const std::size_t colon = rest.find(':');
  spec.kind = rest.substr(0, colon);
  if (colon != std::string::npos) spec.arguments = rest.substr(colon + 1);
  return spec;
}

axis_request request_from_spec(const std::string& text) {
  const std::string flag = detail::concat("--axis '", text, "'");
  const axis_spec spec = split_spec(text);
  const std::vector<std::string> words = split(spec.arguments);
  const std::size_t given = spec.arguments.empty() ? 0 : words.size();
  const auto is = [&](std::string_view kind, std::size_t count) {
    return spec.kind == kind && given == count && spec.arguments.find(':') == std::string::npos;
  };
  const auto value = [&](std::size_t index) { return number_from(flag, words[index]); };
  const auto whole = [&](std::size_t index) { return whole_number_from(flag, words[index]); };

  if (is("auto", 0)) return {.rules = spec.rules};
  if (is("regular", 1)) return {.bins = whole(0), .rules = spec.rules};
  if (is("regular", 3)) return {regular(whole(0), value(1), value(2), spec.rules)};
  if (is("log", 3)) {
    detail::check_bins("logarithmic", whole(0));
    return {.bins = whole(0),
            .rules = spec.rules,
            .log_bounds = std::pair(value(1).to_double(), value(2).to_double())};
  }
  if (is("integer", 2)) return {integer(value(0), value(1), spec.rules)};
  if (is("top-bits", 1)) return {top_bits(whole(0), {}, spec.rules)};
  if (is("top-bits", 2)) return {top_bits(whole(0), static_cast<unsigned>(whole(1)), spec.rules)};
  if (spec.kind == "edges" && given > 0)
    return {variable(numbers_from(flag, spec.arguments, bin_limit + 1), spec.rules)};
  if (spec.kind == "category" && given > 0)
    return {category(numbers_from(flag, spec.arguments, bin_limit), spec.rules)};
  if (spec.kind == "custom" && given > 1) {
    const std::string code = spec.arguments.substr(spec.arguments.find(',') + 1);
    refuse_bare_comma("--axis", code);
    return {custom(whole(0), code, spec.rules)};
  }
  throw argument_error(detail::concat(flag, " must be ", axis_spec_forms));
}

/// A list that is shorter than the axes repeats.
axis_request request_at(const axis_flags& flags, std::size_t index) {
  const auto pick = [index](const auto& list) { return list[index % list.size()]; };
  if (!flags.specs.empty()) return request_from_spec(pick(flags.specs));

  axis_request request{.rules = {.closed = flags.closed}};
  if (!flags.outside.empty()) apply_rule(pick(flags.outside), request.rules);
  if (!flags.bins.empty()) request.bins = pick(flags.bins);
  request.wants_whole_widths = !flags.bins.empty() && !request.bins;
  if (!flags.edges.empty()) {
    request.whole =
        variable(numbers_from("--edges", pick(flags.edges), bin_limit + 1), request.rules);
  } else if (!flags.top_bits.empty()) {
    if (!request.bins) throw argument_error("--top-bits needs a number of --bins, not auto");
    request.whole = top_bits(*request.bins, pick(flags.top_bits), request.rules);
  } else if (!flags.range.empty()) {
    const std::size_t first = 2 * index % flags.range.size();
    const number lo = number_from("--range", flags.range[first]);
    const number hi = number_from("--range", flags.range.at(first + 1));
    request.whole = regular(request.bins.value_or(default_bins), lo, hi, request.rules);
    if (!request.bins) request.range = {lo, hi};
  }
  return request;
}

}  // namespace

std::vector<axis_request> requests_from(const axis_flags& flags, std::size_t channels,
                                        std::size_t dimensions) {
  const std::array<std::pair<std::string_view, std::size_t>, 6> uses = {
      {{"--axis", flags.specs.size()},
       {"--bins", flags.bins.size()},
       {"--range", flags.range.size() / 2},
       {"--edges", flags.edges.size()},
       {"--top-bits", flags.top_bits.size()},
       {"--outside", flags.outside.size()}}};
  std::size_t distinct = 1;
  for (const auto& [flag, count] : uses) {
    if (count != dimensions) {
      require_once_or_each(flag, count, channels * dimensions,
                           channels == 1     ? "axes"
                           : dimensions == 1 ? "channels"
                                             : "axes of all channels, or of one");
    }
    distinct = std::max(distinct, count);
  }

  std::vector<axis_request> requests;
  for (std::size_t index = 0; index < std::max(distinct, dimensions); ++index) {
    // Edges may come from a pipe, which can be read only once.
    const axis_request next = index < distinct ? request_at(flags, index) : requests.front();
    requests.push_back(next);
  }
  return requests;
}

std::vector<std::string> edge_files(const axis_flags& flags) {
  std::vector<std::string> paths = flags.edges;
  for (const std::string& text : flags.specs) {
    if (text.starts_with("edges:") || text.starts_with("category:"))
      paths.push_back(split_spec(text).arguments);
  }
  return paths;
}

std::string user_code(const options& given) {
  std::string listed = given.where.empty() ? "" : detail::concat("--where '", given.where, "'");
  for (const std::string& spec : given.axis.specs) {
    if (spec.starts_with("custom:"))
      listed += detail::concat(listed.empty() ? "" : " and ", "--axis '", spec, "'");
  }
  return listed;
}

void refuse_bare_comma(std::string_view flag, const std::string& code) {
  int depth = 0;
  for (const char c : code) {
    depth += (c == '(' ? 1 : 0) - (c == ')' ? 1 : 0);
    if (c == ',' && depth == 0) {
      throw argument_error(detail::concat(flag, " '", code, "' has a comma; write decimals with a ",
                                          "point, and join conditions with &&"));
    }
  }
}

}  // namespace histocl::cli
