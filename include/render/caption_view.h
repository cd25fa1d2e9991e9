#pragma once

#include "render/key_view.h"
#include "render/playfield.h"
#include "render/text_cache.h"

namespace koolkey {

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
