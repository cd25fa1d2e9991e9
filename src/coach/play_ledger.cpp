#include "coach/play_ledger.h"

#include <algorithm>

#include "base/hash.h"
#include "coach/play_index.h"
#include "library/song_index.h"
#include "play/performance.h"

namespace koolkey {
namespace {

// The readers' version is raised with every change to patterns or ratings.
constexpr std::uint32_t kStudyVersion = kEvidenceVersion << 16 | kMapReadingVersion;

std::filesystem::path playIndexFile(const DataFolder& data) {
    return data.root() / "plays.index";
}

// The name of our own file follows from its content. That of osu! need not.
std::uint64_t studyIdOf(const StoredPlay& play) {
    Hash hash;
    hash.add(play.summary.map.value);
    if (play.summary.fromOsu) hash.add(static_cast<std::uint64_t>(play.summary.playedAt));
    return hash.add(utf8(play.file.filename())).value();
}

bool needsJudgingAgain(const StudiedPlay& play, const SongList& songs) {
    return play.version != kStudyVersion && songs.find(play.summary.map);
}

SharedMap mapWithKey(MapKey key, const SongList& songs) {
    const std::optional<SongList::Place> place = songs.find(key);
    if (!place) return nullptr;
    const Result<SharedMap> map = place->set->load(*place->map);
    return map && (*map)->key == key ? *map : nullptr;
}

}  // namespace

AllPlays playsToStudy(const DataFolder& data, const OsuPlayList& osuPlays, const MayGoOn& mayGoOn) {
    AllPlays found = listPlayFiles(data, mayGoOn);
    found.complete = found.complete && osuPlays.complete;
    for (const std::vector<StoredPlay>* plays : {&osuPlays.plays, &osuPlays.withoutMap})
        found.plays.insert(found.plays.end(), plays->begin(), plays->end());
    return found;
}

PlayLedger::PlayLedger(DataFolder data) : data_(std::move(data)) {
    const Result<std::string> bytes = data_.files().read(playIndexFile(data_), 512 * kMegabyte);
    if (!bytes) return;
    mayWrite_ = !isNewerPlayIndex(*bytes);
    for (const SharedStudy& play : decodePlayIndex(*bytes)) plays_[play->id] = play;
}

void PlayLedger::add(const StoredPlay& play, const LoadedMap& map) {
    Result<Replay> replay = play.replay(data_.files());
    if (!replay) return;
    ofThisRun_.insert(studyIdOf(play));
    study(studyIdOf(play), std::move(*replay), &map);
}

void PlayLedger::study(std::uint64_t id, Replay replay, const LoadedMap* map) {
    StudiedPlay play{.id = id, .summary = std::move(replay.summary)};
    if (map) {
        play.version = kStudyVersion;
        play.evidence =
            gatherEvidence(judgeRecordedPlay(map->chart, play.summary.mods, replay.edges).performance);
    }
    plays_[id] = std::make_shared<const StudiedPlay>(std::move(play));
    unsaved_ = unreported_ = true;
}

Warnings PlayLedger::catchUp(const AllPlays& found, const SongList& songs, const Progress& progress) {
    std::set<std::uint64_t> listed;
    std::vector<const StoredPlay*> due;
    for (const StoredPlay& play : found.plays) {
        const std::uint64_t id = studyIdOf(play);
        const auto known = plays_.find(id);
        if (!listed.insert(id).second) continue;
        // Without its map, a play from osu! has not even a name.
        if (play.summary.fromOsu && !songs.find(play.summary.map)) continue;
        if (known == plays_.end() || needsJudgingAgain(*known->second, songs)) due.push_back(&play);
    }
    if (found.complete) forgetAllBut(listed);

    std::ranges::stable_sort(due, {}, [](const StoredPlay* play) { return play->summary.map; });
    Warnings warnings;
    SharedMap map;
    for (std::size_t i = 0; i < due.size() && progress(static_cast<int>(i), static_cast<int>(due.size()));
         ++i) {
        const MapKey key = due[i]->summary.map;
        if (i == 0 || due[i - 1]->summary.map != key) map = mapWithKey(key, songs);
        const std::uint64_t id = studyIdOf(*due[i]);
        if (!map && plays_.contains(id)) continue;
        Result<Replay> replay = due[i]->replay(data_.files());
        if (!replay) {
            warnings.push_back(replay.error().message);
        } else if (replay->summary.map == key) {
            study(id, std::move(*replay), map.get());
        }
    }
    return warnings;
}

void PlayLedger::forgetAllBut(const std::set<std::uint64_t>& listed) {
    const auto gone = [&](const auto& entry) {
        return !listed.contains(entry.first) && !ofThisRun_.contains(entry.first);
    };
    if (std::erase_if(plays_, gone) > 0) unsaved_ = unreported_ = true;
}

bool PlayLedger::awaitsMapIn(const SongList& songs) const {
    return std::ranges::any_of(plays_,
                               [&](const auto& entry) { return needsJudgingAgain(*entry.second, songs); });
}

std::vector<SharedStudy> PlayLedger::all() const {
    std::vector<SharedStudy> plays;
    plays.reserve(plays_.size());
    for (const auto& entry : plays_) plays.push_back(entry.second);
    return plays;
}

CoachReport PlayLedger::report() {
    unreported_ = false;
    return reportOn(all(), dateNow());
}

Status PlayLedger::save() {
    if (!unsaved_ || !mayWrite_) return {};
    // No lock: what two copies lose between them is judged again.
    Status saved = data_.save(playIndexFile(data_), encodePlayIndex(all()));
    unsaved_ = !saved;
    return saved;
}

}  // namespace koolkey
