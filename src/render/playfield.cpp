#include "render/playfield.h"

#include "render/backdrop.h"
#include "render/caption_view.h"
#include "render/judgement_view.h"
#include "render/key_marks.h"
#include "render/mine_view.h"
#include "render/score_view.h"

namespace koolkey {
namespace {

constexpr double kStageBottomFrameMs = 1000.0 / 60;

}  // namespace

struct HudViews {
    HudViews(const Graphics& graphics, const StageLayout& stage, const KeyView& keys, const Skin& skin,
             const PlayfieldStyle& style, SpriteMaker& maker)
        : layout(stage, skin, style),
          judgements(stage, layout, skin, style, maker),
          scores(layout, skin, maker),
          captions(graphics, stage, layout, keys) {}

    HudLayout layout;
    JudgementView judgements;
    ScoreView scores;
    CaptionView captions;
};

struct Playfield::Parts {
    Parts(Graphics system, const Rect& place, const Skin& skin, const PlayfieldStyle& style,
          SpriteMaker& maker)
        : graphics(std::move(system)),
          area(place),
          layout(place.size(), skin.ini, style),
          scrollSpeed(style.scrollSpeed),
          keysUnderNotes(skin.ini.keysUnderNotes),
          flashes(style.flashes),
          backdrop(layout, skin, style.backgroundDim, maker),
          // osu! draws this one picture at a unit to the pixel.
          stageBottom(maker.animation(skin.stageBottom,
                                      sizeAt(skin.stageBottom, layout.unit * kSkinPixelsPerUnit),
                                      kStageBottomFrameMs)),
          notes(layout, skin, style, maker),
          mines(layout, skin, style, notes, maker),
          keys(layout, skin, notes, maker),
          hud(std::in_place, graphics, layout, keys, skin, style, maker),
          scene(layout.size, layout.laneEdges()) {}

    // Shows it from the back to the front. Gives the smallest rectangle around the notes and mines.
    Rect showStage(const Performance& performance, double time, const KeyStrokes* strokes) {
        const ScrollWindow window(layout, scrollSpeed, performance.chart().scroll.positionAt(time));
        keys.showLights(scene, performance, time);
        notes.showBarLines(scene, performance.chart(), window);
        if (keysUnderNotes) keys.showKeys(scene, performance);
        const std::size_t firstScrolling = scene.count();
        mines.showMines(scene, performance, window);
        notes.showNotes(scene, performance, window, time);
        const Rect occupied = scene.extentFrom(firstScrolling);
        if (!keysUnderNotes) keys.showKeys(scene, performance);
        const Sprite& bottom = stageBottom.looped(time);
        const Rect place{layout.stage.centerX() - bottom.width() / 2, layout.size.height - bottom.height(),
                         bottom.width(), bottom.height()};
        scene.add({&bottom, layout.oriented(place), kWhite, layout.upscroll});
        scene.endGroup();
        if (flashes) keys.showFlashes(scene, performance, time);
        mines.showBlasts(scene, performance, time);
        if (strokes) showKeyMarks(scene, layout, notes, window, *strokes);
        return occupied;
    }

    Graphics graphics;
    Rect area;
    StageLayout layout;
    double scrollSpeed;
    bool keysUnderNotes;
    bool flashes;
    Backdrop backdrop;
    Animation stageBottom;
    NoteView notes;
    MineView mines;
    KeyView keys;
    std::optional<HudViews> hud;
    Scene scene;
};

Playfield::Playfield(const Graphics& graphics, const Rect& area, const Skin& skin,
                     const PlayfieldStyle& style) {
    const Rect place{area.x, area.y, std::max(area.width, 1), std::max(area.height, 1)};
    SpriteMaker maker(place.size());
    parts_ = std::make_unique<Parts>(graphics, place, skin, style, maker);
}

Playfield::~Playfield() = default;

const Rect& Playfield::area() const {
    return parts_->area;
}

void Playfield::setBackground(SharedImage background) {
    parts_->backdrop.setBackground(std::move(background));
    invalidate();
}

void Playfield::setScrollSpeed(double speed) {
    parts_->scrollSpeed = speed;
}

const HudLayout& Playfield::hud() const {
    return parts_->hud->layout;
}

void Playfield::rearrangeHud(const Skin& skin, const PlayfieldStyle& style) {
    SpriteMaker maker(area().size());
    parts_->hud.emplace(parts_->graphics, parts_->layout, parts_->keys, skin, style, maker);
    invalidate();
}

void Playfield::invalidate() {
    invalidate(area());
}

void Playfield::invalidate(const Rect& part) {
    parts_->scene.invalidate(part.moved(-area().x, -area().y));
}

void Playfield::draw(BackBuffer& buffer, const Performance& performance, double time,
                     const PlayfieldExtras& extras) {
    Parts& parts = *parts_;
    const Rect occupied = parts.showStage(performance, time, extras.keyStrokes);
    parts.hud->judgements.show(parts.scene, performance, time, occupied);
    parts.hud->scores.show(parts.scene, performance, time, extras.pace);
    parts.hud->captions.show(parts.scene, extras, performance.chart(), time);
    parts.scene.paint(parts.backdrop, buffer, parts.area);
}

}  // namespace koolkey
