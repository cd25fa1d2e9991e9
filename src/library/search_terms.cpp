#include "search_terms.h"

#include <algorithm>
#include <optional>

#include "base/text.h"
#include "search_text.h"

namespace koolkey {
namespace {

constexpr std::pair<std::string_view, MapFigure> kFilterNames[] = {
    {"stars", MapFigure::Stars},   {"star", MapFigure::Stars},         {"bpm", MapFigure::Bpm},
    {"length", MapFigure::Length}, {"holds", MapFigure::Holds},        {"ln", MapFigure::Holds},
    {"plays", MapFigure::Plays},   {"played", MapFigure::Plays},       {"grade", MapFigure::Grade},
    {"rating", MapFigure::Rating}, {"generated", MapFigure::Generated}};

std::string_view takeUntil(std::string_view& rest, std::size_t end) {
    const std::string_view taken = rest.substr(0, end);
    rest = trim(rest.substr(taken.size()));
    return taken;
}

// "3.5", "3,5", "40%" or "2:30".
std::optional<double> parseFilterValue(std::string value) {
    std::ranges::replace(value, ',', '.');
    if (value.ends_with('%') || value.ends_with('s')) value.pop_back();
    const std::size_t colon = value.find(':');
    if (colon == std::string::npos) return parseNumber(value);
    const std::optional<double> minutes = parseNumber(value.substr(0, colon));
    if (!minutes) return std::nullopt;
    return *minutes * 60 + parseNumber(value.substr(colon + 1)).value_or(0);
}

std::optional<double> parseGradeValue(std::string_view text) {
    constexpr std::string_view kGrades[] = {"d", "c", "b", "a", "s", "ss"};
    const auto* found = std::ranges::find(kGrades, text);
    return found == std::end(kGrades) ? std::nullopt : std::optional<double>(found - kGrades + 1);
}

// None if the text is no value of that figure.
std::optional<MapFilter> makeFilter(MapFigure figure, std::string_view comparison, std::string_view text) {
    // Keeps figures that are equal on paper from differing by their rounding.
    constexpr double kSlack = 1e-6;
    if ((figure == MapFigure::Plays || figure == MapFigure::Generated) && (text == "yes" || text == "no"))
        return makeFilter(figure, text == "yes" ? ">" : "=", "0");
    const std::optional<double> value =
        figure == MapFigure::Grade ? parseGradeValue(text) : parseFilterValue(std::string(text));
    if (!value) return std::nullopt;
    MapFilter filter{figure};
    const double slack = comparison.find('=') == std::string_view::npos ? -kSlack : kSlack;
    if (comparison.find('<') != std::string_view::npos) {
        filter.beyond = *value + slack;
    } else if (comparison.find('>') != std::string_view::npos) {
        filter.least = *value - slack;
    } else {
        // Equal as far as it was typed: stars=3 passes 3.00 to 3.99.
        const std::size_t point = std::min(text.find_first_of(".,"), text.size() - 1);
        filter.least = *value - kSlack;
        filter.beyond = filter.least + std::pow(0.1, static_cast<double>(text.size() - 1 - point));
    }
    return filter;
}

void noteSearchProblem(SearchTerms& terms, const Message& problem) {
    if (terms.problem.empty()) terms.problem = problem;
}

// The start of a name will do, so that the list narrows while it is typed.
void addPatternTerm(std::string_view comparison, std::string_view value, SearchTerms& terms) {
    const std::optional<Pattern> whole = parsePattern(value);
    PerPattern<bool> wanted{};
    for (const Pattern pattern : kPatterns)
        wanted[patternIndex(pattern)] = whole ? pattern == *whole : patternName(pattern).starts_with(value);
    if (comparison.find_first_of("<>") == std::string_view::npos && wanted != PerPattern<bool>{})
        return terms.patterns.push_back(wanted);
    noteSearchProblem(terms, msg("filter.takes_pattern"));
}

std::optional<MapFigure> figureNamed(std::string_view name) {
    for (const auto& [filterName, figure] : kFilterNames) {
        if (name == filterName) return figure;
    }
    return parsePattern(name) ? std::optional(MapFigure::PatternShare) : std::nullopt;
}

bool takeFilter(std::string_view& text, SearchTerms& terms) {
    // Elsewhere a colon is part of a title or a length.
    const bool withColon = text.starts_with("pattern:");
    std::string_view rest = text;
    const std::string_view name = takeUntil(rest, rest.find_first_of(withColon ? ":" : "<=> "));
    const std::string_view comparison = takeUntil(rest, withColon ? 1 : rest.find_first_not_of("<=>"));
    if (comparison.empty() || name.empty()) return false;
    const std::string_view value = takeUntil(rest, rest.find(' '));
    const std::optional<MapFigure> figure = figureNamed(name);
    if (name == "pattern") {
        addPatternTerm(comparison, value, terms);
    } else if (!figure) {
        // It is still searched for, as a title may hold such signs.
        noteSearchProblem(terms, msg("filter.unknown", name));
        return false;
    } else if (std::optional<MapFilter> filter = makeFilter(*figure, comparison, value)) {
        filter->pattern = parsePattern(name).value_or(Pattern::Stream);
        terms.filters.push_back(*filter);
    } else if (!value.empty()) {  // One that is still being typed passes everything.
        noteSearchProblem(terms, msg(figure == MapFigure::Grade
                                         ? "filter.takes_grade"
                                         : (name == "played" || name == "generated" ? "filter.takes_yes_or_no"
                                                                                    : "filter.takes_number"),
                                     name));
    }
    text = rest;
    return true;
}

}  // namespace

SearchTerms parseSearchTerms(std::string_view text) {
    std::string folded = searchForm(text);
    std::ranges::replace_if(folded, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    SearchTerms terms;
    for (std::string_view rest = trim(folded); !rest.empty();) {
        if (takeFilter(rest, terms)) continue;
        // The dash of a pasted "Artist - Title" is no word.
        if (const std::string_view word = takeUntil(rest, rest.find(' ')); word != "-")
            terms.words.emplace_back(word);
    }
    return terms;
}

}  // namespace koolkey
