#include "app/screens/editor/edit_mouse.h"

namespace koolkey {
namespace {

constexpr double kLeastDragUnits = 5;

bool isLaneIndex(int lane) {
    return lane >= 0 && lane < kLaneCount;
}

}  // namespace

std::optional<EditNote> EditMouse::noteAt(PointF at) const {
    return session_.noteAt(field_.laneAt(at.x), field_.timeAt(at.y),
                           (EditField::kNoteHeight / 2 + 1) / field_.unitsPerMs);
}

void EditMouse::press(PointF at) {
    drag_ = Drag{at, field_.timeAt(at.y), noteAt(at)};
    const std::optional<EditNote>& note = drag_->note;
    if (!note) return;
    const double toEnd = std::abs(field_.yOf(note->end) - at.y);
    drag_->byEnd = toEnd < EditField::kNoteHeight / 2 && toEnd < std::abs(field_.yOf(note->start) - at.y);
    if (!std::ranges::binary_search(session_.selected(), *note)) session_.selectNotes({*note});
}

bool EditMouse::selects(PointF at) const {
    const int lane = field_.laneAt(drag_->from.x);
    const bool left =
        field_.laneAt(at.x) != lane && std::abs(at.x - drag_->from.x) > EditField::kLaneWidth / 3;
    return !drag_->note && (!isLaneIndex(lane) || left);
}

EditNote EditMouse::placed(PointF at) const {
    const bool dragged = std::abs(at.y - field_.yOf(drag_->time)) >= kLeastDragUnits;
    const Millis to = roundToInt(snappedAt(at));
    if (const std::optional<EditNote>& hold = drag_->note)
        return dragged ? EditNote{hold->start, hold->lane, to > hold->start + kOnGridMs ? to : hold->start,
                                  hold->source}
                       : *hold;
    const Millis from = roundToInt(session_.grid().nearest(drag_->time, session_.snap()));
    const int lane = field_.laneAt(drag_->from.x);
    return dragged ? EditNote{std::min(from, to), lane, std::max(from, to)} : EditNote{from, lane};
}

// The note in hand lands on a line, and the others keep their distances from it.
std::pair<double, int> EditMouse::movedBy(PointF at) const {
    const BeatGrid& grid = session_.grid();
    const double start = grid.exact(drag_->note->start);
    const double byMs = field_.timeAt(at.y) - drag_->time;
    const bool dragged = std::abs(byMs) * field_.unitsPerMs >= kLeastDragUnits;
    const auto [leftmost, rightmost] = std::ranges::minmax(session_.selected(), {}, &EditNote::lane);
    return {
        dragged ? grid.beatAt(grid.nearest(start + byMs, session_.snap())) - grid.beatAt(start) : 0,
        std::clamp(field_.laneAt(at.x) - drag_->note->lane, -leftmost.lane, kLaneCount - 1 - rightmost.lane)};
}

void EditMouse::release(PointF at) {
    if (selects(at)) {
        const auto [from, to] = std::minmax({drag_->time, field_.timeAt(at.y)});
        const auto [left, right] = std::minmax({field_.laneAt(drag_->from.x), field_.laneAt(at.x)});
        // A drag along a margin takes all the lanes.
        const bool besideLanes = right < 0 || left >= kLaneCount;
        session_.select({roundToInt(from), roundToInt(to)}, besideLanes ? 0 : left,
                        besideLanes ? kLaneCount : right);
        if ((to - from) * field_.unitsPerMs < kLeastDragUnits && session_.selected().empty())
            session_.selectNotes({});
    } else if (!drag_->note) {
        session_.replace({}, {placed(at)});
    } else if (std::ranges::binary_search(session_.selected(), *drag_->note)) {
        const auto [beats, lanes] = movedBy(at);
        drag_->byEnd
            ? static_cast<void>(session_.replaceAndSelect({*drag_->note}, {placed(at)}, std::nullopt))
            : session_.move(beats, lanes);
    }
    drag_.reset();
}

void EditMouse::remove(PointF at) {
    const std::optional<EditNote> note = noteAt(at);
    if (note && !std::ranges::binary_search(session_.selected(), *note)) session_.selectNotes({*note});
    note ? session_.removeSelected() : session_.selectNotes({});
}

std::optional<EditNote> EditMouse::hovered(PointF at) const {
    const int lane = field_.laneAt(at.x);
    if (drag_ || !isLaneIndex(lane) || at.y < field_.box.y || at.y > field_.box.bottom() || noteAt(at))
        return std::nullopt;
    return EditNote{roundToInt(snappedAt(at)), lane};
}

void EditMouse::preview(PointF at, EditScene& scene) const {
    scene.hovered = hovered(at);
    if (!drag_) return;
    if (selects(at)) {
        const auto [left, right] = std::minmax({drag_->from.x, at.x});
        const auto [top, bottom] = std::minmax(
            {std::clamp(field_.yOf(drag_->time), field_.box.y - 9, field_.box.bottom() + 9), at.y});
        scene.band = Box{left, top, std::max(right - left, 4.0), std::max(bottom - top, 4.0)};
    } else if (!drag_->note || drag_->byEnd) {
        scene.pending.push_back(placed(at));
    } else if (!session_.selected().empty()) {
        if (const auto [beats, lanes] = movedBy(at); beats != 0 || lanes != 0)
            scene.pending = session_.moved(beats, lanes);
    }
}

}  // namespace koolkey
