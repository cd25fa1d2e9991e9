#include "play/edge_csv.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/files.h"
#include "base/lanes.h"
#include "base/text.h"

namespace koolkey {
namespace {

constexpr std::uint64_t kLargestKeysFile = 32 * kMegabyte;
constexpr std::size_t kLongestKeysLine = 1000;
constexpr std::array<std::string_view, 3> kEdgeColumns{"time_ms", "lane", "down"};

using EdgeCells = std::vector<std::string_view>;

struct EdgeLayout {
    std::array<std::size_t, 3> cellOf{0, 1, 2};  // For each of kEdgeColumns.
    std::size_t cellCount = 3;
};

// Spreadsheets also save with semicolons or tabs, quote cells, and pad rows with empty ones.
EdgeCells edgeCells(std::string_view line) {
    const std::size_t separator =
        std::min(line.find(';'), line.find(',') == line.npos ? line.find('\t') : line.npos);
    EdgeCells cells = split(line, separator == line.npos ? ',' : line[separator]);
    for (std::string_view& cell : cells) cell = trim(unquoted(cell));
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

// A header that names all three columns may give them in any order, and among others.
std::optional<EdgeLayout> layoutOfHeader(const EdgeCells& cells) {
    EdgeLayout layout{.cellCount = cells.size()};
    for (std::size_t column = 0; column < kEdgeColumns.size(); ++column) {
        const std::string_view word = kEdgeColumns[column].substr(0, 4);
        const auto cell = std::ranges::find_if(
            cells, [word](std::string_view name) { return equalsIgnoringCase(name.substr(0, 4), word); });
        if (cell == cells.end()) return std::nullopt;
        layout.cellOf[column] = static_cast<std::size_t>(cell - cells.begin());
    }
    return layout;
}

// Three cells without a digit cannot be a mistyped edge.
bool isHeaderInOtherWords(std::string_view line, const EdgeCells& cells) {
    return cells.size() == kEdgeColumns.size() && line.find_first_of("0123456789") == line.npos;
}

std::optional<int> wholeNumberWithin(std::string_view cell, int lowest, int highest) {
    const std::optional<double> number = parseNumber(cell);
    if (!number || *number != std::floor(*number) || *number < lowest || *number > highest)
        return std::nullopt;
    return static_cast<int>(*number);
}

Result<LaneEdge> readEdgeCells(const EdgeCells& cells, const EdgeLayout& layout) {
    const auto& order = layout.cellOf;
    if (cells.size() > layout.cellCount || cells.size() <= std::ranges::max(order)) {
        return Error{Message::verbatim("expected the three values time_ms,lane,down.")};
    }
    const auto wrong = [&](std::size_t column, const char* wanted) {
        return Error{Message::verbatim(std::string(kEdgeColumns[column]) + " must be " + wanted + ", not \"" +
                                       std::string(cells[order[column]]) + "\".")};
    };
    constexpr Millis kLatest = std::numeric_limits<Millis>::max();
    const auto time = wholeNumberWithin(cells[order[0]], -kLatest, kLatest);
    if (!time) return wrong(0, "a whole number of milliseconds");
    const auto lane = wholeNumberWithin(cells[order[1]], 0, kLaneCount - 1);
    if (!lane) return wrong(1, "0 to 3");
    const auto down = wholeNumberWithin(cells[order[2]], 0, 1);
    if (!down) return wrong(2, "1 or 0");
    return LaneEdge{*time, *lane, *down == 1};
}

}  // namespace

Result<std::vector<LaneEdge>> parseEdgeCsv(std::string bytes) {
    const Result<std::string> text = decodeText(std::move(bytes));
    if (!text) return text.error();
    std::vector<LaneEdge> edges;
    std::optional<EdgeLayout> layout;
    std::string_view rest = *text;
    for (int number = 1; !rest.empty(); ++number) {
        const auto fault = [number](const std::string& what) {
            return Error{Message::verbatim("Line " + std::to_string(number) + ": " + what)};
        };
        const std::string_view line = trim(takeLine(rest));
        if (line.empty() || line.starts_with("# ")) continue;
        if (line.size() > kLongestKeysLine) return fault("too long to be time_ms,lane,down.");
        const EdgeCells cells = edgeCells(line);
        if (cells.empty()) continue;
        if (!layout) {
            const std::optional<EdgeLayout> named = layoutOfHeader(cells);
            layout = named.value_or(EdgeLayout{});
            if (named || isHeaderInOtherWords(line, cells)) continue;
        }

        const Result<LaneEdge> edge = readEdgeCells(cells, *layout);
        if (!edge) return fault(edge.error().message.english());
        if (!edges.empty() && edge->time < edges.back().time) {
            return fault("the time goes back from " + std::to_string(edges.back().time) + " to " +
                         std::to_string(edge->time) + "; lines must be in time order.");
        }
        edges.push_back(*edge);
    }
    return edges;
}

Result<std::vector<LaneEdge>> loadEdgeCsv(const FileSystem& files, const std::filesystem::path& path) {
    Result<std::string> bytes = files.read(path, kLargestKeysFile);
    if (!bytes) return bytes.error();
    return parseEdgeCsv(std::move(*bytes));
}

}  // namespace koolkey
