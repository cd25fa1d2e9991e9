#pragma once

#include "render/hud_layout.h"
#include "render/key_view.h"
#include "render/number_font.h"
#include "render/playfield_extras.h"

namespace koolkey {

// This is what stands on the stage: judgement, combo and breaks, and the hit-error bar.
class JudgementView {
public:
    JudgementView(const StageLayout& layout, const HudLayout& hud, const Skin& skin,
                  const PlayfieldStyle& style, SpriteMaker& maker, WordArt& words);

    // The game's own lettering lies over holds and under notes. A skin's pictures lie over both.
    void showUnderNotes(Scene& scene, const Performance& performance, double time) const;
    // `occupied` holds the notes and mines on the screen.
    void show(Scene& scene, const Performance& performance, double time, const Rect& occupied) const;

private:
    void showJudgement(Scene& scene, const Performance& performance, double time) const;
    void showErrorBar(Scene& scene, const Performance& performance, double time) const;
    void showCombo(Scene& scene, const Performance& performance, double time) const;
    void showBreak(Scene& scene, const TimeSpan& span, double time, const Rect& occupied) const;

    StageLayout layout_;
    HudSpot word_, errorBar_, combo_;
    bool motion_;
    bool ownCombo_;
    bool ownWords_;
    int comboHeight_;
    std::array<Animation, kVerdictCount> judgements_;
    Sprite earlyMark_, lateMark_, early_, late_, break_, comboWord_;
    std::vector<NumberFont> comboFonts_;  // These are the sizes of its pop, and last its own.
};

// This is what stands around the stage: score, accuracy, pace, counts, progress and life.
class ScoreView {
public:
    ScoreView(const HudLayout& hud, const Skin& skin, SpriteMaker& maker, WordArt& words);

    void show(Scene& scene, WordArt& words, const Performance& performance, double time,
              const PlayfieldExtras& extras);

private:
    void showStanding(Scene& scene, WordArt& words, const Standing& standing);
    void showPace(Scene& scene, WordArt& words, const PlayfieldExtras& extras);
    void showCounts(Scene& scene, const Score& score) const;
    void showProgress(Scene& scene, const Chart& chart, double time) const;
    void showLife(Scene& scene, double life) const;

    HudSpot score_, pace_, counts_, progress_, life_;
    NumberFont scoreFont_, accuracyFont_, paceFont_, countFont_;
    std::array<Sprite, kGradeNames.size()> grades_;
    std::array<Sprite, kVerdictCount> verdicts_;
    Sprite bonus_;
    Rect countsPlate_;  // It is empty unless the skin has a wide picture beside the stage.
    Caption rules_, rival_;
};

// This is the text that a playfield is handed: key names, title, hint, toast and diagnostics.
class CaptionView {
public:
    CaptionView(const StageLayout& layout, const HudLayout& hud)
        : layout_(layout), heading_(hud[HudPart::Title]) {}

    void showKeyNames(Scene& scene, WordArt& words, const KeyView& keys, const Performance& performance,
                      const PlayfieldExtras& extras);
    void show(Scene& scene, WordArt& words, const PlayfieldExtras& extras, double titleOpacity);

private:
    // The text is wrapped, on a dark plate.
    Image plate(WordArt& words, std::string_view text, Font font, Color color, int maxWidth) const;

    StageLayout layout_;
    HudSpot heading_;
    PerLane<Caption> keys_;
    Caption title_, subtitle_, hint_, toast_, diagnostics_;
};

}  // namespace koolkey
