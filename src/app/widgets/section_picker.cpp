#include "app/widgets/section_picker.h"

#include <cmath>
#include <iterator>

#include "app/widgets/pattern_art.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

constexpr Millis kSecondMs = 1000;

}  // namespace

SectionPicker::SectionPicker(const Chart& map, TimeSpan section)
    : song_{map.firstStart(), std::max(map.lastEnd(), map.firstStart() + kSecondMs)},
      patterns_(findPatterns(map)),
      graph_(map, patterns_),
      section_(section) {
    const auto shareOfNotes = [this](Pattern pattern) { return patterns_.share[patternIndex(pattern)]; };
    std::ranges::copy_if(kPatterns, std::back_inserter(listed_),
                         [&](Pattern pattern) { return shareOfNotes(pattern) > 0; });
    std::ranges::stable_sort(listed_, std::ranges::greater{}, shareOfNotes);
    keepInSong();
}

void SectionPicker::moveStart(int seconds) {
    const Millis moved = std::max(seconds * kSecondMs, song_.from - section_.from);
    section_ = {section_.from + moved, section_.to + moved};
    atEnd_ = false;
    pattern_.reset();
    keepInSong();
}

void SectionPicker::moveEnd(int seconds) {
    section_.to += seconds * kSecondMs;
    atEnd_ = true;
    pattern_.reset();
    keepInSong();
}

void SectionPicker::pick(std::optional<Pattern> pattern) {
    pattern_ = pattern;
    if (!pattern) return;
    ofPattern_ = sectionsOfPattern(patterns_, *pattern);
    sectionOfPattern_ = ofPattern_.hardest;
    moveSection(0);
}

void SectionPicker::movePattern(int direction) {
    const std::ptrdiff_t none = std::ssize(listed_);
    const std::ptrdiff_t at = pattern_ ? std::ranges::find(listed_, *pattern_) - listed_.begin() : none;
    const std::ptrdiff_t next = (at + direction + none + 1) % (none + 1);
    pick(next == none ? std::nullopt : std::optional(listed_[next]));
}

void SectionPicker::moveSection(int direction) {
    if (!pattern_) return;
    const std::size_t count = ofPattern_.sections.size();
    sectionOfPattern_ = (sectionOfPattern_ + count + direction) % count;
    section_ = ofPattern_.sections[sectionOfPattern_];
    atEnd_ = false;
    keepInSong();
}

std::string SectionPicker::sectionText() const {
    if (!pattern_) return tr("practice.span", formatMinutes(section_.from), formatMinutes(section_.to));
    return tr("practice.pattern_section", patternTitle(*pattern_), sectionOfPattern_ + 1,
              ofPattern_.sections.size());
}

void SectionPicker::keepInSong() {
    section_.from = std::clamp(section_.from, song_.from, song_.to - kSecondMs);
    section_.to = std::clamp(section_.to, section_.from + kSecondMs, song_.to);
}

double SectionPicker::shareOf(Millis time) const {
    return static_cast<double>(time - song_.from) / (song_.to - song_.from);
}

void SectionPicker::drag(double share, bool starting) {
    constexpr double kHandleReach = 0.02;
    const Millis time = song_.from + roundToInt(share * (song_.to - song_.from));
    if (starting) {
        // A handle moves its own end. Anywhere else starts a new section.
        const double toStart = std::abs(share - shareOf(section_.from));
        const double toEnd = std::abs(share - shareOf(section_.to));
        const Millis otherEnd = toStart < toEnd ? section_.to : section_.from;
        anchor_ = std::min(toStart, toEnd) < kHandleReach ? otherEnd : time;
    }
    section_ = {std::min(anchor_, time), std::max(anchor_, time)};
    atEnd_ = time > anchor_;
    pattern_.reset();
    keepInSong();
}

void SectionPicker::draw(Ui& ui, Box box, Rate rate, std::optional<Millis> playhead) {
    Box labels = box.cutBottom(22, 8);
    ui.draggable(box, [this](double share, bool starting) { drag(share, starting); });
    const double left = box.across(shareOf(section_.from));
    const double right = box.across(shareOf(section_.to));
    ui.fill({left, box.y, right - left, box.height}, kAccent.faded(0.1));
    graph_.draw(ui, {box.x, box.y + 14, box.width, box.height - 14}, [this](double share, Pattern bar) {
        return pattern_ ? bar == pattern_ : share >= shareOf(section_.from) && share <= shareOf(section_.to);
    });
    if (playhead) {
        const double heard = std::clamp(box.across(shareOf(*playhead)), left, right);
        ui.fill({heard - 1, box.y, 2, box.height}, kText.faded(0.6));
    }
    for (const bool end : {false, true}) {
        const double x = end ? right : left;
        ui.fill({x - 1, box.y, 2, box.height}, kText);
        if (end == atEnd_) ui.dot({x, box.y}, 10, kAccent);
        ui.dot({x, box.y}, 7, kText);
    }
    labels.cutLeft(ui.text(formatMinutes(song_.from), labels, kNoteStyle), kGap);
    labels.cutRight(ui.text(formatMinutes(song_.to), labels, kNoteStyle.atRight()), kGap);
    std::string shown = sectionText();
    const Millis time = std::clamp(playhead.value_or(cursor()), section_.from, section_.to);
    if (const Stretch* here = patterns_.stretchAt(time); here && here->bpm > 0) {
        shown =
            tr("practice.here", shown, patternWord(here->pattern), formatFixed(here->bpm * rate.factor(), 0));
    }
    drawFitted(ui, shown, labels, kStrongStyle.centered());
}

void SectionPicker::drawPatternList(Ui& ui, Box box) {
    const double pitch = std::min(box.height / static_cast<double>(listed_.size()), 56.0);
    for (const Pattern pattern : listed_) {
        const Box frame = box.cutTop(pitch).inset(-8, 1);
        const bool hovered =
            ui.clickable(frame, [this, pattern] { pattern == pattern_ ? moveSection(1) : pick(pattern); });
        if (hovered || pattern == pattern_) ui.panel(frame, kRaised, 8);
        if (pattern == pattern_) ui.outline(frame, kAccent, 8);
        const Box inside = frame.inset(8, 3);
        drawPatternExplained(ui, inside, pattern);
        ui.text(patternShareText(patterns_.share[patternIndex(pattern)]),
                inside.centered(inside.width, 38).cutTop(20), kNoteStyle.atRight());
    }
}

}  // namespace koolkey
