#pragma once

#include "play/performance.h"
#include "render/hud_layout.h"
#include "render/number_font.h"

namespace koolkey {

// This is what stands in the middle of the stage: judgement, early or late, hit errors, combo and breaks.
class JudgementView {
public:
    JudgementView(const StageLayout& layout, const HudLayout& hud, const Skin& skin,
                  const PlayfieldStyle& style, SpriteMaker& maker);

    // `occupied` holds the notes and mines on the screen.
    void show(Scene& scene, const Performance& performance, double time, const Rect& occupied) const;

private:
    void showJudgement(Scene& scene, const Performance& performance, double time) const;
    void showErrorBar(Scene& scene, const Performance& performance, double time) const;
    void showCombo(Scene& scene, const Score& score) const;
    void showBreak(Scene& scene, const TimeSpan& span, double time, const Rect& occupied) const;
    int errorX(double errorMs) const;

    StageLayout layout_;
    HudSpot word_, errorBar_, combo_;
    int comboHeight_;
    std::array<Animation, kVerdictCount> judgements_;
    Sprite early_, late_, break_;
    NumberFont comboFont_, multiplierFont_;
};

}  // namespace koolkey
