#include "app/screens/select/song_rows.h"

#include <cmath>

#include "app/screens/select/remake_menus.h"
#include "app/widgets/grades.h"
#include "app/widgets/lamps.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

constexpr double kGroupPitch = 42;
constexpr double kSetPitch = 70;
constexpr double kMapPitch = 44;
constexpr double kRowGap = 6;

}  // namespace

void SongRows::scroll(int steps) {
    following_ = false;
    target_ += steps * 2 * kSetPitch;
}

// For a set of the open group, or one past its last.
double SongRows::topOfSet(int index) const {
    const std::size_t mapsAbove =
        index > browser_.setIndex() ? browser_.found()[browser_.setIndex()].maps.size() : 0;
    return (browser_.groupIndex() + 1) * kGroupPitch + (index - browser_.openGroup().first) * kSetPitch +
           static_cast<double>(mapsAbove) * kMapPitch;
}

double SongRows::totalHeight() const {
    const GroupedSongs::Group open = browser_.openGroup();
    const auto groupsBelow = static_cast<double>(std::ssize(browser_.groups()) - browser_.groupIndex() - 1);
    return topOfSet(open.first + open.count) + groupsBelow * kGroupPitch - kRowGap;
}

void SongRows::glide(double viewHeight) {
    constexpr double kHalfLifeMs = 28;
    constexpr double kLongestStepMs = 17;  // The frame before a glide may be long ago.
    if (following_)
        target_ = topOfSet(browser_.setIndex()) + kSetPitch + (browser_.mapIndex() + 0.5) * kMapPitch -
                  viewHeight / 2;
    target_ = std::max(std::min(target_, totalHeight() - viewHeight), 0.0);
    double distance = std::clamp(scrolled_.value_or(target_) - target_, -viewHeight, viewHeight);
    distance *= std::exp2(
        -(gliding_ ? shell_.time.deltaMs() : std::min(shell_.time.deltaMs(), kLongestStepMs)) / kHalfLifeMs);
    gliding_ = shell_.preferences.settings().motion && std::abs(distance) > 0.5;
    scrolled_ = target_ + (gliding_ ? distance : 0);
}

void SongRows::draw(Ui& ui, Box box, bool loadsPictures) {
    loadsPictures_ = loadsPictures;
    gliding_ = gliding_ && browser_.setCount() > 0;

    if (browser_.setCount() == 0) return;
    glide(box.height);
    const double total = totalHeight();
    const Box track{box.right() + 2, box.y, 18, box.height};
    area_ = {box.x, box.y, track.right() - box.x, box.height};
    scrollBar(ui, track.centered(4, track.height), *scrolled_, box.height, total);
    ui.draggable(track, [this, range = total - box.height](double share, bool) {
        following_ = false;
        target_ = share * range;
    });

    ui.clipTo(box);
    menuCorner_ = {box.x + 60, box.centerY()};
    drawGroups(ui, box);
    drawSets(ui, box);
    ui.clipTo(ui.screen());
}

void SongRows::drawGroups(Ui& ui, const Box& box) {
    const int open = browser_.groupIndex();
    const double openHeight =
        totalHeight() + kRowGap - static_cast<double>(browser_.groups().size()) * kGroupPitch;
    for (int index = 0; index < std::ssize(browser_.groups()); ++index) {
        const Box frame{box.x, box.y + index * kGroupPitch + (index > open ? openHeight : 0) - *scrolled_,
                        box.width, kGroupPitch - kRowGap};
        if (frame.bottom() < box.y || frame.y > box.bottom()) continue;
        const bool hovered = ui.clickable(frame, [this, index] {
            browser_.selectGroup(index);
            events_.selected();
        });
        ui.panel(frame,
                 index == open ? kRaised.mixed(kAccent, 0.22) : (hovered ? kLine : kRaised.faded(0.94)), 8);
        Box line = frame.inset(14, 0);
        const PointF at{line.cutLeft(12, 10).centerX(), line.centerY()};
        if (index == open) {
            ui.polygon({{at.x - 6, at.y - 3}, {at.x + 6, at.y - 3}, {at.x, at.y + 4}}, kAccent);
        } else {
            ui.polygon({{at.x - 3, at.y - 6}, {at.x + 4, at.y}, {at.x - 3, at.y + 6}}, kMuted);
        }
        const GroupedSongs::Group& group = browser_.groups()[index];
        line.cutRight(ui.text(group.maps > 0 ? tr("select.maps", formatGrouped(group.maps))
                                             : tr("select.songs", formatGrouped(group.count)),
                              line, kNoteStyle.atRight()),
                      kGap);
        ui.text(group.name, line, kStrongStyle);
    }
}

void SongRows::drawSets(Ui& ui, const Box& box) {
    const GroupedSongs::Group open = browser_.openGroup();
    const auto maps = static_cast<int>(browser_.found()[browser_.setIndex()].maps.size());
    const int above =
        static_cast<int>((*scrolled_ - topOfSet(open.first) - maps * kMapPitch) / kSetPitch) - 1;
    for (int index = open.first + std::max(above, 0); index < open.first + open.count; ++index) {
        double y = box.y + topOfSet(index) - *scrolled_;
        if (y > box.bottom()) break;
        if (y + kSetPitch > box.y) drawSet(ui, {box.x, y, box.width, kSetPitch - kRowGap}, index);
        if (index != browser_.setIndex()) continue;
        y += kSetPitch;
        for (int map = 0; map < maps && y < box.bottom(); ++map, y += kMapPitch) {
            if (y + kMapPitch > box.y) {
                const double indent = map == browser_.mapIndex() ? 4 : 28;
                drawMap(ui, {box.x + indent, y, box.width - indent, kMapPitch - kRowGap}, map);
            }
        }
    }
}

void SongRows::drawSet(Ui& ui, const Box& frame, int index) {
    const FoundSet& found = browser_.found()[index];
    const SongSet& set = *found.set;
    const bool open = index == browser_.setIndex();
    const auto select = [this, index] {
        browser_.selectSet(index);
        events_.selected();
    };
    const bool hovered = ui.clickable(frame, select);
    ui.withMenu([this, select] {
        select();
        events_.menuAskedFor();
    });
    ui.panel(frame, open || hovered ? kRaised : kPanel.faded(0.9), 4);
    Box box = frame;
    Lamp lamp = Lamp::None;
    for (const MapInfo* map : found.maps)
        lamp = std::max(lamp, lampOn(*history_.plays(), map->key, shell_.preferences.mods()));
    drawThumbnail(ui, box.cutLeft(108), found);
    drawLamp(ui, box.cutLeft(6, 8), lamp);
    box.cutRight(kGap);
    box = box.inset(0, 9);
    SharedPlay best;
    for (const MapInfo* map : found.maps) {
        SharedPlay play = history_.plays()->best(map->key, shell_.preferences.mods(), PlayList::Among::All);
        if (play && (!best || isBetterPlay(play->summary, best->summary))) best = std::move(play);
    }
    if (best) {
        const ShownScore score = shell_.standings.of(*best);
        drawGrade(ui, box.cutRight(score.grade.size() > 2 ? 76 : 46, 6), score, kBannerStyle.size);
    }
    Box upper = box.cutTop(25);
    if (shell_.preferences.settings().favourites.contains(set.key)) {
        const Box star = upper.cutRight(16, 8);
        starShape(ui, {star.centerX(), star.centerY()}, 8, kWarm);
    }
    if (const bool edited = events_.isEdited(set); edited || set.generated()) {
        const std::string mark = edited ? tr("editor.mark") : tr("select.generated");
        tag(ui, upper.cutRight(ui.textWidth(mark, kCaptionStyle) + 24, 6), mark, edited ? kWarm : kMuted);
    }
    if (!set.unmade()) drawSpread(ui, box, found);

    constexpr Style kRowTitleStyle{18, kText, Weight::Semibold};
    const std::string& title = shell_.preferences.inChosenScript(set.title, set.titleUnicode);
    const std::string& artist = shell_.preferences.inChosenScript(set.artist, set.artistUnicode);
    const std::string byline =
        set.artist == set.creator || set.creator.empty() ? artist : artist + "  ·  " + set.creator;

    ui.text(title, upper, kRowTitleStyle);
    ui.text(byline, box, kNoteStyle);
}

void SongRows::drawThumbnail(Ui& ui, const Box& box, const FoundSet& found) {
    // The size must not change with the rounding of a row that scrolls.
    const Size size = ui.pixels({0, 0, box.width, box.height}).size();
    const Image* image = thumbnails_.of(browser_.shared(found.set), size, loadsPictures_);
    if (image) return ui.canvas().copy(*image, ui.pixels(box).x, ui.pixels(box).y);
    ui.fill(box, kBackground.faded(0.6));
}

// The harder, the taller too, for those who cannot tell the colours apart.
void SongRows::drawSpread(Ui& ui, Box& box, const FoundSet& found) const {
    constexpr int kMostBars = 12;
    const int count = static_cast<int>(found.maps.size());
    const int bars = std::min(count, kMostBars);
    for (int bar = bars - 1; bar >= 0; --bar) {
        const Difficulty difficulty =
            details_.difficultyOf(*found.maps[bars > 1 ? bar * (count - 1) / (bars - 1) : 0]);
        const double height = 6 + 12 * difficulty.share();
        ui.slab({box.cutRight(7, 1).x, box.bottom() - 2 - height, 7, height}, difficulty.color());
    }
    box.cutRight(8);
}

void SongRows::drawMap(Ui& ui, const Box& frame, int index) {
    const MapInfo& map = *browser_.found()[browser_.setIndex()].maps[index];
    const bool selected = index == browser_.mapIndex();
    const bool hovered = ui.clickable(frame, [this, index, selected] {
        if (selected) return events_.opened();
        browser_.selectMap(index);
        events_.selected();
    });
    ui.withMenu([this, index] {
        browser_.selectMap(index);
        events_.selected();
        events_.menuAskedFor();
    });
    if (selected) menuCorner_ = {frame.x + 32, frame.bottom() + 4};
    ui.panel(frame, selected ? kText : (hovered ? kRaised : kPanel.faded(0.9)), 4);
    const Mods& mods = shell_.preferences.mods();
    Box box = frame;
    box.cutLeft(8);
    if (browser_.set()->unmade())
        return static_cast<void>(ui.text(tr("music.levels"), box, Style{16, kBackground, Weight::Bold}));
    const Difficulty difficulty = details_.difficultyOf(map);
    drawDifficulty(ui, box.cutLeft(difficulty.inStars ? 72 : 58, kGap).inset(0, 6), difficulty);
    box.cutRight(kGap);
    if (const SharedPlay best = history_.plays()->best(map.key, mods, PlayList::Among::All)) {
        ShownScore score = shell_.standings.of(*best);
        if (selected) score.color = kBackground;
        drawGrade(ui, box.cutRight(score.grade.size() > 2 ? 62 : 36, 4), score, kFigureStyle.size);
        Box figure = box.cutRight(64, 8);
        const Style style = kNoteStyle.in(selected ? kRaised : kMuted).atRight();
        if (!score.rules.empty())
            ui.text(score.rules, figure.cutBottom(15), {10, style.color, style.weight, style.align});
        ui.text(score.accuracy, figure, style);
    }
    if (const Lamp lamp = lampOn(*history_.plays(), map.key, mods); lamp != Lamp::None)
        tag(ui, box.cutRight(tagWidth(ui, lampName(lamp)), 8), lampName(lamp), colorOf(lamp));
    ui.text(map.version, box, selected ? Style{16, kBackground, Weight::Bold} : kBodyStyle);
}

}  // namespace koolkey
