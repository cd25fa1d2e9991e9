#include "app/skins.h"

#include "library/import.h"

namespace koolkey {

void Skins::choose(std::string value) {
    preferences_.setSkinName(std::move(value));
    notices_.withdraw(kTopic);
    load();
}

bool Skins::prepare() {
    if (!skin_ && !loading_.busy()) load();
    return !loading_.busy();
}

void Skins::load() {
    const auto work = [environment = environment_, name = preferences_.skinName()](Job&) -> Result<Skin> {
        if (!isLazerSkinId(name)) return loadSkin(environment.graphics, environment.data.files(), name);
        const Result<LazerSkin> skin = findLazerSkin(environment.findGames(), name);
        if (!skin) return skin.error();
        return loadOsuSkin(environment.graphics, skin->open());
    };
    loading_.replace(work, [this](Result<Skin> loaded) {
        if (!loaded) notices_.warn(loaded.error().message, kTopic);
        skin_ = loaded ? std::move(*loaded) : builtInSkin(environment_.graphics, kBuiltInSkins.front());
        notices_.warn(skin_->warnings, kTopic);
        ++generation_;
    });
}

void Skins::list(JobQueue& queue, std::function<void(std::vector<Choice>)> then) const {
    const auto work = [environment = environment_,
                       withLazer = !preferences_.settings().gamesTurnedOff.contains("lazer")](Job&) {
        const std::vector<FoundGame> games = environment.findGames();
        std::vector<std::filesystem::path> parents{environment.data.skins()};
        for (const FoundGame& game : games)
            parents.insert(parents.end(), game.skinFolders.begin(), game.skinFolders.end());
        std::vector<Choice> choices;
        for (const SkinFolder& skin : listSkins(environment.data.files(), parents))
            choices.push_back({utf8(skin.folder), skin.name});
        for (const LazerSkin& skin : withLazer ? lazerSkinsOf(games) : std::vector<LazerSkin>())
            choices.push_back({skin.id, skin.name});
        return choices;
    };
    queue.replace(work, std::move(then));
}

}  // namespace koolkey
