#include <algorithm>
#include <unordered_map>

#include "audio/tags/song_tags.h"
#include "base/hash.h"
#include "base/text.h"
#include "chart/reading.h"
#include "chart/set_sounds.h"
#include "chart/sound_length.h"
#include "folder_scan.h"

namespace koolkey {
namespace {

constexpr std::string_view kListedMusicEndings[] = {".mp3", ".ogg", ".oga",  ".flac", ".wav",
                                                    ".m4a", ".aac", ".opus", ".wma"};
// Shorter sounds are effects and ringtones, and longer ones are more than the map maker listens to.
constexpr double kShortestSongMs = 20'000;
constexpr double kLongestSongMs = 60 * 60'000;
// This is the shortest song at 16 kbit/s.
constexpr std::uint64_t kSmallestSongBytes = 40'000;

bool mayBeSong(const FolderEntry& file) {
    return file.size >= kSmallestSongBytes && endsWithAny(file.name, kListedMusicEndings) &&
           !file.name.starts_with("._");
}

std::string coverAmong(const std::vector<FolderEntry>& files) {
    constexpr std::string_view kPictureEndings[] = {".jpg", ".jpeg", ".png"};
    constexpr std::string_view kUsualNames[] = {"cover.", "folder.", "front.", "album."};
    std::vector<std::string_view> pictures;
    for (const FolderEntry& file : files) {
        if (!file.onlineOnly && endsWithAny(file.name, kPictureEndings)) pictures.push_back(file.name);
    }
    std::ranges::sort(pictures);
    for (const std::string_view usual : kUsualNames) {
        for (const std::string_view name : pictures) {
            if (equalsIgnoringCase(name.substr(0, usual.size()), usual)) return std::string(name);
        }
    }
    return pictures.size() == 1 ? std::string(pictures.front()) : "";
}

}  // namespace

std::string coverNameInTags(const std::string& musicFile) {
    return musicFile + ":cover";
}

MusicFiles::MusicFiles(const std::vector<FolderEntry>& all, LooseMusic which) : which_(which) {
    if (which == LooseMusic::None || std::ranges::none_of(all, mayBeSong)) return;
    cover_ = coverAmong(all);
    for (const FolderEntry& file : all) {
        if (!mayBeSong(file)) continue;
        Hash hash;
        hash.add(file.name).add(file.size).add(static_cast<std::uint64_t>(file.modified));
        files_.emplace_back(&file, hash.add(cover_).add(static_cast<std::uint64_t>(which)).value());
        stamp_ += Hash().add(files_.back().second).value();
    }
}

bool MusicFiles::addTo(IndexedFolder& folder, const IndexedFolder& known, const SharedSource& source,
                       const FolderReading& reading) const {
    if (files_.empty()) return true;
    // A sound that is no song has no set.
    std::unordered_map<std::uint64_t, std::shared_ptr<SongSet>> songs;
    for (const auto& set : known.sets) songs.emplace(set->maps.front().fileStamp, set);
    for (const RefusedMap& refused : known.refused) songs.emplace(refused.fileStamp, nullptr);

    bool complete = true;
    // Each reading goes through the whole folder, so it must get on by a share of what is known, however
    // late.
    const std::size_t leastToRead = 1 + songs.size() / 4;
    std::size_t readNow = 0;
    for (const auto& [file, stamp] : files_) {
        const auto listed = songs.find(stamp);
        const bool isNew = listed == songs.end();
        if (isNew && (reading.stop.stopRequested() || (readNow >= leastToRead && reading.isLate()))) {
            complete = false;
            continue;
        }
        const Result<std::shared_ptr<SongSet>> song =
            isNew ? read(*file, stamp, source, folder.name, reading) : listed->second;
        if (isNew && song) ++readNow;
        if (!song) {
            complete = false;
            folder.refused.push_back(
                {kNoStamp, file->onlineOnly ? Refusal::OnlineOnly : Refusal::Unreadable, file->name});
        } else if (*song) {
            folder.sets.push_back(*song);
        } else {
            folder.refused.push_back({stamp, Refusal::NotASong, ""});
        }
    }
    return complete;
}

Result<std::shared_ptr<SongSet>> MusicFiles::read(const FolderEntry& file, std::uint64_t stamp,
                                                  const SharedSource& source, const std::string& folder,
                                                  const FolderReading& reading) const {
    auto opened = file.onlineOnly ? Error{} : source->file(folder, file.name).open();
    if (!opened) return opened.error();
    const std::shared_ptr<ByteSource> bytes = std::move(*opened);
    SongTags tags = readSongTags(bytes, reading.platform ? reading.platform->decodeCodePage : nullptr);
    const std::optional<double> ms =
        tags.isForeign || tags.lengthMs ? tags.lengthMs : declaredSoundMs(*bytes);
    if (ms && (*ms < kShortestSongMs || *ms > kLongestSongMs)) return nullptr;

    const bool titled = !tags.title.empty();
    completeFromName(tags, std::string_view(file.name).substr(0, file.name.rfind('.')));
    if (which_ == LooseMusic::Named && !titled && tags.artist.empty()) return nullptr;
    completeWithStandIns(tags);
    ChartInfo info{.audioFile = file.name,
                   .backgroundFile = tags.cover.empty() ? cover_ : coverNameInTags(file.name)};
    info.title = info.titleUnicode = tags.title;
    info.artist = info.artistUnicode = tags.artist;

    auto song = std::make_shared<SongSet>(describeUnmade(info, file, musicHashOf(*bytes)));
    song->source = source;
    song->folder = folder;
    MapInfo& map = song->maps.front();
    map.key = {tags.soundMark};
    map.lengthMs = static_cast<Millis>(ms.value_or(0));
    map.fileStamp = stamp;
    return song;
}

}  // namespace koolkey
