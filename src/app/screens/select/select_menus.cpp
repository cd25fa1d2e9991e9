#include "app/screens/select/select_menus.h"

#include <iterator>

#include "app/widgets/pattern_art.h"
#include "base/text.h"

#include "ui/widgets.h"

namespace koolkey {
namespace {

// Stars and Rating are one order, which goes by the figure that is shown.
constexpr std::array<std::string_view, kSongOrderCount> kOrderNames{
    "order.title", "order.artist", "order.difficulty",  "order.difficulty", "order.length",
    "order.bpm",   "order.newest", "order.last_played", "order.play_count", "order.grade"};
constexpr std::array<std::string_view, kSongGroupingCount> kGroupingNames{
    "grouping.none",   "grouping.collection", "grouping.pack",
    "grouping.source", "grouping.difficulty", "grouping.grade"};

template <class Choice>
Popup::Content choiceMenu(std::string title, std::span<const std::string_view> names, Choice& chosen,
                          const std::function<void()>& onChange) {
    Popup::Content menu{.title = std::move(title)};
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (index > 0 && names[index] == names[index - 1]) continue;
        const auto choose = [&chosen, index, onChange] {
            chosen = static_cast<Choice>(index);
            onChange();
        };
        const bool ticked = names[index] == names[static_cast<std::size_t>(chosen)];
        if (ticked) menu.selected = static_cast<int>(menu.items.size());
        menu.items.push_back({tr(names[index]), choose, "", ticked});
    }
    return menu;
}

std::vector<MapKey> keysOfSet(const SongSet& set) {
    std::vector<MapKey> keys;
    keys.reserve(set.maps.size());
    for (const MapInfo& map : set.maps) keys.push_back(map.key);
    return keys;
}

}  // namespace

Message orderName(SongOrder order) {
    return msg(kOrderNames[static_cast<std::size_t>(order)]);
}

Message groupingName(SongGrouping grouping) {
    return msg(kGroupingNames[static_cast<std::size_t>(grouping)]);
}

Shown shownFavourites() {
    return {Shown::Kind::Favourites, msg("shown.favourites")};
}

Shown shownByPattern(Pattern pattern) {
    return {Shown::Kind::Filter, patternTitle(pattern), "pattern:" + std::string(patternName(pattern))};
}

void SelectMenus::offerOrders(PointF corner) {
    Popup::Content menu = choiceMenu(tr("action.sort"), kOrderNames, shell_.preferences.settings().sortOrder,
                                     screen_.searchAgain);
    menu.corner = corner;
    screen_.open(std::move(menu));
}

void SelectMenus::offerGroupings(PointF corner) {
    Popup::Content menu = choiceMenu(tr("action.group"), kGroupingNames,
                                     shell_.preferences.settings().grouping, screen_.searchAgain);
    menu.corner = corner;
    screen_.open(std::move(menu));
}

void SelectMenus::addShown(Popup::Content& menu, const Shown& shown, std::string detail) {
    const auto choose = [this, shown] {
        catalog_.shown = shown;
        screen_.searchAgain();
    };
    if (shown == catalog_.shown) menu.selected = static_cast<int>(menu.items.size());
    menu.items.push_back({shown.name.translated(), choose, std::move(detail), shown == catalog_.shown});
}

void SelectMenus::offerPatterns() {
    Popup::Content menu{.title = tr("shown.patterns_title")};
    for (const Pattern pattern : kPatterns) {
        addShown(menu, shownByPattern(pattern), "");
        menu.items.back().explanation = patternMeaning(pattern);
    }
    screen_.open(std::move(menu));
}

void SelectMenus::offerRatings() {
    const bool inStars = shell_.preferences.settings().showStars;
    Popup::Content menu{.title = tr("shown.difficulties_title"),
                        .note = inStars ? "" : tr("shown.rating_meaning")};
    for (const DifficultyRange& range : difficultyRanges(inStars)) {
        const std::string figure = inStars ? "stars" : "rating";
        std::string filter = figure + ">=" + std::to_string(range.least);
        if (range.beyond) filter += ' ' + figure + '<' + std::to_string(*range.beyond);
        addShown(menu, {Shown::Kind::Filter, range.name, filter}, "");
    }
    screen_.open(std::move(menu));
}

void SelectMenus::addGenerated(Popup::Content& menu) {
    addShown(menu, {Shown::Kind::Filter, msg("music.only_generated"), "generated=yes"}, "");
    const auto toggleGenerated = [this] {
        bool& shown = shell_.preferences.settings().showsGenerated;
        shown = !shown;
        screen_.searchAgain();
    };
    menu.items.push_back(
        {tr(shell_.preferences.settings().showsGenerated ? "music.hide_generated" : "music.show_generated"),
         toggleGenerated});
}

void SelectMenus::offerWhatIsShown(PointF corner) {
    using Kind = Shown::Kind;
    Popup::Content menu{.title = tr("action.show"), .corner = corner};
    addShown(menu, {}, "");
    addShown(menu, shownFavourites(), "");
    for (const auto& [name, filter] :
         {std::pair{"shown.played", "plays>0"}, std::pair{"shown.unplayed", "plays=0"},
          std::pair{"shown.grade_s", "grade>=S"}, std::pair{"shown.grade_a", "grade=A"},
          std::pair{"shown.grade_b", "grade<=B"}}) {
        addShown(menu, {Kind::Filter, msg(name), filter}, "");
    }
    menu.items.push_back({tr("shown.by_pattern"), [this] { offerPatterns(); }});
    menu.items.push_back({tr("shown.by_difficulty"), [this] { offerRatings(); }});
    if (browser_.songs() && std::ranges::any_of(browser_.songs()->sets(), &SongSet::generated))
        addGenerated(menu);
    addShown(menu, {Kind::Hidden, msg("shown.hidden")},
             formatGrouped(std::ssize(collections_.current()->hidden)));
    menu.items.push_back({tr("collections.manage"), [this, corner] { offerOwnCollections(corner); }});
    if (!catalog_.collections().empty())
        menu.items.push_back({tr("course.play_as"), [this, corner] { offerCourses(corner); }});
    for (const SongCatalog::ListedCollection& each : catalog_.collections())
        addShown(menu, each.shown,
                 each.shown.game.empty() ? tr("select.maps", formatGrouped(each.maps)) : each.shown.game);
    screen_.open(std::move(menu));
}

Popup::Item SelectMenus::itemFor(std::string label, Action action) const {
    return {std::move(label), [press = screen_.press, action] { press(action); }, controls_.keyOf(action)};
}

void SelectMenus::offerOptions(PointF corner) {
    if (!browser_.map()) return;
    const SharedSet set = browser_.shared(browser_.set());
    const SharedSet listed = set->isDraft ? set->lender : set;
    deleter_.checkCanDelete(queue_, listed, [this, corner, set, map = browser_.map()](bool canDelete) {
        if (browser_.map() && browser_.map()->key == map->key) showOptions(corner, set, *map, canDelete);
    });
}

void SelectMenus::showOptions(PointF corner, const SharedSet& set, const MapInfo& map, bool canDelete) {
    // A draft's maps are in no list until they are kept, so it is its song that is hidden, deleted or
    // shown in Explorer.
    const SharedSet stored = set->isDraft ? set->lender : set;
    const SongSet& listed = *stored;
    const MapInfo& listedMap = set->isDraft ? *set->lentMap : map;
    const std::vector<MapKey> one{listedMap.key};
    const std::vector<MapKey> all = keysOfSet(listed);
    const bool favourite = shell_.preferences.settings().favourites.contains(set->key);
    Popup::Content menu{
        shell_.preferences.inChosenScript(set->title, set->titleUnicode) +
            (set->unmade() ? "" : " [" + map.version + "]"),
        {itemFor(tr("ui.play"), Action::Confirm), itemFor(tr("action.practice"), Action::Practice),
         itemFor(tr("action.scores"), Action::Scores),
         itemFor(tr(favourite ? "options.unfavourite" : "options.favourite"), Action::Favourite)},
        corner};
    std::vector<Popup::Item>& items = menu.items;
    std::vector<Popup::Item> edits{itemFor(tr("action.edit"), Action::Edit),
                                   {tr("editor.menu.new"), screen_.newDifficulty}};
    if (set->generated()) edits = remakes_.itemsFor(set, map, {menu.title, edits, corner});
    std::ranges::move(edits, std::back_inserter(items));
    if (!set->generated() && screen_.isEdited(*set))
        items.push_back({tr("editor.osz"), [this, set] { screen_.saveAsOsz(set); }});
    if (!listed.unmade())
        items.push_back({tr("options.song_collections"),
                         [=, this] { offerMembership(corner, tr("options.song_is_in"), all); }});
    if (all.size() > 1)
        items.push_back({tr("options.map_collections"),
                         [=, this] { offerMembership(corner, tr("options.map_is_in"), one); }});
    const bool hiding = !collections_.current()->hidden.contains(listedMap.key);
    items.push_back(
        {tr(hiding ? "options.hide_song" : "options.unhide_song"), [=, this] { setHidden(all, hiding); }});
    if (all.size() > 1)
        items.push_back(
            {tr(hiding ? "options.hide_map" : "options.unhide_map"), [=, this] { setHidden(one, hiding); }});
    if (const std::filesystem::path file = listed.source->file(listed.folder, listedMap.file).path;
        !file.empty()) {
        items.push_back({tr("options.explorer"), [this, file] { shell_.machine.showInExplorer(file); }});
    }
    if (canDelete) items.push_back({tr("options.delete"), [this, stored] { askToDelete(stored); }});
    screen_.open(std::move(menu));
}

void SelectMenus::askToDelete(const SharedSet& set) {
    const auto remove = [this, set] {
        moveSelectionOff(keysOfSet(*set));
        deleter_.deleteSong(set);
    };
    screen_.open({.title = tr("options.delete_question"),
                  .items = {{tr("ui.cancel"), nullptr}, {tr("options.recycle"), remove}},
                  .note = tr(screen_.isEdited(*set) ? "editor.delete_note" : "options.delete_note",
                             shell_.preferences.inChosenScript(set->title, set->titleUnicode))});
}

void SelectMenus::setHidden(const std::vector<MapKey>& maps, bool hidden) {
    using Kind = Collections::Change::Kind;
    moveSelectionOff(maps);
    collections_.change({hidden ? Kind::Hide : Kind::Show, 0, "", maps});
    if (hidden) shell_.notices.tell(tr("options.hidden", controls_.keyOf(Action::Show)));
}

void SelectMenus::moveSelectionOff(const std::vector<MapKey>& maps) {
    screen_.prefer(browser_.neighbourOf(maps));
}

}  // namespace koolkey
