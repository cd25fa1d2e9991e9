#include <cmath>

#include "app/screens/coach/coach_art.h"
#include "app/screens/coach/coach_button.h"
#include "app/screens/select/select_bars.h"
#include "app/screens/select/song_select_screen.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {

namespace {

double listWidthIn(const Box& screen) {
    return std::min(screen.width * 0.4, 600.0);
}

}  // namespace

// The art stays bright but for where text stands on it. Shading it as it is copied saves a second pass.
void SongSelectScreen::drawWallpaper(Ui& ui) {
    const Box whole = ui.screen();
    const Rect list = ui.pixels(Box(whole).cutRight(listWidthIn(whole) + kMargin + 16));
    const Rect rows = ui.canvas().clip();
    for (int y = rows.y; y < rows.bottom(); ++y) {
        const double fromBottom = whole.height * (list.height - y) / list.height;
        const double shade = fromBottom > 280 ? 0.74 * std::max(500 - fromBottom, 0.0) / 220
                                              : std::lerp(0.93, 0.74, fromBottom / 280);
        const double light = 0.92 * (1 - shade);
        shell_.wallpaper.draw(ui.canvas().clipped({0, y, list.x, 1}), 1 - light);
        shell_.wallpaper.draw(ui.canvas().clipped({list.x, y, list.width, 1}), 1 - 0.58 * light);
    }
}

void SongSelectScreen::drawMenu(Ui& ui) {
    const double listWidth = listWidthIn(ui.screen());
    const Hint back{Action::Back,
                    tr(drafts_.awaited() ? "ui.cancel" : (narrowed() ? "select.show_all" : "select.quit"))};
    Box screen = hintBar(ui, controls_,
                         {{Action::Confirm, tr("ui.play")},
                          {Action::Random, tr("action.random")},
                          {Action::NextTab, tr(showsDetails_ ? "select.hide_details" : "select.details")},
                          {Action::Settings, tr("action.settings")},
                          back,
                          {Action::Left, tr("select.previous_next_song"), Action::Right},
                          {Action::PreviousGroup, tr("select.previous_next_group"), Action::NextGroup}});
    Box top = titleBar(ui, screen, "Koolkey");
    Box body = screen.inset(kMargin, 16);
    const Box list = body.cutRight(listWidth, 44);
    drawSearch(ui, top.cutRight(listWidth, 28).inset(0, 12));
    drawProfileButton(ui, top.cutRight(std::min(top.width, 380.0)), controls_, coach_);
    drawSong(ui, body);
    drawList(ui, list);
}

void SongSelectScreen::drawSong(Ui& ui, Box box) {
    if (question_.isOpen()) question_.draw(ui, box.cutTop(84, kGap), controls_);
    const MapInfo* map = browser_.map();
    if (!map) return;
    const SongBanner banner{
        shell_.preferences, controls_, *history_.plays(),
        *browser_.set(),    *map,      details_.difficultyOf(*map),
        shell_.standings,   drafts_,   expectedAccuracyText(coach_, *map, shell_.preferences.mods().rate)};
    box = banner.draw(ui, box);
    if (!showsDetails_ || browser_.set()->unmade()) return;
    details_.draw(ui, box, *browser_.set(), *map,
                  {[this](const SharedPlay& play) { watch(play); },
                   [this](Pattern pattern) { showOnly(shownByPattern(pattern)); }});
}

void SongSelectScreen::drawList(Ui& ui, Box box) {
    drawMenuButtons(ui, box.cutTop(30, 10));
    if (const std::string problem = problemWithSearch(searched_); !problem.empty()) {
        const Box line = box.cutTop(ui.paragraphHeight(problem, box.width - 28, kNoteStyle) + 10, 8);
        ui.panel(line);
        ui.paragraph(problem, line.inset(14, 4), kNoteStyle.in(kWarm));
    }
    if (!browser_.songs()) return;
    drawLibraryLine(ui, box.cutBottom(30, 8), controls_, countOfListed(), library_.progress(),
                    [this] { openSettings(true); });
    rows_.draw(ui, box, !typingUntil_);
    if (browser_.map()) return;
    const Box frame = box.centered(box.width, 80);
    ui.panel(frame);
    ui.text(tr(searched_.empty() ? "select.nothing_here" : "select.no_match"), frame,
            kHeadingStyle.centered());
}

void SongSelectScreen::drawSearch(Ui& ui, const Box& frame) {
    const auto clear = [this] {
        field_.setText("");
        search();
    };
    const auto paste = [this] {
        field_.paste();
        search();
    };
    const auto offerMenu = [=, this] {
        showPopup({tr("select.search"),
                   {{tr("select.paste"), paste}, {tr("select.clear"), clear}},
                   shell_.ui.mouse()});
    };
    drawSearchBar(ui, frame, field_, tr("select.type_to_search"),
                  {[this] { editing_ = true; }, clear, offerMenu});
}

void SongSelectScreen::drawMenuButtons(Ui& ui, const Box& line) {
    const auto menu = [&](int place, Action action, std::string_view chosen, bool lit) {
        const Box frame = line.column(place, 3, 2);
        menuCorners_[place] = {frame.x, frame.bottom() + 4};
        drawMenuButton(ui, frame, controls_, action, chosen, lit);
    };
    menu(0, Action::Show, catalog_.shown.name.translated(), catalog_.shown != Shown{});
    menu(1, Action::Group, groupingName(settings().grouping).translated(),
         settings().grouping != SongGrouping::None);
    menu(2, Action::Sort, tr("select.sorted_by", orderName(settings().sortOrder)), false);
}

std::string SongSelectScreen::countOfListed() const {
    std::string songs = tr("select.songs", formatGrouped(browser_.setCount()));
    // Only maps that are stored count, and "0 maps" would belie the draft that is listed.
    if (browser_.mapsFound() == 0 && browser_.setCount() > 0) return songs;
    const std::string maps = tr("select.maps", formatGrouped(browser_.mapsFound()));
    return browser_.groups().empty() ? songs + "  ·  " + maps : maps;
}

}  // namespace koolkey
