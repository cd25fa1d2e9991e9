#pragma once

#include <string>

#include "base/fields.h"
#include "chart/formats.h"
#include "chart/well_formed.h"
#include "support/harness.h"

namespace koolkey::test {

inline std::vector<FileChart> chartsIn(std::string_view extension, std::string_view text) {
    return formatOfFile("a." + std::string(extension))->read(text);
}

inline Chart chartIn(std::string_view extension, std::string_view text, std::size_t index = 0) {
    const std::vector<FileChart> charts = chartsIn(extension, text);
    REQUIRE(index < charts.size() && charts[index].chart);
    CHECK(wellFormed(*charts[index].chart));
    return *charts[index].chart;
}

inline std::string refusalOf(std::string_view extension, std::string_view text, Refusal why) {
    const std::vector<FileChart> charts = chartsIn(extension, text);
    REQUIRE(charts.size() == 1 && !charts[0].chart);
    CHECK_EQ(charts[0].why, why);
    return charts[0].chart.error().message.english();
}

// Such as "0 500-750 *900|250||": taps, holds and then mines, lane by lane.
inline std::string lanesOf(const Chart& chart) {
    std::string text;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        std::string words;
        for (const Note& note : chart.timing[lane]) {
            words += ' ' + std::to_string(note.start) + (note.hold ? '-' + std::to_string(note.end) : "");
        }
        for (const Mine& mine : chart.mines[lane]) words += " *" + std::to_string(mine.time);
        text += (lane > 0 ? "|" : "") + words.erase(0, 1);
    }
    return text;
}

inline std::string barsOf(const Chart& chart) {
    std::string text;
    for (const BarLine& line : chart.barLines) text += ' ' + std::to_string(std::lround(line.time));
    return text.erase(0, 1);
}

inline std::string warningsOf(const Chart& chart) {
    std::string text;
    for (const Message& warning : chart.warnings) text += warning.english() + '\n';
    return text;
}

inline double scrolledBetween(const Chart& chart, double from, double to) {
    return chart.scroll.positionAt(to) - chart.scroll.positionAt(from);
}

// Returns a WAV file.
inline std::string silenceOf(std::size_t ms) {
    FieldWriter wav;
    wav.raw("RIFF")
        .count(36 + ms)
        .raw("WAVEfmt ")
        .count(16)
        .count(0x10001)
        .count(1000)
        .count(1000)
        .count(0x80001);
    return wav.raw("data").count(ms).raw(std::string(ms, '\x80')).take();
}

inline std::string timesOver(std::string_view text, std::size_t count) {
    std::string all(text);
    while (all.size() < text.size() * count) all += all;
    all.resize(text.size() * count);
    return all;
}

inline std::string withEvery(std::string text, std::string_view part, std::string_view instead) {
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += instead.size()) {
        text.replace(at, part.size(), instead);
    }
    return text;
}

// An ASCII text with LF line ends, as other programs would save it.
inline std::vector<std::string> savedOtherwise(const std::string& text) {
    std::string wide = "\xFF\xFE";
    for (const char letter : text) wide += {letter, '\0'};
    return {"\xEF\xBB\xBF" + text, wide, withEvery(text, "\n", "\r\n"), withEvery(text, "\n", "\r"),
            withEvery(text, "\n", " \t\n\n")};
}

}  // namespace koolkey::test
