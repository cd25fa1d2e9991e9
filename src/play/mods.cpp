#include "play/mods.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/message.h"
#include "base/text.h"

namespace koolkey {
namespace {

// SplitMix64. The standard library's shuffles differ between compilers, and replays must not.
std::uint64_t nextShuffleNumber(std::uint64_t& state) {
    state += 0x9E3779B97F4A7C15;
    std::uint64_t mixed = (state ^ state >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    return mixed ^ mixed >> 31;
}

void moveLanes(Chart& chart, const PerLane<int>& destinations) {
    auto timing = std::move(chart.timing);
    auto images = std::move(chart.images);
    auto mines = std::move(chart.mines);
    for (int lane = 0; lane < kLaneCount; ++lane) {
        chart.timing[destinations[lane]] = std::move(timing[lane]);
        chart.images[destinations[lane]] = std::move(images[lane]);
        chart.mines[destinations[lane]] = std::move(mines[lane]);
    }
}

void moveToRealTime(Chart& chart, Rate rate) {
    const double factor = rate.factor();
    for (auto& lane : chart.timing) {
        for (Note& note : lane) {
            note.start = rate.realTime(note.start);
            note.end = rate.realTime(note.end);
        }
    }
    for (auto& lane : chart.mines) {
        for (Mine& mine : lane) mine.time = rate.realTime(mine.time);
    }
    for (TimeSpan& rest : chart.breaks) rest = {rate.realTime(rest.from), rate.realTime(rest.to)};
    for (BarLine& line : chart.barLines) line.time /= factor;
    for (TempoPoint& tempo : chart.tempos) {
        tempo.time /= factor;
        tempo.beatMs /= factor;
    }
    for (SampleEvent& sample : chart.samples) sample.time /= factor;

    // The speeds stay, so notes cross the screen in the same real time at any rate.
    ScrollMap scroll;
    for (const ScrollMap::Point& point : chart.scroll.points())
        scroll.addSpeed(point.time / factor, point.speed);
    chart.scroll = std::move(scroll);

    ChartInfo& info = chart.info;
    info.leadIn = rate.realTime(info.leadIn);
    if (info.previewTime >= 0) info.previewTime = rate.realTime(info.previewTime);
    info.mainBpm *= factor;
}

void turnHoldsIntoTaps(Chart& chart) {
    for (auto& lane : chart.timing) {
        for (Note& note : lane) {
            note.end = note.start;
            note.hold = false;
        }
    }
}

}  // namespace

std::string rateLabel(Rate rate) {
    return formatFixed(rate.factor(), rate.percent % 10 == 0 ? 1 : 2) + 'x';
}

std::string modsLabel(const Mods& mods) {
    std::string label;
    const auto add = [&label](bool on, std::string_view name) {
        if (!on) return;
        if (!label.empty()) label += ' ';
        label += name;
    };
    add(mods.rate != Rate{}, rateLabel(mods.rate));
    add(mods.mirror, tr("modname.mirror"));
    add(mods.random, tr("modname.random"));
    add(mods.noScrollChanges, tr("modname.no_sv"));
    add(mods.noHolds, tr("modname.no_holds"));
    add(mods.noMines, tr("modname.no_mines"));
    add(mods.lifeGauge, tr("modname.life"));
    add(mods.suddenDeath, tr("modname.sudden_death"));
    return label;
}

std::string subtitleOf(const std::string& version, const Mods& mods, const std::string& artist) {
    std::string subtitle;
    for (const std::string& part : {version, modsLabel(mods), artist}) {
        if (!part.empty()) subtitle += (subtitle.empty() ? "" : "  ·  ") + part;
    }
    return subtitle;
}

std::optional<Rate> parseRate(std::string_view text) {
    const double percent = std::clamp(parseNumber(text).value_or(0) * 100, 0.0, 2.0 * Rate::kFastest);
    const Rate rate{static_cast<int>(std::lround(percent))};
    if (!rate.valid() || std::abs(percent - rate.percent) > 1e-6) return std::nullopt;
    return rate;
}

PerLane<int> playedLanes(const Mods& mods) {
    PerLane<int> lanes{};
    std::iota(lanes.begin(), lanes.end(), 0);
    if (mods.random) {
        std::uint64_t state = mods.seed;
        for (std::size_t last = kLaneCount - 1; last > 0; --last) {
            std::swap(lanes[last], lanes[nextShuffleNumber(state) % (last + 1)]);
        }
    }
    if (mods.mirror) std::ranges::reverse(lanes);
    return lanes;
}

Chart applyMods(Chart map, const Mods& mods) {
    moveLanes(map, playedLanes(mods));
    if (mods.noHolds) turnHoldsIntoTaps(map);
    if (mods.noMines) map.mines = {};
    if (mods.noScrollChanges) map.scroll = {};
    moveToRealTime(map, mods.rate);
    map.placeImages();
    return map;
}

Chart cutSection(Chart chart, TimeSpan section) {
    for (int lane = 0; lane < kLaneCount; ++lane) {
        const auto& notes = chart.timing[lane];
        const auto first = std::ranges::lower_bound(notes, section.from, {}, &Note::start) - notes.begin();
        const auto last =
            std::max(first, std::ranges::upper_bound(notes, section.to, {}, &Note::start) - notes.begin());
        const auto cut = [first, last](auto& items) {
            items.erase(items.begin() + last, items.end());
            items.erase(items.begin(), items.begin() + first);
        };
        cut(chart.timing[lane]);
        cut(chart.images[lane]);
        std::erase_if(chart.mines[lane], [section](const Mine& mine) {
            return mine.time < section.from || mine.time > section.to;
        });
    }
    return chart;
}

}  // namespace koolkey
