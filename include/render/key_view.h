#pragma once

#include "play/key_strokes.h"
#include "render/bursts.h"
#include "render/note_view.h"

namespace koolkey {

// This is what answers the player's fingers: keys, lane lights, hit flashes and a replay's strokes.
class KeyView {
public:
    KeyView(const StageLayout& layout, const Skin& skin, const PlayfieldStyle& style, const NoteView& notes,
            SpriteMaker& maker);

    void showLights(Scene& scene, const Performance& performance, double time) const;
    void showKeys(Scene& scene, const Performance& performance) const;
    // The game's own bursts go under the notes. A skin's flashes and the sparks of holds go over them.
    void showBursts(Scene& scene, const Performance& performance, double time) const;
    void showFlashes(Scene& scene, const Performance& performance, double time) const;
    // Draws a replay's keys as they scroll with the notes: a wide bar at each press, a stem while the key is
    // down and a short bar at its release. An exact press crosses the middle of its note.
    void showStrokes(Scene& scene, const ScrollWindow& window, int lane,
                     std::span<const KeyStroke> strokes) const;

    // Returns where on the screen the name of a lane's key goes.
    int labelY(int lane, bool down) const;
    // A skin's own key may be of any colour, so the name needs something behind it.
    bool labelNeedsPlate(int lane) const { return lanes_[lane].keyPlace == Skin::KeyPlace::ScreenEdge; }

private:
    struct Lane {
        Sprite key, keyDown;
        Skin::KeyPlace keyPlace = Skin::KeyPlace::ScreenEdge;
        SkinIni::Flips flips;
        Animation light, flash, holdLight;
        Rect note;     // It is what NoteView::notePlace gives.
        int lift = 0;  // It leads from a note's lower edge up to its middle.
        int flashY = 0;
        int labelY = 0;
    };

    Lane makeLane(const Skin& skin, int lane, const NoteView& notes, SpriteMaker& maker) const;
    Rect keyPlace(int lane, Size size) const;

    StageLayout layout_;
    int lightY_;
    PerLane<Lane> lanes_;
    std::array<Animation, kVerdictCount> bursts_;
    Animation sparks_;
};

}  // namespace koolkey
