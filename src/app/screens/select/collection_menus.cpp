#include <random>

#include "app/router.h"
#include "app/screens/select/select_menus.h"
#include "app/widgets/text_prompt.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

using ChangeKind = Collections::Change::Kind;

bool isNameTaken(const Collections& collections, const std::string& name, std::uint64_t except) {
    return std::ranges::any_of(collections.own, [&](const auto& other) {
        return other.first != except && foldCase(other.second.name) == foldCase(name);
    });
}

}  // namespace

void SelectMenus::offerMembership(PointF corner, const std::string& title, const std::vector<MapKey>& maps) {
    Popup::Content menu{.title = title, .corner = corner};
    for (const SongCatalog::ListedCollection& each : catalog_.collections()) {
        if (each.shown.id == 0) continue;
        const bool isIn = std::ranges::all_of(maps, [&](MapKey key) {
            return collections_.current()->own.at(each.shown.id).maps.contains(key);
        });
        const auto toggle = [this, isIn, maps, shown = each.shown] {
            if (isIn && shown == catalog_.shown) moveSelectionOff(maps);
            collections_.change({isIn ? ChangeKind::Remove : ChangeKind::Add, shown.id, "", maps});
            shell_.notices.tell(tr(isIn ? "collections.removed" : "collections.added", shown.name));
        };
        menu.items.push_back({each.shown.name.translated(), toggle,
                              tr(isIn ? "collections.remove" : "collections.add"), isIn});
    }
    menu.items.push_back({tr("collections.new"), [this, maps] { askForNewCollection(maps); }});
    screen_.open(std::move(menu));
}

void SelectMenus::offerOwnCollections(PointF corner) {
    Popup::Content menu{
        tr("collections.yours"), {{tr("collections.new"), [this] { askForNewCollection({}); }}}, corner};
    for (const SongCatalog::ListedCollection& each : catalog_.collections()) {
        if (each.shown.id == 0) continue;
        menu.items.push_back({each.shown.name.translated(),
                              [this, corner, shown = each.shown] { offerChanges(corner, shown); },
                              tr("select.maps", formatGrouped(each.maps))});
    }
    screen_.open(std::move(menu));
}

void SelectMenus::offerChanges(PointF corner, const Shown& collection) {
    const auto rename = [this, collection] {
        askForName(tr("collections.rename_title"), collection.name.translated(),
                   {ChangeKind::Rename, collection.id});
    };
    const auto askToDrop = [this, collection] {
        screen_.open(
            {.title = tr("collections.delete_question"),
             .items = {{tr("ui.cancel"), nullptr},
                       {tr("ui.delete"),
                        [this, id = collection.id] { collections_.change({ChangeKind::Delete, id}); }}},
             .note = tr("collections.delete_note", collection.name)});
    };
    screen_.open({collection.name.translated(),
                  {{tr("collections.rename"), rename},
                   {tr("options.delete"), askToDrop},
                   {tr("course.play_as"), [this, collection] { playAsCourse(collection); }}},
                  corner});
}

void SelectMenus::offerCourses(PointF corner) {
    Popup::Content menu{.title = tr("course.play_as"), .corner = corner};
    for (const SongCatalog::ListedCollection& each : catalog_.collections()) {
        menu.items.push_back({each.shown.name.translated(),
                              [this, shown = each.shown] { playAsCourse(shown); },
                              tr("select.maps", formatGrouped(each.maps))});
    }
    screen_.open(std::move(menu));
}

void SelectMenus::playAsCourse(const Shown& collection) {
    shell_.router.playAsCourse(collection.name.translated(), catalog_.mapsOf(collection));
}

void SelectMenus::askForNewCollection(const std::vector<MapKey>& maps) {
    std::random_device random;
    const std::uint64_t id = std::uint64_t{random()} << 32 | random() | 1;
    std::string name;
    for (int number = 1; name.empty() || isNameTaken(*collections_.current(), name, id); ++number)
        name = tr("collections.numbered", number);
    askForName(tr("collections.new_title"), name, {ChangeKind::Make, id, "", maps});
}

void SelectMenus::askForName(const std::string& title, const std::string& suggested,
                             const Collections::Change& change) {
    constexpr std::size_t kLongestName = 60;
    const auto accept = [this, title, change](const std::string& typed) {
        Collections::Change renamed = change;
        renamed.name = trim(typed);
        const bool taken = isNameTaken(*collections_.current(), renamed.name, change.collection);
        if (!taken && !renamed.name.empty()) return collections_.change(std::move(renamed));
        shell_.notices.tell(tr(taken ? "collections.name_taken" : "collections.name_needed"));
        askForName(title, renamed.name, change);
    };
    screen_.open(textPopup(shell_.machine, {.title = title,
                                            .text = suggested,
                                            .take = accept,
                                            .confirm = tr("ui.ok"),
                                            .longest = kLongestName}));
}

}  // namespace koolkey
