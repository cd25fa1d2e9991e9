#pragma once

#include "play/performance.h"
#include "render/hud_layout.h"
#include "render/number_font.h"

namespace koolkey {

// This is what stands around the stage: score, accuracy, pace, counts, progress and life.
class ScoreView {
public:
    ScoreView(const HudLayout& hud, const Skin& skin, SpriteMaker& maker);

    void show(Scene& scene, const Performance& performance, double time, std::optional<double> pace) const;

private:
    void showFigures(Scene& scene, const Score& score) const;
    void showPace(Scene& scene, double pace) const;
    void showCounts(Scene& scene, const Score& score) const;
    void showProgress(Scene& scene, const Chart& chart, double time) const;
    void showLife(Scene& scene, double life) const;

    HudSpot score_, pace_, counts_, progress_, life_;
    NumberFont scoreFont_, accuracyFont_, paceFont_, countFont_;
    std::array<Sprite, kVerdictCount> words_;
};

}  // namespace koolkey
