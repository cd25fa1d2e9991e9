#include "app/screens/select/select_menus.h"

#include <iterator>

#include "app/widgets/pattern_art.h"
#include "base/text.h"

#include "ui/widgets.h"

namespace koolkey {
namespace {

constexpr std::array<std::string_view, kSongOrderCount> kOrderNames{
    "Title", "Artist", "Stars", "Rating", "Length", "BPM", "Newest", "Last played", "Play count", "Grade"};
constexpr std::array<std::string_view, kSongGroupingCount> kGroupingNames{
    "No groups", "By collection", "By pack", "By source", "By difficulty", "By grade"};
constexpr std::pair<const char*, const char*> kRatingRanges[] = {{"under 4", "rating<4"},
                                                                 {"4 to 7", "rating>=4 rating<7"},
                                                                 {"7 to 10", "rating>=7 rating<10"},
                                                                 {"10 to 13", "rating>=10 rating<13"},
                                                                 {"13 to 16", "rating>=13 rating<16"},
                                                                 {"16 to 20", "rating>=16 rating<20"},
                                                                 {"20 and more", "rating>=20"}};

template <class Choice>
Popup::Content choiceMenu(std::string title, std::span<const std::string_view> names, Choice& chosen,
                          const std::function<void()>& onChange) {
    Popup::Content menu{.title = std::move(title), .selected = static_cast<int>(chosen)};
    for (int index = 0; index < std::ssize(names); ++index) {
        const auto choose = [&chosen, index, onChange] {
            chosen = static_cast<Choice>(index);
            onChange();
        };
        menu.items.push_back({std::string(names[index]), choose, "", index == menu.selected});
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

std::string_view orderName(SongOrder order) {
    return kOrderNames[static_cast<std::size_t>(order)];
}

std::string_view groupingName(SongGrouping grouping) {
    return kGroupingNames[static_cast<std::size_t>(grouping)];
}

Shown shownByPattern(Pattern pattern) {
    return {Shown::Kind::Filter, patternLabel(pattern), "pattern:" + std::string(patternName(pattern))};
}

Clipboard clipboardOf(Machine& machine) {
    return {[&machine] { return machine.clipboard(); },
            [&machine](const std::string& text) { machine.setClipboard(text); }};
}

void SelectMenus::offerOrders(PointF corner) {
    Popup::Content menu =
        choiceMenu("SORT BY", kOrderNames, shell_.preferences.settings().sortOrder, screen_.searchAgain);
    menu.corner = corner;
    screen_.open(std::move(menu));
}

void SelectMenus::offerGroupings(PointF corner) {
    Popup::Content menu =
        choiceMenu("GROUPS", kGroupingNames, shell_.preferences.settings().grouping, screen_.searchAgain);
    menu.corner = corner;
    screen_.open(std::move(menu));
}

void SelectMenus::addShown(Popup::Content& menu, const Shown& shown, std::string detail) {
    const auto choose = [this, shown] {
        catalog_.shown = shown;
        screen_.searchAgain();
    };
    if (shown == catalog_.shown) menu.selected = static_cast<int>(menu.items.size());
    menu.items.push_back({shown.name, choose, std::move(detail), shown == catalog_.shown});
}

void SelectMenus::offerPatterns() {
    Popup::Content menu{.title = "Show one pattern"};
    for (const Pattern pattern : kPatterns)
        addShown(menu, shownByPattern(pattern), std::string(patternMeaning(pattern)));
    screen_.open(std::move(menu));
}

void SelectMenus::offerRatings() {
    Popup::Content menu{.title = "Show a range of ratings",
                        .note =
                            "A map's rating is the notes a second of a plain run of single notes that "
                            "would be as hard."};
    for (const auto& [name, filter] : kRatingRanges)
        addShown(menu, {Shown::Kind::Filter, std::string("Rating ") + name, filter}, filter);
    screen_.open(std::move(menu));
}

void SelectMenus::offerWhatIsShown(PointF corner) {
    using Kind = Shown::Kind;
    Popup::Content menu{.title = "SHOW", .corner = corner};
    const auto offer = [&](const Shown& shown, std::string detail) {
        addShown(menu, shown, std::move(detail));
    };
    offer({}, "");
    offer({Kind::Favourites, "Favourites"}, controls_.keyOf(Action::FavouritesOnly));
    for (const Shown& shown :
         {Shown{Kind::Filter, "Played", "plays>0"}, Shown{Kind::Filter, "Not played yet", "plays=0"},
          Shown{Kind::Filter, "Grade S or better", "grade>=S"}, Shown{Kind::Filter, "Grade A", "grade=A"},
          Shown{Kind::Filter, "Grade B or worse", "grade<=B"}}) {
        offer(shown, shown.filter);
    }
    menu.items.push_back({"One pattern…", [this] { offerPatterns(); }, "pattern:jack"});
    menu.items.push_back({"A range of ratings…", [this] { offerRatings(); }, "rating>12"});
    offer({Kind::Hidden, "Hidden maps"}, formatGrouped(std::ssize(collections_.current()->hidden)));
    menu.items.push_back({"Manage collections…", [this, corner] { offerOwnCollections(corner); }});
    for (const SongCatalog::ListedCollection& each : catalog_.collections()) {
        offer(each.shown, each.shown.game.empty() ? countText(each.maps, "map") : each.shown.game);
    }
    screen_.open(std::move(menu));
}

Popup::Item SelectMenus::itemFor(std::string label, Action action) const {
    return {std::move(label), [press = screen_.press, action] { press(action); }, controls_.keyOf(action)};
}

void SelectMenus::offerOptions(PointF corner) {
    if (!browser_.map()) return;
    const SharedSet set = browser_.shared(browser_.set());
    deleter_.checkCanDelete(queue_, set, [this, corner, set, map = browser_.map()](bool canDelete) {
        if (browser_.map() && browser_.map()->key == map->key) showOptions(corner, set, *map, canDelete);
    });
}

void SelectMenus::showOptions(PointF corner, const SharedSet& set, const MapInfo& map, bool canDelete) {
    const std::vector<MapKey> one{map.key};
    const std::vector<MapKey> all = keysOfSet(*set);
    const bool favourite = shell_.preferences.settings().favourites.contains(set->key);
    Popup::Content menu{
        shell_.preferences.inChosenScript(set->title, set->titleUnicode) + " [" + map.version + "]",
        {itemFor("Play", Action::Confirm), itemFor("Practice", Action::Practice),
         itemFor("Scores", Action::Scores),
         itemFor(favourite ? "No longer a favourite" : "Mark as a favourite", Action::Favourite)},
        corner};
    std::vector<Popup::Item>& items = menu.items;
    if (isGeneratedSet(*set)) std::ranges::move(remakes_.itemsFor(set, map), std::back_inserter(items));
    items.push_back(
        {"Collections of the song…", [=, this] { offerMembership(corner, "THE SONG IS IN", all); }});
    if (all.size() > 1)
        items.push_back({"Collections of this difficulty…",
                         [=, this] { offerMembership(corner, "THE DIFFICULTY IS IN", one); }});
    const bool hiding = !collections_.current()->hidden.contains(map.key);
    items.push_back(
        {hiding ? "Hide the song" : "Show the song again", [=, this] { setHidden(all, hiding); }});
    if (all.size() > 1)
        items.push_back({hiding ? "Hide this difficulty" : "Show this difficulty again",
                         [=, this] { setHidden(one, hiding); }});
    if (const std::filesystem::path file = set->source->file(set->folder, map.file).path; !file.empty()) {
        items.push_back({"Show in Explorer", [this, file] { shell_.machine.showInExplorer(file); }});
    }
    if (canDelete) items.push_back({"Delete…", [this, set] { askToDelete(set); }});
    screen_.open(std::move(menu));
}

void SelectMenus::askToDelete(const SharedSet& set) {
    const auto remove = [this, set] {
        moveSelectionOff(keysOfSet(*set));
        deleter_.deleteSong(set);
    };
    screen_.open({.title = "Delete the song?",
                  .items = {{"Keep it", nullptr}, {"Move it to the Recycle Bin", remove}},
                  .note = shell_.preferences.inChosenScript(set->title, set->titleUnicode) +
                          " goes, with the files that Koolkey added for it. Your scores stay, and so does "
                          "anything that you added or changed."});
}

void SelectMenus::setHidden(const std::vector<MapKey>& maps, bool hidden) {
    using Kind = Collections::Change::Kind;
    moveSelectionOff(maps);
    collections_.change({hidden ? Kind::Hide : Kind::Show, 0, "", maps});
    if (hidden)
        shell_.notices.tell("Hidden. " + controls_.keyOf(Action::Show) + " leads to your hidden maps.");
}

void SelectMenus::moveSelectionOff(const std::vector<MapKey>& maps) {
    screen_.prefer(browser_.neighbourOf(maps));
}

}  // namespace koolkey
