#include "library/lazer/lazer_database.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/hash.h"
#include "base/lanes.h"
#include "realm_table.h"

namespace koolkey {
namespace {

constexpr std::size_t kNoLazerRow = RealmTable::kNoRow;

std::string copyRealmText(RealmFile& file, std::string_view text) {
    return std::string(file.spend(text.size()) ? text : std::string_view());
}

// The files that sets and skins list.
class LazerFileTables {
public:
    explicit LazerFileTables(RealmFile& file)
        : file_(file), usages_(file, "RealmNamedFileUsage"), names_(usages_.texts("Filename")) {
        RealmTable stored(file, "File");
        hashes_ = stored.texts("Hash");
        storedRows_ = usages_.links("File", stored);
    }

    // For each row of `owners`.
    std::vector<std::vector<LazerFile>> filesOf(RealmTable& owners) {
        std::vector<std::vector<LazerFile>> all;
        for (const std::vector<std::size_t>& usages : owners.linkLists("Files", usages_)) {
            std::vector<LazerFile>& files = all.emplace_back();
            files.reserve(usages.size());
            for (const std::size_t usage : usages) {
                Sha256 hash{};
                if (storedRows_[usage] != kNoLazerRow && parseDigest(hashes_[storedRows_[usage]], hash))
                    files.push_back({copyRealmText(file_, names_[usage]), hash});
            }
        }
        return all;
    }

private:
    RealmFile& file_;
    RealmTable usages_;
    std::vector<std::string_view> names_;
    std::vector<std::string_view> hashes_;
    std::vector<std::size_t> storedRows_;
};

// For each row of `sets`.
std::vector<std::vector<LazerMap>> readLazerMaps(RealmFile& file, RealmTable& sets) {
    RealmTable maps(file, "Beatmap");
    RealmTable rulesets(file, "Ruleset");
    RealmTable difficulties(file, "BeatmapDifficulty");
    const auto hashes = maps.texts("Hash");
    const auto hidden = maps.bools("Hidden");
    const auto rulesetRows = maps.links("Ruleset", rulesets);
    const auto difficultyRows = maps.links("Difficulty", difficulties);
    const auto rulesetNames = rulesets.texts("ShortName");
    const auto circleSizes = difficulties.floats("CircleSize");
    std::vector<std::vector<LazerMap>> all;
    for (const std::vector<std::size_t>& rows : sets.linkLists("Beatmaps", maps)) {
        std::vector<LazerMap>& ofSet = all.emplace_back();
        for (const std::size_t row : rows) {
            LazerMap map{.hidden = hidden[row]};
            if (rulesetRows[row] != kNoLazerRow)
                map.ruleset = copyRealmText(file, rulesetNames[rulesetRows[row]]);
            if (difficultyRows[row] != kNoLazerRow) map.circleSize = circleSizes[difficultyRows[row]];
            if (parseDigest(hashes[row], map.hash)) ofSet.push_back(std::move(map));
        }
    }
    return all;
}

std::vector<LazerSet> readLazerSets(RealmFile& file, LazerFileTables& fileTables) {
    RealmTable table(file, "BeatmapSet");
    const auto ids = table.uuids("ID");
    const auto added = table.times("DateAdded");
    const auto deleted = table.bools("DeletePending");
    const auto builtIn =
        table.has("Protected") ? table.bools("Protected") : std::vector<bool>(table.rowCount());
    auto files = fileTables.filesOf(table);
    auto maps = readLazerMaps(file, table);
    std::vector<LazerSet> sets;
    for (std::size_t row = 0; row < table.rowCount() && !file.failed(); ++row) {
        sets.push_back({digestText(ids[row]), added[row], deleted[row], std::move(files[row]),
                        std::move(maps[row]), builtIn[row]});
    }
    return sets;
}

std::vector<LazerSkinRecord> readLazerSkins(RealmFile& file, LazerFileTables& fileTables) {
    RealmTable table(file, "Skin");
    const auto ids = table.uuids("ID");
    const auto names = table.texts("Name");
    const auto deleted = table.bools("DeletePending");
    auto files = fileTables.filesOf(table);
    std::vector<LazerSkinRecord> skins;
    for (std::size_t row = 0; row < table.rowCount() && !file.failed(); ++row)
        skins.push_back(
            {digestText(ids[row]), copyRealmText(file, names[row]), deleted[row], std::move(files[row])});
    return skins;
}

std::vector<OsuCollection> readLazerCollections(RealmFile& file) {
    std::vector<OsuCollection> collections;
    // Lazer kept them elsewhere until July 2022.
    if (!RealmTable::exists(file, "BeatmapCollection")) return collections;
    RealmTable table(file, "BeatmapCollection");
    const auto names = table.texts("Name");
    const auto members = table.textLists("BeatmapMD5Hashes");
    for (std::size_t row = 0; row < table.rowCount() && !file.failed(); ++row) {
        collections.push_back({copyRealmText(file, names[row]), std::string(kLazerName)});
        for (const std::string_view member : members[row]) {
            if (Md5 md5{}; parseDigest(member, md5)) collections.back().maps.push_back(md5);
        }
    }
    return collections;
}

// It has a reading of its own, so that a change to these tables never costs the player their songs.
LazerManiaSettings readLazerManiaSettings(std::string_view bytes) {
    RealmFile file(bytes);
    RealmTable bindings(file, "KeyBinding");
    const auto boundIn = bindings.texts("RulesetName");
    const auto laneCounts = bindings.integers("Variant");
    const auto actions = bindings.integers("Action");
    const auto keys = bindings.texts("KeyCombination");
    // A lane has a second row, which is usually for no key. The first lane's number differs by release.
    std::map<std::int64_t, std::string> lanes;
    for (std::size_t row = 0; row < bindings.rowCount(); ++row) {
        if (boundIn[row] == "mania" && laneCounts[row] == kLaneCount && keys[row] != "0")
            lanes.emplace(actions[row], copyRealmText(file, keys[row]));
    }
    LazerManiaSettings mania;
    for (const auto& lane : lanes) mania.keys.push_back(lane.second);

    RealmTable settings(file, "RulesetSetting");
    const auto setIn = settings.texts("RulesetName");
    const auto names = settings.texts("Key");
    const auto values = settings.texts("Value");
    for (std::size_t row = 0; row < settings.rowCount(); ++row) {
        if (setIn[row] == "mania")
            mania.values.emplace(copyRealmText(file, names[row]), copyRealmText(file, values[row]));
    }
    return file.failed() ? LazerManiaSettings() : mania;
}

std::vector<const LazerFile*> filesOfShownMaps(const LazerSet& set, bool onlyFourKeys) {
    std::set<Sha256> wanted;
    for (const LazerMap& map : set.maps) {
        // Near enough is left to the map's reader to decide.
        const bool fourKeys = map.ruleset == "mania" && std::abs(map.circleSize - kLaneCount) <= 0.5F;
        if ((fourKeys || !onlyFourKeys) && !map.hidden && !set.deleted && !set.builtIn)
            wanted.insert(map.hash);
    }
    std::vector<const LazerFile*> files;
    for (const LazerFile& file : set.files) {
        if (wanted.erase(file.hash) > 0) files.push_back(&file);
    }
    return files;
}

}  // namespace

std::vector<const LazerFile*> LazerSet::playableFiles() const {
    return filesOfShownMaps(*this, true);
}

std::vector<const LazerFile*> LazerSet::listedFiles() const {
    const std::vector<const LazerFile*> playable = playableFiles();
    return playable.empty() ? filesOfShownMaps(*this, false) : playable;
}

Result<LazerDatabase> parseLazerDatabase(std::string_view bytes) {
    RealmFile file(bytes);
    LazerDatabase database;
    if (file.top().count > 0) {
        LazerFileTables fileTables(file);
        database.sets = readLazerSets(file, fileTables);
        database.skins = readLazerSkins(file, fileTables);
        database.collections = readLazerCollections(file);
        database.mania = readLazerManiaSettings(bytes);
    }
    if (file.failed()) return file.error();
    return database;
}

}  // namespace koolkey
