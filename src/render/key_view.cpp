#include "render/key_view.h"

#include "render/effects.h"

namespace koolkey {
namespace {

constexpr double kLightFadeMs = 110;
constexpr double kFlashMs = 170;
// A flash has the size of its file in a lane this wide.
constexpr double kFlashLaneUnits = 30;
constexpr double kWidestBurstUnits = 62;
constexpr double kPadUnits = 44;
constexpr double kPadTravelUnits = 5;

const Judgement* lastHitIn(const Performance& performance, int lane) {
    for (const Judgement& hit : newestOf(performance.judgements())) {
        if (hit.lane == lane && hit.verdict != Verdict::Miss) return &hit;
    }
    return nullptr;
}

double lightStrength(const Performance& performance, int lane, double time) {
    if (performance.keyDown(lane)) return 1;
    for (const LaneEdge& edge : newestOf(performance.edges())) {
        if (edge.lane == lane) return fadeOut(time - edge.time, kLightFadeMs);
    }
    return 0;
}

// Soon after another hit, the bursts of a chord share their light, so that fast chords do not flash over a
// large area.
double burstStrength(const Performance& performance, const Judgement& hit) {
    constexpr Millis kTogetherMs = 60;
    constexpr std::array kStrengths{1.0, 1.0, 0.68, 0.45, 0.33};
    int together = 0;
    bool soon = false;
    for (const Judgement& other : newestOf(performance.judgements())) {
        if (other.verdict == Verdict::Miss) continue;
        const Millis gap = hit.settledAt - other.settledAt;
        together += std::abs(gap) <= kTogetherMs ? 1 : 0;
        soon = soon || (gap > kTogetherMs / 2 && gap < kLeastFlashGapMs + kTogetherMs);
    }
    return soon ? kStrengths[std::min(together, kLaneCount)] : 1;
}

}  // namespace

KeyView::KeyView(const StageLayout& layout, const Skin& skin, const PlayfieldStyle& style,
                 const NoteView& notes, SpriteMaker& maker)
    : layout_(layout), lightY_(layout.pixels(skin.ini.lightPosition) + layout.hitShift) {
    for (int lane = 0; lane < kLaneCount; ++lane) lanes_[lane] = makeLane(skin, lane, notes, maker);
    if (!style.flashes) return;
    // They do not grow with wider lanes, where they would flash over too much of the screen.
    const int width = std::min(layout.lanes.front().width, layout.pixels(kWidestBurstUnits));
    const bool flat = lanes_.front().keyPlace != Skin::KeyPlace::WhereNotesLand;
    for (int verdict = 0; skin.builtInBursts && verdict < kVerdictCount; ++verdict)
        bursts_[verdict] = makeHitBurst(static_cast<Verdict>(verdict), width, flat, style.motion);
    if (skin.builtInSparks) sparks_ = makeHoldSparks(width, style.motion);
}

KeyView::Lane KeyView::makeLane(const Skin& skin, int lane, const NoteView& notes, SpriteMaker& maker) const {
    const Rect note = notes.notePlace(lane);
    const Skin::Lane& pictures = skin.lanes[lane];
    const SkinIni::Lane& ini = skin.ini.lanes[lane];
    const int width = layout_.lanes[lane].width;
    const auto makeKey = [&](const Picture& key, bool down) {
        // Larger than usual, the game's own keys light up less, so as not to flash over a large area.
        const double usual = std::min(kWidestBurstUnits * layout_.unit / std::max(width, note.width), 1.0);
        const SpriteMaker::Finish finish = [&](Image image) {
            if (!down || !key.builtIn()) return image;
            return tinted(std::move(image), kBlack.mixed(kWhite, std::max(usual, 0.55)));
        };
        if (pictures.keyPlace == Skin::KeyPlace::WhereNotesLand)
            return maker.sprite(key, note.size(), finish);
        const int padHeight = std::min(width, layout_.pixels(kPadUnits));
        return maker.sprite(key, {width, key.builtIn() ? padHeight : layout_.pixels(key.unitsTall())},
                            finish);
    };
    const auto makeFlash = [&](const Picture& flash, double units) {
        const double zoom = (units > 0 ? units : ini.width) / kFlashLaneUnits;
        const double frameMs = std::max(kSkinFrameMs, kFlashMs / static_cast<double>(flash.framesDrawn));
        return maker.animation(flash, sizeAt(flash, layout_.laneUnit * zoom), frameMs, asAddedLight);
    };

    Lane made{makeKey(pictures.key, false), makeKey(pictures.keyDown, true), pictures.keyPlace, ini.flips};
    made.light = maker.animation(pictures.light, {width, layout_.pixels(pictures.light.unitsTall())},
                                 kSkinFrameMs, [&](Image image) {
                                     image = tinted(std::move(image), ini.lightColor);
                                     return pictures.light.builtIn() ? asAddedLight(std::move(image)) : image;
                                 });
    made.flash = makeFlash(pictures.flash, ini.flashWidth);
    made.holdLight = makeFlash(pictures.holdLight, ini.holdLightWidth);
    const bool onNote = pictures.keyPlace == Skin::KeyPlace::WhereNotesLand;
    made.note = note;
    made.lift = -notes.noteInk(lane).centerY();
    made.flashY = layout_.hitY + (onNote ? note.bottom() - note.height / 2 : 0);
    // On the game's own key it is on the top, which stays up when the stage turns over.
    const bool onPad = pictures.keyPlace == Skin::KeyPlace::BelowLine;
    const int below =
        onPad ? layout_.pixels(layout_.upscroll ? 5.5 : -1.5) + made.key.height() / 2 : layout_.pixels(28);
    made.labelY = onNote ? made.flashY : std::min(layout_.hitY + below, layout_.pixels(kScreenUnits - 20));
    return made;
}

int KeyView::labelY(int lane, bool down) const {
    const bool sinks = down && lanes_[lane].keyPlace == Skin::KeyPlace::BelowLine;
    return layout_.orientedY(lanes_[lane].labelY) + (sinks ? layout_.pixels(kPadTravelUnits) : 0);
}

Rect KeyView::keyPlace(int lane, Size size) const {
    const Rect key = Rect::of(size).moved(layout_.lanes[lane].x, 0);
    switch (lanes_[lane].keyPlace) {
        case Skin::KeyPlace::BelowLine: return key.moved(0, layout_.hitY + layout_.pixels(2));
        case Skin::KeyPlace::ScreenEdge:
            return key.moved(0, layout_.size.height + layout_.hitShift - size.height);
        default: return key.moved(lanes_[lane].note.x, layout_.hitY + lanes_[lane].note.y);
    }
}

void KeyView::showLights(Scene& scene, const Performance& performance, double time) const {
    for (int lane = 0; lane < kLaneCount; ++lane) {
        const Sprite& light = lanes_[lane].light.looped(time);
        const Rect place{layout_.lanes[lane].x, lightY_ - light.height(), light.width(), light.height()};
        const Color tint = kWhite.faded(lightStrength(performance, lane, time));
        scene.add({&light, layout_.oriented(place), tint, layout_.upscroll}, layout_.uncovered());
        scene.endGroup();
    }
}

void KeyView::showKeys(Scene& scene, const Performance& performance) const {
    for (int lane = 0; lane < kLaneCount; ++lane) {
        const bool down = performance.keyDown(lane);
        const Sprite& key = down ? lanes_[lane].keyDown : lanes_[lane].key;
        const bool flips = down ? lanes_[lane].flips.keyDown : lanes_[lane].flips.key;
        scene.add({&key, layout_.oriented(keyPlace(lane, key.size())), kWhite, layout_.upscroll && flips});
        scene.endGroup();
    }
}

void KeyView::showBursts(Scene& scene, const Performance& performance, double time) const {
    for (int lane = 0; lane < kLaneCount; ++lane) {
        if (const Judgement* hit = lastHitIn(performance, lane); hit && time - hit->settledAt < kHitBurstMs) {
            // A dimmed one also skips its widest blaze.
            const double strength = burstStrength(performance, *hit);
            const double age = time - hit->settledAt + (1 - strength) * 0.6 * kHitBurstMs;
            const Sprite& burst = bursts_[static_cast<std::size_t>(hit->verdict)].once(age);
            const Rect place =
                Rect{layout_.lanes[lane].centerX(), lanes_[lane].flashY, 0, 0}.centered(burst.size());
            scene.add({&burst, layout_.oriented(place), kWhite.faded(strength), layout_.upscroll},
                      layout_.uncovered());
        }
        scene.endGroup();
    }
}

void KeyView::showFlashes(Scene& scene, const Performance& performance, double time) const {
    for (int lane = 0; lane < kLaneCount; ++lane) {
        const Lane& sprites = lanes_[lane];
        const auto show = [&](const Sprite& light, double strength) {
            const Rect place =
                Rect{layout_.lanes[lane].centerX(), sprites.flashY, 0, 0}.centered(light.size());
            scene.add({&light, layout_.oriented(place), kWhite.faded(strength), layout_.upscroll});
        };
        if (performance.holding(lane)) {
            show(sprites.holdLight.looped(time), 1);
            const Sprite& sparks = sparks_.looped(time);
            const Rect place =
                Rect::of(sparks.size())
                    .moved(layout_.lanes[lane].centerX() - sparks.width() / 2,
                           layout_.hitY - sprites.lift - sprites.note.height / 4 - sparks.height());
            scene.add({&sparks, layout_.oriented(place), kWhite, layout_.upscroll}, layout_.uncovered());
        }
        if (const Judgement* hit = lastHitIn(performance, lane))
            show(sprites.flash.once(time - hit->settledAt), fadeOut(time - hit->settledAt, kFlashMs));
        scene.endGroup();
    }
}

void KeyView::showStrokes(Scene& scene, const ScrollWindow& window, int lane,
                          std::span<const KeyStroke> strokes) const {
    // It bounds a frame's work, however many strokes share a spot.
    constexpr int kMostShown = 48;
    const Rect& column = layout_.lanes[lane];
    const int lift = lanes_[lane].lift;
    const int thickness = layout_.thickness(2);
    const int rim = layout_.thickness(0.7);
    // The rim keeps a mark visible on a note of its own colour.
    const auto mark = [&](int width, int top, int bottom, std::optional<Verdict> verdict) {
        const Rect place = layout_.oriented({column.centerX() - width / 2, top, width, bottom - top});
        scene.add({nullptr, place.inset(-rim), theme::kBackground}, layout_.uncovered());
        scene.add({nullptr, place, verdict ? colorOf(*verdict) : kWhite}, layout_.uncovered());
    };
    const auto topOf = [&](double position) { return window.yOf(position) - lift - thickness / 2; };
    const double bottom = window.positionAt(layout_.size.height + lift + thickness);
    const double top = window.positionAt(layout_.coverY + lift - thickness);
    auto stroke = std::ranges::lower_bound(strokes, bottom, {}, &KeyStroke::released);
    for (int shown = 0; shown < kMostShown && stroke != strokes.end() && stroke->pressed <= top;
         ++shown, ++stroke) {
        const int pressY = topOf(stroke->pressed);
        const int releaseY = topOf(stroke->released);
        mark(layout_.thickness(1.4), releaseY, pressY, std::nullopt);
        mark(column.width / 3, releaseY, releaseY + thickness, stroke->release);
        mark(column.width * 4 / 5, pressY, pressY + thickness, stroke->press);
    }
    scene.endGroup();
}

}  // namespace koolkey
