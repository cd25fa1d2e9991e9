#include "plays/play.h"

#include <tuple>

#include "base/hash.h"
#include "base/text.h"
#include "play/performance.h"
#include "store/osu/osr.h"

namespace koolkey {

bool Play::isWhollyStudied() const {
    std::int64_t judged = 0;
    for (const Passage& passage : evidence.passages) judged += passage.judged;
    return judged > 0 && 3 * judged >= 2 * std::int64_t{summary.score.judged()};
}

Result<Replay> Play::replay(const FileSystem& files) const {
    if (unsaved) return *unsaved;
    if (file.empty()) return Error{msg("replay.gone")};
    if (summary.fromOsu) {
        const Result<Osr> osr = loadOsr(files, pathFromUtf8(file));
        if (!osr) return named(file, osr.error());
        return Replay{summary, osr->edges(), osr->play};
    }
    Result<Replay> loaded = loadReplay(files, pathFromUtf8(file));
    if (!loaded) return named(file, loaded.error());
    return loaded;
}

Message shownNameOf(const Play& play) {
    return play.player == kUnnamedPlayer ? msg("replay_file.someone") : Message::verbatim(play.player);
}

PlayId playIdOf(MapKey map, std::string_view fileName) {
    return Hash().add(map.value).add(fileName).value();
}

PlayId playIdOf(MapKey map, Rate rate, const OsuPlay& play) {
    Hash hash;
    hash.add(map.value).add(static_cast<std::uint64_t>(rate.percent));
    for (const LaneEdge& edge : play.edges)
        hash.add(static_cast<std::uint64_t>(edge.time) * kLaneCount + static_cast<std::uint64_t>(edge.lane));
    return hash.value();
}

bool isSameChallenge(const Mods& a, const Mods& b) {
    return withChallengeOf(a, b) == b;
}

Mods withChallengeOf(const Mods& other, Mods mods) {
    mods.rate = other.rate;
    mods.noHolds = other.noHolds;
    mods.noMines = other.noMines;
    mods.noScrollChanges = other.noScrollChanges;
    return mods;
}

bool isBetterPlay(const PlaySummary& a, const PlaySummary& b) {
    const auto merit = [](const PlaySummary& play) {
        return std::tuple(!play.failed, play.score.accuracy(), play.score.total);
    };
    return merit(a) > merit(b);
}

std::filesystem::path scoreFolder(const DataFolder& data, MapKey map) {
    return data.scores() / mapKeyText(map);
}

Play unsavedPlay(const DataFolder& data, const Replay& replay) {
    // The name follows from the content, so no other play is ever written over, and no lock is needed.
    const std::string name = std::to_string(replay.summary.playedAt) + '-' +
                             formatHex(Hash().add(encodeReplay(replay)).value()) +
                             std::string(kReplayExtension);
    return {.id = playIdOf(replay.summary.map, name),
            .summary = replay.summary,
            .file = utf8(scoreFolder(data, replay.summary.map) / name),
            .player = replay.player,
            .unsaved = std::make_shared<const Replay>(replay)};
}

Status savePlay(const DataFolder& data, const Play& unsaved) {
    const Status saved = data.save(pathFromUtf8(unsaved.file), encodeReplay(*unsaved.unsaved));
    return saved ? saved : Error{msg("replay.score_unsaved", utf8(data.scores()), saved.error().message)};
}

Play playOfOpenedReplay(const DataFolder& data, const Replay& opened, const Chart& map) {
    const PlaySummary& claimed = opened.summary;
    const std::filesystem::path folder = scoreFolder(data, claimed.map);
    const Result<std::vector<FolderEntry>> entries = data.files().list(folder);
    for (const FolderEntry& entry : entries ? *entries : std::vector<FolderEntry>()) {
        if (!endsWithIgnoringCase(entry.name, kReplayExtension)) continue;
        const std::filesystem::path file = folder / pathFromUtf8(entry.name);
        const Result<Replay> stored = loadReplay(data.files(), file);
        // A file that is locked just now is known by the date in its name.
        if (!stored && entry.name.starts_with(std::to_string(claimed.playedAt) + '-'))
            return {.id = playIdOf(claimed.map, entry.name), .summary = claimed, .file = utf8(file)};
        if (!stored || stored->summary.playedAt != claimed.playedAt || stored->edges != opened.edges)
            continue;
        return {.id = playIdOf(claimed.map, entry.name),
                .summary = stored->summary,
                .file = utf8(file),
                .player = stored->player};
    }
    Replay theirs = recordPlay(claimed.map, judgeRecordedPlay(map, claimed.mods, opened.edges).performance);
    theirs.summary.playedAt = claimed.playedAt;
    theirs.edges = opened.edges;
    theirs.stalls = opened.stalls;
    theirs.player = trim(opened.player).empty() ? kUnnamedPlayer : trim(opened.player);
    return unsavedPlay(data, theirs);
}

bool mayHavePlayFiles(const DataFolder& data, MapKey map) {
    const Result<std::vector<FolderEntry>> entries = data.files().list(scoreFolder(data, map));
    return entries ? !entries->empty() : !entries.error().notFound;
}

}  // namespace koolkey
