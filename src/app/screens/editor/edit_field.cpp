#include "app/screens/editor/edit_field.h"

#include <numeric>

#include "app/screens/editor/edit_desk.h"
#include "app/widgets/pattern_art.h"
#include "render/beat_colors.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

class FieldPainter {
public:
    FieldPainter(Ui& ui, const EditField& field, const EditScene& scene)
        : ui_(ui), field_(field), scene_(scene), grid_(scene.session.grid()) {}

    void drawWaveform() const {
        const Rect area = ui_.pixels(lanes_);
        const double msPerRow = (latest_ - earliest_) / area.height;
        const auto steps = std::ssize(scene_.waveform.body);
        const auto stepAt = [&](int row) {
            const double step = (latest_ + scene_.lagMs - row * msPerRow) / Waveform::kStepMs;
            return static_cast<std::ptrdiff_t>(std::floor(step));
        };
        for (int row = 0; row < area.height; ++row) {
            const std::ptrdiff_t first = std::max<std::ptrdiff_t>(stepAt(row + 1), 0);
            const std::ptrdiff_t end = std::min(stepAt(row) + 1, steps);
            const auto draw = [&](const std::vector<std::uint8_t>& levels, Color color) {
                const int half =
                    *std::max_element(levels.begin() + first, levels.begin() + end) * area.width / 540;
                ui_.canvas().fill({area.x + area.width / 2 - half, area.y + row, 2 * half, 1}, color);
            };
            if (first >= end) continue;
            draw(scene_.waveform.body, Color::rgb(0x1B1A33));
            draw(scene_.waveform.treble, Color::rgb(0x2E3560));
        }
    }

    void drawLines() const {
        constexpr double kClosestLines = 5;
        for (int lane = 0; lane <= kLaneCount; ++lane)
            ui_.fill({lanes_.x + lane * EditField::kLaneWidth - 0.5, lanes_.y, 1, lanes_.height},
                     kText.faded(0.09));
        const int snap = scene_.session.snap();
        const double leastGap = kClosestLines / field_.unitsPerMs;
        for (double ms = grid_.step(earliest_, -1, snap); ms < latest_;) {
            const double beatMs = grid_.tempos()[grid_.sectionAt(ms)].beatMs;
            const double y = field_.yOf(ms);
            if (std::abs(grid_.nearest(ms, kBarSnap) - ms) < 0.5 && beatMs > leastGap) {
                ui_.fill({lanes_.x - 8, y - 1, lanes_.width + 8, 2}, kText.faded(0.75));
                if (grid_.barAt(ms) > 0)
                    ui_.text(std::to_string(grid_.barAt(ms)),
                             {field_.box.x, y - 12, EditField::kMarginWidth - 14, 24},
                             Style{16, kMuted, Weight::Display}.atRight());
            } else {
                const int division = grid_.snapOf(ms);
                ui_.fill({lanes_.x, y - 0.5, lanes_.width, 1},
                         snapColor(division).faded(division == 1 ? 0.6 : 0.3));
            }
            ms = beatMs / snap >= leastGap ? grid_.step(ms, 1, snap) : grid_.step(ms + leastGap, 1, 1);
        }
        double lastLabel = -HUGE_VAL;
        for (const TempoPoint& tempo : std::span(grid_.tempos()).subspan(grid_.sectionAt(earliest_))) {
            if (tempo.time > latest_) break;
            if (tempo.time < earliest_ || (tempo.time - lastLabel) * field_.unitsPerMs < 22) continue;
            lastLabel = tempo.time;
            tag(ui_, {field_.box.x + 4, field_.yOf(tempo.time) - 33, EditField::kMarginWidth - 6, 20},
                editNumberText(60'000 / tempo.beatMs), kWarm);
        }
    }

    void drawSpan() const {
        const std::optional<TimeSpan>& span = scene_.session.span();
        if (!span || span->to < earliest_ || span->from > latest_) return;
        const double top = std::max(field_.yOf(span->to), lanes_.y);
        const double height = std::min(field_.yOf(span->from), lanes_.bottom()) - top;
        ui_.fill({lanes_.x, top, lanes_.width, height}, kAccent.faded(0.12));
        for (const double x : {lanes_.x - 3, lanes_.right()}) ui_.fill({x, top, 3, height}, kAccent);
    }

    void drawNote(const EditNote& note, double opacity, bool selected = false) const {
        if (note.end < earliest_ - 100 || note.start > latest_ + 100) return;
        const Color color = snapColor(grid_.snapOf(note.start));
        const Box head{lanes_.x + note.lane * EditField::kLaneWidth + 4,
                       field_.yOf(note.start) - EditField::kNoteHeight / 2, EditField::kLaneWidth - 8,
                       EditField::kNoteHeight};
        if (note.end > note.start) {
            const double top = std::max(field_.yOf(note.end), lanes_.y - 10);
            const Box body{head.x + 12, top, head.width - 24,
                           std::min(head.centerY(), lanes_.bottom()) - top};
            ui_.fill(body, color.mixed(selected ? kText : kBackground, 0.45).faded(0.85 * opacity));
            ui_.fill({body.x - 3, top - 2, body.width + 6, 4}, color.faded(opacity));
        }
        if (head.y > lanes_.bottom() + 4) return;
        ui_.panel(head.inset(selected ? -3 : -1), selected ? kText : kBackground.faded(opacity), 5);
        ui_.panel(head, color.faded(opacity), 3);
        ui_.fill({head.x + 3, head.y + 2, head.width - 6, 3}, kWhite.faded(0.4 * opacity));
    }

    void drawNotes() const {
        for (const EditNote& note : scene_.session.notes()) {
            if (note.start > latest_ + 100) break;
            if (note.end >= earliest_ - 100)
                drawNote(note, 1, std::ranges::binary_search(scene_.session.selected(), note));
        }
        if (scene_.hovered) drawNote(*scene_.hovered, 0.3);
        for (const EditNote& note : scene_.pending) drawNote(note, 0.75);
    }

    // The sounds are in the right margin, and the problems in the left.
    void drawMarks() const {
        for (auto sound = std::ranges::lower_bound(scene_.sounds, earliest_, {}, &HeardSound::ms);
             sound != scene_.sounds.end() && sound->ms < latest_; ++sound) {
            const double strength = std::clamp<double>(sound->strength, 0, 1);
            const double x = lanes_.right() + 7;
            const double y = field_.yOf(sound->ms);
            const double half = 2 + 3 * strength;
            ui_.polygon({{x, y}, {x + 10 + 40 * strength, y - half}, {x + 10 + 40 * strength, y + half}},
                        kPink.faded(0.4 + 0.6 * strength));
        }
        for (const Problem& problem : scene_.review.problems) {
            if (!problem.hasPlace() || problem.span.to < earliest_ || problem.span.from > latest_) continue;
            const double top = std::max(field_.yOf(problem.span.to), lanes_.y) - 5;
            ui_.panel(
                {lanes_.x - 12, top, 6, std::min(field_.yOf(problem.span.from), lanes_.bottom()) + 5 - top},
                kDanger, 3);
        }
    }

    void drawCursor() const {
        const Color color = scene_.recording ? kDanger : kAccent;
        const double y = field_.yOf(scene_.session.cursor());
        ui_.fill({lanes_.x, y - 1.5, lanes_.width, 3}, color);
        ui_.polygon({{lanes_.x, y}, {lanes_.x - 11, y - 8}, {lanes_.x - 11, y + 8}}, color);
    }

    void drawStrip() const {
        const Box strip = field_.strip();
        const Review& review = scene_.review;
        const double length = std::max(review.reach.to - review.reach.from, 1);
        const auto yOf = [&](double ms) {
            return strip.bottom() - strip.height * std::clamp((ms - review.reach.from) / length, 0.0, 1.0);
        };
        ui_.fill(strip, kPanel);
        const double binMs = length / Review::kDensityBins;
        for (std::size_t bin = 0; bin < review.density.size(); ++bin) {
            const double from = review.reach.from + static_cast<double>(bin) * binMs;
            const Stretch* stretch = review.patterns.stretchAt(roundToInt(from + binMs / 2));
            const auto step = static_cast<std::ptrdiff_t>(from / Waveform::kStepMs);
            const auto steps = static_cast<std::ptrdiff_t>(binMs / Waveform::kStepMs) + 1;
            // The music's loudness shows the way where there are no notes yet.
            if (const std::vector<std::uint8_t>& body = scene_.waveform.body;
                step >= 0 && step + steps <= std::ssize(body)) {
                const double loudness = std::accumulate(body.begin() + step, body.begin() + step + steps, 0) /
                                        (160.0 * static_cast<double>(steps));
                ui_.fill({strip.x, yOf(from + binMs), strip.width * std::min(loudness, 1.0),
                          yOf(from) - yOf(from + binMs)},
                         kLine);
            }
            if (stretch && review.density[bin] > 0)
                ui_.fill({strip.x, yOf(from + binMs), strip.width * review.density[bin],
                          yOf(from) - yOf(from + binMs)},
                         patternColor(stretch->pattern).faded(0.8));
        }
        if (const std::optional<TimeSpan>& span = scene_.session.span())
            ui_.fill({strip.x - 5, yOf(span->to), 3, yOf(span->from) - yOf(span->to) + 1}, kAccent);
        for (const Problem& problem : review.problems) {
            if (problem.hasPlace())
                ui_.fill({strip.right() + 1, yOf(problem.span.from) - 1.5, 4, 3}, kDanger);
        }
        ui_.fill({strip.x - 4, yOf(scene_.session.cursor()) - 1.5, strip.width + 8, 3}, kText);
    }

private:
    Ui& ui_;
    const EditField& field_;
    const EditScene& scene_;
    const BeatGrid& grid_;
    const Box lanes_ = field_.lanes();
    const double earliest_ = field_.timeAt(lanes_.bottom());
    const double latest_ = field_.timeAt(lanes_.y);
};

}  // namespace

// They are the colours that notes have in play, when they go by the beat.
Color snapColor(int snap) {
    return kBeatColors[beatColorOf(snap)];
}

void drawEditField(Ui& ui, const EditField& field, const EditScene& scene) {
    const FieldPainter painter(ui, field, scene);
    ui.fill(field.box, kBackground.faded(0.8));
    ui.fill(field.lanes(), kBackground);
    painter.drawStrip();
    painter.drawWaveform();
    painter.drawSpan();
    painter.drawLines();
    painter.drawMarks();
    painter.drawCursor();
    painter.drawNotes();
    if (scene.band) {
        ui.fill(*scene.band, kAccent.faded(0.15));
        ui.outline(*scene.band, kAccent, 2);
    }
}

}  // namespace koolkey
