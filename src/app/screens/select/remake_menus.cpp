#include "app/screens/select/remake_menus.h"

#include "app/widgets/pattern_art.h"
#include "app/work_orders.h"
#include "base/storable_name.h"
#include "base/text.h"
#include "chart/set_sounds.h"
#include "workshop/recipe_book.h"

namespace koolkey {
namespace {

double factorOfTempo(TempoChoice tempo) {
    return tempo == TempoChoice::AsHeard ? 1 : (tempo == TempoChoice::Double ? 2 : 0.5);
}

// Each choice changes one thing of how the selected map was made. Its items own copies of it.
class RemakeMenu {
public:
    RemakeMenu(Context& context, const SongCatalog& catalog, SharedSet set, const MapInfo& map,
               std::function<void(Popup::Content)> open)
        : game_(context), catalog_(catalog), set_(std::move(set)), map_(map), open_(std::move(open)) {
        for (const auto& [key, recipe] :
             loadRecipeBook(game_.profile.data().files(), pathFromUtf8(set_->folder))) {
            if (key == map.key) recipe_ = recipe;
            lastTake_ = std::max(lastTake_, recipe.take);
        }
    }

    void offer() const {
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
                              .choose = [menu = *this] { menu.offerPatterns(); },
                              .explanation = "More of one kind of notes, to practise it"});
        open_(std::move(menu));
    }

private:
    void offerPatterns() const {
        const std::optional<Pattern> weakest = game_.coach.weakestPattern();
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

    Popup::Item itemFor(std::string label, std::string explanation, const Recipe& recipe) const {
        return {.label = std::move(label),
                .choose = [menu = *this, recipe] { menu.order(recipe); },
                .explanation = std::move(explanation)};
    }

    bool isWanted(MapKey map) const {
        const auto holdsIt = [map](const auto& collection) { return collection.second.maps.contains(map); };
        return !game_.profile.scores().plays(map).empty() ||
               !game_.profile.osuPlays().list()->of(map).empty() ||
               std::ranges::any_of(catalog_.shelves().collections, holdsIt);
    }

    void order(const Recipe& recipe) const {
        const Folder folder = set_->open();
        const Folder::File* music = findMusic(folder, {.audioFile = map_.audio});
        if (!music) return game_.notices.warn("The music of " + set_->titleUnicode + " is missing.");
        Remake remake{recipe, set_->titleUnicode, set_->artistUnicode};
        for (const MapInfo& map : set_->maps) {
            game_.profile.scores().refresh(map.key);  // Another copy of the game may have played it.
            if (!isWanted(map.key)) remake.replaceable.push_back(map.key);
        }
        game_.orders.waiting.push_back({music->path, std::move(remake), map_.stars()});
    }

    Context& game_;
    const SongCatalog& catalog_;
    SharedSet set_;
    const MapInfo& map_;  // Lives as long as the set.
    std::function<void(Popup::Content)> open_;
    Recipe recipe_;
    int lastTake_ = 1;
};

}  // namespace

bool isGeneratedSet(const SongSet& set) {
    return isGenerated({.creator = set.creator, .tags = set.words});
}

std::vector<Popup::Item> generatedSetItems(Context& context, const SongCatalog& catalog, const SharedSet& set,
                                           const MapInfo& map,
                                           const std::function<void(Popup::Content)>& open) {
    const auto askWhereToSave = [&context, set] {
        constexpr std::size_t kLongestName = 100;
        context.orders.toSave = set;
        context.machine.askWhereToSave(storablePrefix(set->artist + " - " + set->title, kLongestName) +
                                       ".osz");
    };
    return {{"Make the maps again…",
             [&context, &catalog, set, &map, open] { RemakeMenu(context, catalog, set, map, open).offer(); }},
            {"Save for osu! as .osz…", askWhereToSave}};
}

}  // namespace koolkey
