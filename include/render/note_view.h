#pragma once

#include "play/performance.h"
#include "render/scene.h"
#include "render/sprite_maker.h"
#include "render/stage_layout.h"

namespace koolkey {

// This is what scrolls: bar lines, notes and holds.
class NoteView {
public:
    NoteView(const StageLayout& layout, const Skin& skin, const PlayfieldStyle& style, SpriteMaker& maker);

    // Returns how tall a tap is in this lane.
    int noteHeight(int lane) const { return lanes_[lane].colorings.front().note.first().height(); }
    // Returns where a falling tap is drawn, with (0, 0) at the lane's left side, at the note's time.
    Rect notePlace(int lane) const;
    // Returns the part of that place in which the tap can be seen.
    Rect noteInk(int lane) const;

    void showBarLines(Scene& scene, const Chart& chart, const ScrollWindow& window) const;
    // These are the indices of a lane's notes on the screen, the topmost first.
    struct Shown {
        // They bound a frame's work, however many notes share a spot.
        static constexpr std::size_t kMostOpen = 240;
        static constexpr std::size_t kMostSettled = 64;

        std::array<std::size_t, kMostSettled + kMostOpen> indices;
        std::size_t count = 0;
    };
    struct Moment {
        const Performance& performance;
        const ScrollWindow& window;
        double time;
    };

    PerLane<Shown> notesShown(const Moment& moment) const;
    // No hold hides a note, so all holds come first.
    void showHolds(Scene& scene, const Moment& moment, const PerLane<Shown>& shown) const;
    void showHeads(Scene& scene, const Moment& moment, const PerLane<Shown>& shown) const;

private:
    struct Coloring {
        Animation note, head;
    };
    struct Lane {
        std::vector<Coloring> colorings;  // There is one, or one for each beat colour.
        Sprite body;
        Animation heldBody, tail, heldTail;
        SkinIni::Flips flips;
        RowFit bodyFit = RowFit::Stretch;
        int tallest = 0;
        int lift = 0;  // It keeps the middle of a round note in place at any size.
    };

    Lane makeLane(const Skin& skin, int lane, bool colorsByBeat, SpriteMaker& maker) const;
    // These tell whether a picture is upside down among falling notes. Scrolling up turns it over once more.
    bool keptUpright(bool flips) const { return layout_.upscroll && !flips; }
    Shown shownInLane(const Moment& moment, int lane) const;
    void show(Scene& scene, Stamp falling, const Rect& clip) const;
    // Returns a tap or the head of a hold, as a falling note.
    Stamp headOf(const Moment& moment, int lane, std::size_t index) const;
    void showHold(Scene& scene, const Moment& moment, int lane, std::size_t index) const;

    StageLayout layout_;
    int tailShorteningMs_;
    int barLineHeight_;
    int barLineLift_ = 0;
    Color barLineColor_;
    PerLane<Lane> lanes_;
};

}  // namespace koolkey
