#pragma once

#include "play/key_strokes.h"
#include "play/performance.h"
#include "render/hud_layout.h"
#include "render/key_view.h"
#include "render/number_font.h"
#include "render/text_cache.h"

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

    StageLayout layout_;
    HudSpot word_, errorBar_, combo_;
    int comboHeight_;
    std::array<Animation, kVerdictCount> judgements_;
    Sprite early_, late_, break_;
    NumberFont comboFont_, multiplierFont_;
};

// This is what stands around the stage: score, accuracy, pace, counts, progress and life.
class ScoreView {
public:
    ScoreView(const HudLayout& hud, const Skin& skin, SpriteMaker& maker);

    void show(Scene& scene, const Performance& performance, double time, std::optional<double> pace) const;

private:
    void showCounts(Scene& scene, const Score& score) const;
    void showProgress(Scene& scene, const Chart& chart, double time) const;
    void showLife(Scene& scene, double life) const;

    HudSpot score_, pace_, counts_, progress_, life_;
    NumberFont scoreFont_, accuracyFont_, paceFont_, countFont_;
    std::array<Sprite, kVerdictCount> words_;
};

// This is what a frame shows besides the play itself. Empty text is left out. Text is set anew, which
// allocates, only in a frame in which it changes.
struct PlayfieldExtras {
    PerLane<std::string_view> laneKeys;  // It is shown before the first note.
    std::string_view title;
    std::string_view subtitle;   // It holds the version and mods, say.
    std::optional<double> pace;  // It counts percentage points of accuracy ahead of the best play.
    std::string_view hint;       // It is in the middle of the stage.
    std::string_view toast;
    std::string_view diagnostics;            // It is in the bottom left corner.
    const KeyStrokes* keyStrokes = nullptr;  // A replay's keys are marked among the notes.
};

// This is the text that a playfield is handed: key names, title, hint, toast and diagnostics.
class CaptionView {
public:
    CaptionView(const Graphics& graphics, const StageLayout& layout, const HudLayout& hud,
                const KeyView& keys);

    void show(Scene& scene, const PlayfieldExtras& extras, const Chart& chart, double time);

private:
    // This is a line of text as a sprite, kept until the text changes.
    struct Caption {
        Font font;
        Color color;
        int maxWidth = 0;
        bool onPlate = false;
        std::string text;
        Sprite sprite;
    };

    const Sprite& spriteOf(Caption& caption, std::string_view text);

    StageLayout layout_;
    HudSpot heading_;
    TextCache texts_;
    PerLane<int> keyY_{};
    PerLane<Caption> keys_;
    Caption title_, subtitle_, hint_, toast_, diagnostics_;
};

}  // namespace koolkey
