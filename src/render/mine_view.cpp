#include "render/mine_view.h"

#include "base/message.h"
#include "render/effects.h"

namespace koolkey {
namespace {

constexpr double kLargestMineUnits = 64;
// These bound a frame's work, however many mines share a spot.
constexpr int kMostMinesInLane = 120;
constexpr int kMostMinesOverlapping = 6;

// These are the burst's width in each frame, in mines.
constexpr std::array kBurstSizes{1.15, 1.45, 1.65, 1.75};
constexpr double kBurstFrameMs = 25;
constexpr double kBurstStaysMs = 110;
constexpr double kMineWordStaysMs = 300;
constexpr double kBlastFadeMs = 150;

// A mine is nearly as large as a round note. Among flat notes it is smaller, so as not to reach the next.
int mineSizeOf(const StageLayout& layout, int lane, const Rect& noteInk) {
    const double width = std::min(1.0 * layout.lanes[lane].width, kLargestMineUnits * layout.laneUnit);
    return roundToInt(std::clamp(1.0 * noteInk.height, 0.72 * width, 0.92 * width));
}

Animation makeBurst(const Picture& picture, int mineSize, SpriteMaker& maker) {
    std::vector<Sprite> frames;
    frames.reserve(kBurstSizes.size());
    for (const double mines : kBurstSizes) {
        const int size = roundToInt(mines * mineSize);
        frames.push_back(maker.sprite(picture, {size, size}));
    }
    return {std::move(frames), kBurstFrameMs};
}

}  // namespace

MineView::MineView(const StageLayout& layout, const Skin& skin, const PlayfieldStyle& style,
                   const NoteView& notes, SpriteMaker& maker, WordArt& words)
    : layout_(layout) {
    for (int lane = 0; lane < kLaneCount; ++lane) {
        const Rect ink = notes.noteInk(lane);
        const int size = mineSizeOf(layout, lane, ink);
        lanes_[lane] = {
            maker.sprite(skin.mine, {size, size}),
            Sprite(words.draw(tr("field.mine"), 0.28 * size, theme::kText, roundToInt(1.2 * size))),
            style.flashes ? makeBurst(skin.mineBurst, size, maker) : Animation{}, -ink.centerY()};
    }
}

void MineView::showMines(Scene& scene, const Performance& performance, const ScrollWindow& window) const {
    for (int lane = 0; lane < kLaneCount; ++lane) showLane(scene, performance, window, lane);
}

// It goes from the top down, so that the mine that is due first lies on top.
void MineView::showLane(Scene& scene, const Performance& performance, const ScrollWindow& window,
                        int lane) const {
    const std::vector<Mine>& mines = performance.chart().mines[lane];
    const Sprite& sprite = lanes_[lane].mine;
    const int rise = lanes_[lane].lift + sprite.height() / 2;
    const int x = layout_.lanes[lane].centerX() - sprite.width() / 2;
    const double cell = std::max(1.0 * (layout_.size.height + sprite.height()) / kMostMinesInLane,
                                 1.0 * sprite.height() / kMostMinesOverlapping);
    const double bottom = window.positionAt(layout_.size.height + rise);
    const double top = window.positionAt(layout_.coverY + rise - sprite.height());
    const auto first = std::ranges::lower_bound(mines, bottom, {}, &Mine::position);
    const auto coming = std::ranges::lower_bound(mines, performance.now(), {}, &Mine::time);
    auto end = std::ranges::upper_bound(first, mines.end(), top, {}, &Mine::position);
    while (end != first) {
        const double cellEnd = window.cellEnd((end - 1)->position, cell);
        const auto begin = std::partition_point(
            first, end - 1, [&](const Mine& mine) { return window.cellEnd(mine.position, cell) < cellEnd; });
        // Of a cell's mines, the next to come stands for all.
        const Mine& mine = *std::clamp(coming, begin, end - 1);
        const auto blasts = std::ranges::equal_range(performance.mineHits(), mine.time, {}, &MineHit::time);
        if (std::ranges::count(blasts, lane, &MineHit::lane) == 0) {
            const Rect place = Rect::of(sprite.size()).moved(x, window.yOf(mine.position) - rise);
            scene.add({&sprite, layout_.oriented(place)}, layout_.uncovered());
        }
        end = begin;
    }
    scene.endGroup();
}

void MineView::showBlasts(Scene& scene, const Performance& performance, double time) const {
    for (int lane = 0; lane < kLaneCount; ++lane) {
        const auto hits = newestOf(performance.mineHits());
        if (const auto blast = std::ranges::find(hits, lane, &MineHit::lane); blast != hits.end()) {
            const Lane& sprites = lanes_[lane];
            const double age = time - blast->time;
            const int x = layout_.lanes[lane].centerX();
            const int y = layout_.orientedY(
                std::min(layout_.hitY - sprites.lift, layout_.size.height - sprites.word.height()));
            scene.addCentered(sprites.burst.once(age), x, y,
                              kWhite.faded(fadeOut(age - kBurstStaysMs, kBlastFadeMs)));
            scene.addCentered(sprites.word, x, y,
                              kWhite.faded(fadeOut(age - kMineWordStaysMs, kBlastFadeMs)));
        }
        scene.endGroup();
    }
}

}  // namespace koolkey
