#include "app/widgets/density_graph.h"

#include "app/widgets/pattern_art.h"
#include "base/text.h"

namespace koolkey {
namespace {

constexpr int kDensityBars = 96;

}  // namespace

DensityGraph::DensityGraph(const Chart& chart, const ChartPatterns& patterns) : share_(patterns.share) {
    if (patterns.stretches.empty()) return;
    density_ = noteDensity(chart, kDensityBars);
    const double barMs = static_cast<double>(chart.lastEnd() - chart.firstStart()) / kDensityBars;
    for (int bar = 0; bar < kDensityBars; ++bar) {
        const Pattern pattern =
            patterns.stretchAt(chart.firstStart() + roundToInt((bar + 0.5) * barMs))->pattern;
        bars_.push_back(pattern);
        if (std::ranges::count(listed_, pattern) == 0) listed_.push_back(pattern);
    }
    std::ranges::stable_sort(listed_, std::ranges::greater{},
                             [this](Pattern pattern) { return share_[patternIndex(pattern)]; });
}

void DensityGraph::draw(const Ui& ui, const Box& box, const std::function<bool(double, Pattern)>& lit) const {
    if (density_.empty()) return;
    const double peak = std::max<double>(std::ranges::max(density_), 1);
    for (int bar = 0; bar < kDensityBars; ++bar) {
        const Color color = density_[bar] > 0 ? patternColor(bars_[bar]) : kLine;
        ui.fill(
            box.column(bar, kDensityBars, 1.2).cutBottom(std::max(box.height * density_[bar] / peak, 1.5)),
            lit((bar + 0.5) / kDensityBars, bars_[bar]) ? color : color.faded(0.28));
    }
}

std::optional<Pattern> DensityGraph::drawLegend(Ui& ui, Box box,
                                                const std::function<void(Pattern)>& onClick) const {
    constexpr Style kLegendStyle{12, kMuted};
    constexpr double kSwatch = 26;
    constexpr double kApart = 8;
    const auto textOf = [this](Pattern pattern, bool withShare) {
        return patternLabel(pattern) +
               (withShare ? ' ' + patternShareText(share_[patternIndex(pattern)]) : "");
    };
    double spare = box.width + kApart;
    for (const Pattern pattern : listed_)
        spare -= kSwatch + ui.textWidth(textOf(pattern, true), kLegendStyle) + kApart;

    std::optional<Pattern> hovered;
    for (const Pattern pattern : listed_) {
        const std::string text = textOf(pattern, spare >= 0);
        const double width = kSwatch + ui.textWidth(text, kLegendStyle);
        if (width > box.width) break;
        Box entry = box.cutLeft(width, spare >= 0 ? kApart + std::min(spare / kPatternCount, 6.0) : 5);
        if (ui.clickable(entry, [onClick, pattern] { onClick(pattern); })) hovered = pattern;
        drawPatternPicture(ui, {entry.cutLeft(kSwatch).x, entry.centerY() - 14, kSwatch - 2, 28}, pattern);
        entry.width += 2;
        ui.text(text, entry, kLegendStyle.in(hovered == pattern ? kText : kMuted));
    }
    return hovered;
}

std::string patternShareText(double share) {
    return formatFixed(std::max(100 * share, 1.0), 0) + '%';
}

}  // namespace koolkey
