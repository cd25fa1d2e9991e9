#pragma once

#include "render/note_view.h"

namespace koolkey {

// This is what answers the player's fingers: keys, lane lights and hit flashes.
class KeyView {
public:
    KeyView(const StageLayout& layout, const Skin& skin, const NoteView& notes, SpriteMaker& maker);

    void showLights(Scene& scene, const Performance& performance, double time) const;
    void showKeys(Scene& scene, const Performance& performance) const;
    void showFlashes(Scene& scene, const Performance& performance, double time) const;

    // Returns where on the screen the name of a lane's key goes.
    int labelY(int lane) const { return layout_.orientedY(lanes_[lane].labelY); }
    // A skin's own key may be of any colour, so the name needs something behind it.
    bool labelNeedsPlate(int lane) const { return lanes_[lane].keyPlace == Skin::KeyPlace::ScreenEdge; }

private:
    struct Lane {
        Sprite key, keyDown;
        Skin::KeyPlace keyPlace = Skin::KeyPlace::ScreenEdge;
        SkinIni::Flips flips;
        Animation light, flash, holdLight;
        Rect note;  // It is what NoteView::notePlace gives.
        int flashY = 0;
        int labelY = 0;
    };

    Lane makeLane(const Skin& skin, int lane, const Rect& note, SpriteMaker& maker) const;
    Rect keyPlace(int lane, Size size) const;

    StageLayout layout_;
    int lightY_;
    PerLane<Lane> lanes_;
};

}  // namespace koolkey
