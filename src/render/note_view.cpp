#include "render/note_view.h"

#include <ranges>

#include "render/beat_colors.h"

namespace koolkey {
namespace {

constexpr double kBodyFrameMs = 30;
// A note at least this tall for its width is round, and is resized both ways. A flat one keeps its width.
constexpr double kRoundNoteAspect = 0.6;
constexpr Color kLostNoteTint = Color::rgb(0x5C5C66);

// These bound a frame's work, however many notes share a spot.
constexpr int kMostNotesOverlapping = 16;
constexpr double kClosestBarLineUnits = 4;

bool hasRowsAlike(const Picture& picture) {
    return std::ranges::all_of(*picture.frames, [](const Image& frame) {
        return std::equal(frame.row(1), frame.row(frame.height()), frame.row(0));
    });
}

// Returns the upper part of each frame: `share` of its height, or all of it.
Picture topOf(Picture picture, double share) {
    std::vector<Image> frames;
    for (const Image& frame : *picture.frames) {
        const int height = std::clamp(roundToInt(frame.height() * share), 1, frame.height());
        frames.emplace_back(Size{frame.width(), height},
                            std::vector<std::uint32_t>(frame.row(0), frame.row(height)));
    }
    picture.frames = std::make_shared<const std::vector<Image>>(std::move(frames));
    return picture;
}

// Returns the row at which the two halves of a hold's end meet.
int middleOf(const Stamp& end) {
    return end.flipped ? end.place.bottom() - end.place.height / 2 : end.place.centerY();
}

// An osu! skin's hold looks the same while it is held.
SpriteMaker::Finish heldFinishOf(const Picture& picture) {
    return picture.builtIn() ? brightened : SpriteMaker::Finish{};
}

// Returns the first index from `begin` up to `end` for which `before` is false.
template <class Predicate>
std::size_t firstIndexPast(std::size_t begin, std::size_t end, Predicate before) {
    const auto indices = std::views::iota(begin, end);
    return begin + static_cast<std::size_t>(std::ranges::partition_point(indices, before) - indices.begin());
}

}  // namespace

NoteView::NoteView(const StageLayout& layout, const Skin& skin, const PlayfieldStyle& style,
                   SpriteMaker& maker)
    : layout_(layout),
      tailShorteningMs_(style.tailShorteningMs),
      barLineHeight_(layout.thickness(skin.ini.barLineHeight)),
      barLineColor_(skin.ini.barLineColor) {
    for (int lane = 0; lane < kLaneCount; ++lane)
        lanes_[lane] = makeLane(skin, lane, style.colourByBeat, maker);
    // Round notes are timed by their middles.
    if (skin.lanes.front().keyPlace == Skin::KeyPlace::WhereNotesLand)
        barLineLift_ = lanes_[0].lift + (noteHeight(0) - barLineHeight_) / 2;
}

NoteView::Lane NoteView::makeLane(const Skin& skin, int lane, bool colorsByBeat, SpriteMaker& maker) const {
    const Skin::Lane& pictures = skin.lanes[lane];
    const bool round = pictures.note.aspect() >= kRoundNoteAspect;
    const int width = std::max(1, roundToInt(layout_.lanes[lane].width * (round ? layout_.noteScale : 1)));
    const double widthForHeight = skin.ini.widthForNoteHeight > 0
                                      ? skin.ini.widthForNoteHeight * layout_.laneUnit
                                      : std::ranges::min(layout_.lanes, {}, &Rect::width).width;
    const auto make = [&](const Picture& picture, const SpriteMaker::Finish& finish = {}) {
        return maker.animation(picture,
                               {width, roundToInt(widthForHeight * layout_.noteScale * picture.aspect())},
                               kSkinFrameMs, finish);
    };
    const auto makeIn = [&](Picture picture, Color color) {
        if (!picture.builtIn())
            return make(picture, [color](Image image) { return dyed(std::move(image), color); });
        picture.hue = color;
        return make(picture);
    };

    Picture head = pictures.head;
    Picture tail = pictures.tail;
    head.halved = tail.halved = true;
    const bool stretches = skin.ini.lanes[lane].stretchesBody;
    Lane made{.flips = skin.ini.lanes[lane].flips};
    if (round) made.lift = roundToInt(widthForHeight * pictures.note.aspect() * (1 - layout_.noteScale) / 2);
    if (colorsByBeat) {
        for (const Color color : kBeatColors) {
            made.colorings.push_back({makeIn(pictures.note, color), makeIn(head, color)});
        }
    } else {
        made.colorings.push_back({make(pictures.note), make(head)});
    }
    made.tail = make(tail);
    made.heldTail = make(tail, heldFinishOf(tail));
    const Size bodySize{width, hasRowsAlike(pictures.body) ? 1 : roundToInt(width * pictures.body.aspect())};
    // A body too tall to keep whole has its shape at the top, and is plain below that.
    const int tallestBody = 2 * layout_.size.height;
    const bool cut = pictures.body.cropped || (bodySize.height > tallestBody && !stretches);
    made.bodyFit = cut ? RowFit::RepeatLast : (stretches ? RowFit::Stretch : RowFit::Repeat);
    const Picture body = cut ? topOf(pictures.body, 1.0 * tallestBody / bodySize.height) : pictures.body;
    made.body = maker.sprite(body, bodySize);
    made.heldBody = maker.animation(body, bodySize, kBodyFrameMs, heldFinishOf(body));
    const Coloring& any = made.colorings.front();
    made.tallest =
        std::max({any.note.first().height(), any.head.first().height(), made.tail.first().height()});
    return made;
}

Rect NoteView::notePlace(int lane) const {
    const Size size = lanes_[lane].colorings.front().note.first().size();
    return Rect::of(size).moved((layout_.lanes[lane].width - size.width) / 2,
                                -lanes_[lane].lift - size.height);
}

Rect NoteView::noteInk(int lane) const {
    const Sprite& note = lanes_[lane].colorings.front().note.first();
    const Rect place = notePlace(lane);
    const Rect ink = Stamp{&note, place, kWhite, keptUpright(lanes_[lane].flips.note)}.bounds();
    return ink.empty() ? place : ink;
}

void NoteView::showBarLines(Scene& scene, const Chart& chart, const ScrollWindow& window) const {
    const double top = window.positionAt(layout_.coverY + barLineLift_);
    const double cell = std::max(kClosestBarLineUnits * layout_.unit, 1.0 * barLineHeight_);
    const auto end = chart.barLines.end();
    auto line =
        std::ranges::lower_bound(chart.barLines, window.positionAt(layout_.hitY), {}, &BarLine::position);
    for (; line != end && line->position <= top;
         line = std::ranges::lower_bound(line + 1, end, window.cellEnd(line->position, cell), {},
                                         &BarLine::position)) {
        const Rect place{layout_.stage.x, window.yOf(line->position) - barLineLift_ - barLineHeight_,
                         layout_.stage.width, barLineHeight_};
        scene.add({nullptr, layout_.oriented(place), barLineColor_}, layout_.uncovered());
    }
    scene.endGroup();
}

PerLane<NoteView::Shown> NoteView::notesShown(const Moment& moment) const {
    return {shownInLane(moment, 0), shownInLane(moment, 1), shownInLane(moment, 2), shownInLane(moment, 3)};
}

NoteView::Shown NoteView::shownInLane(const Moment& moment, int lane) const {
    const std::vector<NoteImage>& images = moment.performance.chart().images[lane];
    const auto stateOf = [&](std::size_t index) { return moment.performance.noteState(lane, index); };
    const int lowestY = layout_.size.height + lanes_[lane].tallest + lanes_[lane].lift;
    const double bottom = moment.window.positionAt(lowestY);
    const double top = moment.window.positionAt(layout_.coverY + lanes_[lane].lift);
    // Of the notes in a cell, little more than the first could be seen anyway. The cells at both ends of
    // the screen are cut, and a hold may leave it.
    const double cell =
        std::max(1.0 * lowestY / (Shown::kMostOpen - 3), 1.0 * noteHeight(lane) / kMostNotesOverlapping);

    const std::size_t firstOpen =
        firstIndexPast(0, images.size(), [&](std::size_t i) { return stateOf(i) != NoteState::Open; });
    std::size_t index = firstIndexPast(firstOpen - std::min(firstOpen, Shown::kMostSettled), images.size(),
                                       [&](std::size_t i) { return images[i].tail < bottom; });
    Shown found{};
    auto& [shown, count] = found;
    std::size_t lost = 0;
    while (index < images.size() && images[index].head <= top && count < shown.size()) {
        const NoteState state = stateOf(index);
        if (state != NoteState::Hit) shown[count++] = index;
        if (state == NoteState::Missed || state == NoteState::Dropped) lost = count;
        const double cellEnd = moment.window.cellEnd(images[index].tail, cell);
        // A settled note hides neither an open one nor the last settled one, which may be held.
        const std::size_t end = index < firstOpen ? firstOpen - 1 : images.size();
        ++index;
        if (state != NoteState::Hit && index < end && images[index].tail < cellEnd)
            index = firstIndexPast(index, end, [&](std::size_t i) { return images[i].tail < cellEnd; });
    }
    // The note that is due first lies on top, but no hold hides the note after it.
    std::rotate(shown.begin(), shown.begin() + static_cast<std::ptrdiff_t>(lost),
                shown.begin() + static_cast<std::ptrdiff_t>(count));
    return found;
}

void NoteView::showHolds(Scene& scene, const Moment& moment, const PerLane<Shown>& shown) const {
    for (int lane = 0; lane < kLaneCount; ++lane) {
        for (std::size_t i = shown[lane].count; i-- > 0;) {
            const std::size_t index = shown[lane].indices[i];
            if (moment.performance.chart().timing[lane][index].hold) showHold(scene, moment, lane, index);
        }
        scene.endGroup();
    }
}

void NoteView::showHeads(Scene& scene, const Moment& moment, const PerLane<Shown>& shown) const {
    for (int lane = 0; lane < kLaneCount; ++lane) {
        for (std::size_t i = shown[lane].count; i-- > 0;)
            show(scene, headOf(moment, lane, shown[lane].indices[i]), layout_.uncovered());
        scene.endGroup();
    }
}

void NoteView::show(Scene& scene, Stamp falling, const Rect& clip) const {
    falling.place = layout_.oriented(falling.place);
    falling.flipped = falling.flipped != layout_.upscroll;
    scene.add(falling, clip);
}

Stamp NoteView::headOf(const Moment& moment, int lane, std::size_t index) const {
    const Chart& chart = moment.performance.chart();
    const NoteImage& image = chart.images[lane][index];
    const bool hold = chart.timing[lane][index].hold;
    const NoteState state = moment.performance.noteState(lane, index);
    const std::vector<Coloring>& colorings = lanes_[lane].colorings;
    const Coloring& coloring = colorings[colorings.size() > 1 ? beatColorOf(image.division) : 0];
    const Sprite& sprite = (hold ? coloring.head : coloring.note).looped(moment.time);
    const Color tint = state == NoteState::Missed || state == NoteState::Dropped ? kLostNoteTint : kWhite;

    int y = moment.window.yOf(image.head);
    if (state == NoteState::Held) y = std::min(y, layout_.hitY);
    const Rect& column = layout_.lanes[lane];
    return {&sprite,
            {column.x + (column.width - sprite.width()) / 2, y - lanes_[lane].lift - sprite.height(),
             sprite.width(), sprite.height()},
            tint,
            keptUpright(hold ? lanes_[lane].flips.head : lanes_[lane].flips.note)};
}

// The body runs from the middle of the tail to the middle of the head, and the tail slips in under the head.
void NoteView::showHold(Scene& scene, const Moment& moment, int lane, std::size_t index) const {
    const Stamp headStamp = headOf(moment, lane, index);
    const Rect& head = headStamp.place;
    const Color tint = headStamp.tint;
    const Chart& chart = moment.performance.chart();
    const Note& note = chart.timing[lane][index];
    const Lane& sprites = lanes_[lane];
    const bool held = moment.performance.noteState(lane, index) == NoteState::Held;
    const Sprite& body = held ? sprites.heldBody.looped(moment.time) : sprites.body;
    const Sprite& tail = (held ? sprites.heldTail : sprites.tail).looped(moment.time);

    const double end = tailShorteningMs_ == 0
                           ? chart.images[lane][index].tail
                           : chart.scroll.positionAt(std::max(note.start, note.end - tailShorteningMs_));
    const Rect tailPlace{head.x, moment.window.yOf(end) - sprites.lift - tail.height(), tail.width(),
                         tail.height()};
    const Stamp tailStamp{&tail, tailPlace, tint, !keptUpright(sprites.flips.tail)};
    const Rect bodyPlace = Rect::between(head.x, middleOf(tailStamp), head.right(), middleOf(headStamp));
    const Rect clip = layout_.oriented(
        Rect::between(head.x, layout_.coverY, head.right(), std::min(bodyPlace.bottom(), layout_.deckY)));
    show(scene, {&body, bodyPlace, tint, keptUpright(sprites.flips.body), sprites.bodyFit}, clip);
    show(scene, tailStamp, clip);
}

}  // namespace koolkey
