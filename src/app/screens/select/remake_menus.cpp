#include "app/screens/select/remake_menus.h"

#include <algorithm>

#include "app/widgets/text_prompt.h"
#include "base/text.h"
#include "chart/osu/osu_writer.h"
#include "chart/set_sounds.h"

namespace koolkey {
namespace {

double factorOfTempo(TempoChoice tempo) {
    return tempo == TempoChoice::AsHeard ? 1 : (tempo == TempoChoice::Double ? 2 : 0.5);
}

}  // namespace

std::vector<Popup::Item> RemakeMenus::itemsFor(const SharedSet& set, const MapInfo& map,
                                               Popup::Content edits) {
    set_ = set;
    map_ = map;
    std::vector<Popup::Item> items;
    if (set->isDraft) {
        items.push_back({tr("remake.keep"), [this] {
                             drafts_.keep(set_);
                             shell_.notices.tell(tr("remake.kept", set_->titleUnicode));
                         }});
    }
    if (!set->unmade()) items.push_back({tr("remake.again"), [this] { readAndOffer(); }});
    if (set->unmade() || set->isDraft || importFolderOf(data_, set->folder))
        edits.items.push_back({tr("remake.names"), [this] { offerNames(); }});
    items.push_back({tr("remake.edit"), [this, edits] { open_(edits); }});
    if (!set->unmade()) items.push_back({tr("remake.export"), [this] { opener_.saveAsOsz(set_); }});
    return items;
}

void RemakeMenus::readAndOffer() {
    if (set_->isDraft) {
        if (drafts_.set() != set_) return;
        book_ = drafts_.recipes();
        return offer();
    }
    using Found = std::pair<RecipeBook, std::filesystem::path>;
    const auto read = [&files = data_.files(), set = set_, audio = map_.audio](Job&) {
        const Folder folder = set->open();
        const Folder::File* music = findMusic(folder, {.audioFile = audio});
        return Found(loadRecipeBook(files, pathFromUtf8(set->folder)), music ? music->path : "");
    };
    queue_.replace(read, [this, set = set_](const Found& found) {
        if (set != set_) return;
        std::tie(book_, music_) = found;
        offer();
    });
}

void RemakeMenus::offer() {
    const Recipe recipe = recipeOf(map_.key);
    Popup::Content menu{.title = tr("remake.title"), .note = set_->isDraft ? "" : tr("remake.note")};
    int lastTake = 1;
    for (const auto& entry : book_) lastTake = std::max(lastTake, entry.second.take);
    menu.items = {itemFor(tr("remake.lanes"), tr("remake.lanes_help"),
                          [lastTake](Recipe& each) { each.take = lastTake % Recipe::kLastTake + 1; }),
                  itemFor(
                      tr("remake.no_holds"), tr("remake.no_holds_help"),
                      [on = !recipe.noHolds](Recipe& each) { each.noHolds = on; }, recipe.noHolds),
                  itemFor(
                      tr("remake.short"), tr("remake.short_help"),
                      [on = !recipe.shortCut](Recipe& each) { each.shortCut = on; }, recipe.shortCut),
                  {.label = tr("remake.tempo"),
                   .choose = [this] { offerTempos(); },
                   .detail = tr("remake.bpm", formatFixed(map_.bpm, 0)),
                   .explanation = tr("remake.tempo_help")},
                  {.label = tr("remake.lean"),
                   .choose = [this] { offerPatterns(); },
                   .explanation = tr("remake.lean_help")}};

    const std::optional<Recipe> mine = atMyLevel(coach_, recipe);
    const auto addMine = [this, mine] {
        if (!mine) return shell_.notices.tell(tr("remake.my_level_unknown"));
        set_->isDraft ? drafts_.remake([&mine](Recipes& recipes) { recipes.second = mine; }, true)
                      : order(*mine);
    };
    menu.items.push_back({.label = tr("remake.my_level"),
                          .choose = addMine,
                          .detail = mine ? tr("remake.rating", formatFixed(mine->rating, 1)) : "",
                          .explanation = !mine        ? tr("remake.my_level_unknown")
                                         : mine->lean ? tr("remake.my_level_leans", patternWord(*mine->lean))
                                                      : tr("remake.my_level_help")});
    open_(std::move(menu));
}

void RemakeMenus::offerTempos() {
    const Recipe recipe = recipeOf(map_.key);
    Popup::Content menu{.title = tr("remake.tempo_title")};
    const auto offerTempo = [&](TempoChoice tempo, std::string label, std::string why) {
        const auto change = [tempo](Recipe& each) {
            each.tempo = tempo;
            each.bpm = 0;
        };
        menu.items.push_back(
            itemFor(std::move(label), std::move(why), change, recipe.bpm == 0 && tempo == recipe.tempo));
        if (recipe.bpm == 0)
            menu.items.back().detail = tr(
                "remake.bpm", formatFixed(map_.bpm / factorOfTempo(recipe.tempo) * factorOfTempo(tempo), 0));
    };
    offerTempo(TempoChoice::AsHeard, tr("remake.tempo_first"), tr("remake.tempo_first_help"));
    offerTempo(TempoChoice::Double, tr("remake.tempo_double"), tr("remake.tempo_double_help"));
    offerTempo(TempoChoice::Half, tr("remake.tempo_half"), tr("remake.tempo_half_help"));

    const auto take = [this](const std::string& text) {
        const double bpm = parseTypedNumber(text).value_or(0);
        if (bpm < Recipe::kLeastBpm || bpm > Recipe::kMostBpm)
            return shell_.notices.warn(msg("remake.bpm_range", Recipe::kLeastBpm, Recipe::kMostBpm));
        apply([bpm](Recipe& each) {
            each.tempo = TempoChoice::AsHeard;
            each.bpm = bpm;
        });
    };
    menu.items.push_back(
        {.label = tr("remake.tempo_own"),
         .choose = [this, take] { ask(tr("remake.tempo_own_title"), formatFixed(map_.bpm, 0), take); },
         .ticked = recipe.bpm != 0,
         .explanation = tr("remake.tempo_own_help")});
    open_(std::move(menu));
}

void RemakeMenus::offerPatterns() {
    const std::optional<Pattern> lean = recipeOf(map_.key).lean;
    const std::optional<Pattern> weakest = coach_.weakestPattern();
    Popup::Content menu{.title = tr("remake.lean_title")};
    for (const Pattern pattern : kPatterns) {
        Popup::Item item = itemFor(
            patternTitle(pattern).translated(), patternMeaning(pattern),
            [pattern](Recipe& each) { each.lean = pattern; }, pattern == lean);
        if (pattern == weakest) item.detail = tr("remake.weakest");
        menu.items.insert(pattern == weakest ? menu.items.begin() : menu.items.end(), std::move(item));
    }
    if (lean)
        menu.items.push_back(itemFor(tr("remake.no_lean"), tr("remake.no_lean_help"),
                                     [](Recipe& each) { each.lean.reset(); }));
    open_(std::move(menu));
}

void RemakeMenus::offerNames() {
    const auto itemOf = [this](const std::string& label, std::string ChosenNames::* name) {
        const ChosenNames now{set_->titleUnicode, set_->artistUnicode};
        const auto take = [this, now, name](const std::string& text) {
            ChosenNames names = now;
            names.*name = osuLineOf(text);
            if (!(names.*name).empty() && names.*name != now.*name) rename(names);
        };
        return Popup::Item{
            .label = label, .choose = [=, this] { ask(label, now.*name, take); }, .explanation = now.*name};
    };
    open_({.title = tr("remake.names_title"),
           .items = {itemOf(tr("remake.name_title"), &ChosenNames::title),
                     itemOf(tr("remake.name_artist"), &ChosenNames::artist)},
           .note = tr("remake.names_note")});
}

void RemakeMenus::ask(const std::string& title, const std::string& text,
                      const std::function<void(const std::string&)>& take) {
    open_(textPopup(shell_.machine, {title, text, take}));
}

Popup::Item RemakeMenus::itemFor(std::string label, std::string explanation, const Change& change,
                                 bool ticked) {
    return {.label = std::move(label),
            .choose = [this, change] { apply(change); },
            .ticked = ticked,
            .explanation = std::move(explanation)};
}

bool RemakeMenus::isWanted(MapKey map) const {
    const auto holdsIt = [map](const auto& collection) { return collection.second.maps.contains(map); };
    return !history_.plays()->of(map).empty() || !history_.plays()->asideOf(map).empty() ||
           std::ranges::any_of(collections_.current()->own, holdsIt);
}

void RemakeMenus::apply(const Change& change) {
    if (set_->isDraft) {
        return drafts_.remake(
            [&change](Recipes& recipes) {
                change(recipes.first);
                if (recipes.second) change(*recipes.second);
            },
            recipeOf(map_.key).rating > 0);
    }
    Recipe recipe = recipeOf(map_.key);
    change(recipe);
    order(recipe);
}

// A map at a rating replaces only others of its kind, and so do the five levels.
void RemakeMenus::order(Recipe recipe) {
    if (music_.empty()) return shell_.notices.warn(named(set_->titleUnicode, msg("making.music_missing")));
    recipe.beginner = recipe.rating == 0;
    Remake remake{recipe, set_->titleUnicode, set_->artistUnicode, {}, set_->folder};
    for (const MapInfo& map : set_->maps) {
        if (!isWanted(map.key) && (recipeOf(map.key).rating == 0) == (recipe.rating == 0))
            remake.replaceable.push_back(map.key);
    }
    opener_.order({.file = music_,
                   .remake = std::move(remake),
                   .stars = map_.stars(),
                   .lent = set_->lender ? set_ : nullptr});
}

void RemakeMenus::rename(const ChosenNames& names) {
    if (!set_->unmade() && !set_->isDraft) return drafts_.rename(*set_, names);
    // A scan may have moved the selection since the menu was opened.
    drafts_.await([&drafts = drafts_, key = set_->key, names] {
        if (drafts.set()->key == key) drafts.keep(drafts.set(), names);
    });
}

}  // namespace koolkey
