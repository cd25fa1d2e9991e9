#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "chart/patterns.h"
#include "ui/ui.h"

namespace koolkey {

// This is how thickly a chart's notes come over its length, in the colours of their patterns.
class DensityGraph {
public:
    DensityGraph() = default;
    DensityGraph(const Chart& chart, const ChartPatterns& patterns);

    // `lit` is given each bar's place, from 0 to 1, and pattern. The other bars are faint.
    void draw(const Ui& ui, const Box& box, const std::function<bool(double, Pattern)>& lit) const;
    // Draws one line that names the bars' colours, the most common first. Returns the pattern under the
    // mouse.
    std::optional<Pattern> drawLegend(Ui& ui, Box box, const std::function<void(Pattern)>& onClick) const;

private:
    std::vector<float> density_;
    std::vector<Pattern> bars_;
    std::vector<Pattern> listed_;
    PerPattern<float> share_{};
};

// Gives such as "45%", and never "0%".
std::string patternShareText(double share);

}  // namespace koolkey
