#include "app/screens/select/remake_menus.h"

#include "app/widgets/pattern_art.h"

#include "base/text.h"
#include "chart/set_sounds.h"
#include "workshop/recipe_book.h"

namespace koolkey {
namespace {

double factorOfTempo(TempoChoice tempo) {
    return tempo == TempoChoice::AsHeard ? 1 : (tempo == TempoChoice::Double ? 2 : 0.5);
}

}  // namespace

void RemakeMenus::offer() {
    Popup::Content menu{
        .title = "Make the maps again",
        .note = "Those with scores, or in a collection, stay in the set. New ones replace the others."};
    menu.items.push_back(itemFor("With other lanes", "The same rhythm, on other keys",
                                 {lastTake_ % Recipe::kLastTake + 1, recipe_.tempo, recipe_.lean}));
    const auto offerTempo = [&](TempoChoice tempo, const std::string& label, const std::string& why) {
        if (tempo == recipe_.tempo) return;
        menu.items.push_back(itemFor(label, why, {recipe_.take, tempo, recipe_.lean}));
        menu.items.back().detail =
            formatFixed(map_.bpm / factorOfTempo(recipe_.tempo) * factorOfTempo(tempo), 0) + " BPM";
    };
    offerTempo(TempoChoice::AsHeard, "At the first tempo", "As Koolkey heard it");
    offerTempo(TempoChoice::Double, "At double the tempo", "If the song feels faster than its maps");
    offerTempo(TempoChoice::Half, "At half the tempo", "If the song feels slower than its maps");
    menu.items.push_back({.label = "Leaning to a pattern…",
                          .choose = [this] { offerPatterns(); },
                          .explanation = "More of one kind of notes, to practise it"});
    open_(std::move(menu));
}

void RemakeMenus::offerPatterns() {
    const std::optional<Pattern> weakest = coach_.weakestPattern();
    Popup::Content menu{.title = "Lean to a pattern"};
    for (const Pattern pattern : kPatterns) {
        Popup::Item item = itemFor(patternLabel(pattern), std::string(patternMeaning(pattern)),
                                   {recipe_.take, recipe_.tempo, pattern});
        item.ticked = pattern == recipe_.lean;
        if (pattern == weakest) item.detail = "Your weakest";
        menu.items.insert(pattern == weakest ? menu.items.begin() : menu.items.end(), std::move(item));
    }
    if (recipe_.lean)
        menu.items.push_back(
            itemFor("No pattern", "Whatever suits the music", {recipe_.take, recipe_.tempo}));
    open_(std::move(menu));
}

Popup::Item RemakeMenus::itemFor(std::string label, std::string explanation, const Recipe& recipe) {
    return {.label = std::move(label),
            .choose = [this, recipe] { order(recipe); },
            .explanation = std::move(explanation)};
}

bool RemakeMenus::isWanted(MapKey map) const {
    const auto holdsIt = [map](const auto& collection) { return collection.second.maps.contains(map); };
    return !history_.plays()->of(map).empty() || !history_.plays()->asideOf(map).empty() ||
           std::ranges::any_of(collections_.current()->own, holdsIt);
}

void RemakeMenus::order(const Recipe& recipe) {
    if (music_.empty())
        return shell_.notices.warn(Message::verbatim("The music of " + set_->titleUnicode + " is missing."));
    Remake remake{recipe, set_->titleUnicode, set_->artistUnicode, {}, set_->folder};
    for (const MapInfo& map : set_->maps) {
        if (!isWanted(map.key)) remake.replaceable.push_back(map.key);
    }
    opener_.order({music_, std::move(remake), map_.stars()});
}

bool isGeneratedSet(const SongSet& set) {
    return isGenerated({.creator = set.creator, .tags = set.words});
}

std::vector<Popup::Item> RemakeMenus::itemsFor(const SharedSet& set, const MapInfo& map) {
    using Found = std::pair<RecipeBook, std::filesystem::path>;
    const auto read = [&files = files_, set, audio = map.audio](Job&) {
        const Folder folder = set->open();
        const Folder::File* music = findMusic(folder, {.audioFile = audio});
        return Found(loadRecipeBook(files, pathFromUtf8(set->folder)), music ? music->path : "");
    };
    const auto show = [this, set, map](const Found& found) {
        set_ = set;
        map_ = map;
        music_ = found.second;
        recipe_ = found.first.contains(map.key) ? found.first.at(map.key) : Recipe();
        lastTake_ = 1;
        for (const auto& entry : found.first) lastTake_ = std::max(lastTake_, entry.second.take);
        offer();
    };
    return {{"Make the maps again…", [this, read, show] { queue_.replace(read, show); }},
            {"Save for osu! as .osz…", [this, set] { opener_.saveAsOsz(set); }}};
}

}  // namespace koolkey
