#include "folder_scan.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <unordered_set>

#include "base/folder_walk.h"
#include "base/hash.h"
#include "base/text.h"
#include "chart/generated.h"
#include "chart/osu/osu_outline.h"
#include "chart/set_sounds.h"
#include "chart/stars.h"
#include "library/chosen_names.h"
#include "search_text.h"

namespace koolkey {
namespace {

// osu! allows 80 characters in a title and 1,000 in the tags. One odd map must not swell the index.
constexpr std::size_t kLongestListedText = 512;
constexpr std::size_t kLongestListedWords = 4096;

std::string clipped(std::string_view text, std::size_t mostBytes = kLongestListedText) {
    std::size_t size = std::min(text.size(), mostBytes);
    while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;
    return std::string(text.substr(0, size));
}

// A chart may leave its music to the files beside it, and is known by its music, so they count too, in
// whatever order.
std::uint64_t stampOfNeighbours(const std::vector<FolderEntry>& files) {
    std::uint64_t stamp = 0;
    for (const FolderEntry& file : files) {
        if (!formatOfFile(file.name))
            stamp +=
                Hash().add(file.name).add(file.size).add(static_cast<std::uint64_t>(file.modified)).value();
    }
    return stamp;
}

std::uint64_t stampOfFile(const FolderEntry& file, std::uint64_t neighbours) {
    return Hash()
        .add(file.name)
        .add(file.size)
        .add(static_cast<std::uint64_t>(file.modified))
        .add(neighbours)
        .value();
}

// The chart files of a folder.
struct StampedCharts {
    std::vector<std::pair<const FolderEntry*, std::uint64_t>> files;
    std::uint64_t stamp = 0;  // Of them all, in whatever order.

    explicit StampedCharts(const std::vector<FolderEntry>& all) {
        const std::uint64_t neighbours = stampOfNeighbours(all);
        for (const std::size_t i : chartFilesAmong(all)) {
            files.emplace_back(&all[i], stampOfFile(all[i], neighbours));
            stamp += Hash().add(files.back().second).value();
        }
    }

    // The charts' stamp covers the files beside them.
    std::uint64_t stampWith(const MusicFiles& music) const { return files.empty() ? music.stamp() : stamp; }
    bool areKnown(const IndexedFolder& known, const MusicFiles& music) const {
        return files.empty() && music.empty() ? known.empty() : known.stamp == stampWith(music);
    }
};

// A word that is part of one already there would be found anyway.
void addSearchWords(std::string& words, std::string_view folded) {
    for (const std::string_view word : split(folded, ' ')) {
        if (words.size() + word.size() > kLongestListedWords) return;
        if (words.find(word) == std::string::npos) words.append(word) += ' ';
    }
}

SongSet describeSet(const ChartInfo& info) {
    SongSet set{.title = clipped(info.title),
                .titleUnicode = clipped(info.titleUnicode),
                .artist = clipped(info.artist),
                .artistUnicode = clipped(info.artistUnicode),
                .creator = clipped(info.creator)};
    set.key = info.setKey.empty() ? setKeyOf(set.artist, set.title, set.creator)
                                  : clipped(info.setKey, kLongestListedWords);
    for (const std::string& name :
         {set.title, set.titleUnicode, set.artist, set.artistUnicode, set.creator, clipped(info.source)})
        set.words += searchFormsOfName(name) + ' ';
    set.words += searchForm(clipped(info.tags, kLongestListedWords));
    return set;
}

std::uint64_t hashOfNotes(const Chart& chart) {
    Hash hash;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        hash.add(chart.timing[lane].size());
        for (const Note& note : chart.timing[lane])
            hash.add(static_cast<std::uint64_t>(note.start) << 32 ^ static_cast<std::uint32_t>(note.end));
        for (const Mine& mine : chart.mines[lane]) hash.add(static_cast<std::uint64_t>(mine.time));
    }
    return hash.value();
}

MapInfo describeMap(const Chart& chart, MapKey key, const FolderEntry& file) {
    MapInfo map;
    map.key = key;
    map.notes = hashOfNotes(chart);
    map.version = clipped(chart.info.version);
    map.file = file.name;
    map.audio = clipped(chart.info.audioFile);
    map.background = clipped(chart.info.backgroundFile);
    map.previewMs = chart.info.previewTime;
    map.lengthMs = chart.lastEnd();
    map.bpm = static_cast<float>(chart.info.mainBpm);
    map.holds = chart.holdCount();
    map.mines = chart.mineCount();
    map.added = file.created;
    map.foldedVersion = searchFormsOfName(map.version);
    map.taps = chart.noteCount() - map.holds;
    map.indexedStars = static_cast<float>(starRating(chart));
    const ChartPatterns patterns = findPatterns(chart);
    map.indexedRating = static_cast<float>(patterns.rating);
    map.pattern = patterns.main;
    for (std::size_t i = 0; i < kPatternCount; ++i)
        map.patternPercents[i] = static_cast<std::uint8_t>(std::lround(100 * patterns.share[i]));
    return map;
}

bool mayGuideMaps(Refusal why, std::string_view file) {
    return (why == Refusal::OtherMode || why == Refusal::OtherKeyCount) && formatToTry(file).name == "osu";
}

// Gathers one folder's maps into sets.
class SetGatherer {
public:
    SetGatherer(const SharedSource& source, const std::string& folder, const std::vector<FolderEntry>& files)
        : source_(source), folder_(folder), files_(files) {
        if (std::ranges::count(files, ChosenNames::kFileName, &FolderEntry::name) == 0) return;
        const Folder::File file = source->file(folder, std::string(ChosenNames::kFileName));
        names_ = ChosenNames::read(&file);
    }

    void add(const SongSet& like, MapInfo map) {
        // A set from the index has the mark of its music, and one that was just read has not.
        const auto [place, isNew] = sets_.try_emplace(withoutMusicMark(like.key));
        SongSet& set = place->second;
        if (isNew) {
            set = {like.key,     like.title, like.titleUnicode, like.artist, like.artistUnicode,
                   like.creator, "",         source_,           folder_};
        }
        if (set.creator.empty()) set.creator = like.creator;
        addSearchWords(set.words, like.words);
        set.maps.push_back(std::move(map));
    }

    void refuse(RefusedMap map) { refused_.push_back(std::move(map)); }

    // Takes over what is known of the files with these stamps, and returns the stamps that it knew.
    std::unordered_set<std::uint64_t> keep(const IndexedFolder& known,
                                           const std::unordered_set<std::uint64_t>& stamps) {
        std::unordered_set<std::uint64_t> kept;
        const auto isCurrent = [&](std::uint64_t stamp) {
            return stamps.contains(stamp) && (kept.insert(stamp), true);
        };
        for (const auto& set : known.sets) {
            for (const MapInfo& map : set->maps) {
                if (!set->unmade() && isCurrent(map.fileStamp)) add(*set, map);
            }
        }
        for (const RefusedMap& map : known.refused) {
            // Without a 4-key map, the folder's song comes from these, so they are read again.
            if (sets_.empty() && mayGuideMaps(map.why, map.file)) continue;
            if (isCurrent(map.fileStamp)) refuse(map);
        }
        return kept;
    }

    // False if the file could not be read, which may pass.
    bool read(const FolderEntry& entry, std::uint64_t stamp, const Platform* platform) {
        if (entry.onlineOnly) {
            refuse({kNoStamp, Refusal::OnlineOnly, entry.name});
            return false;
        }
        const Folder::File file = source_->file(folder_, entry.name);
        // The reader, the digest and a guide share one reading.
        const Result<std::string> bytes = formatToTry(entry.name).name == "osu" && formatOfFile(entry.name)
                                              ? file.read(kLargestMapBytes)
                                              : Error{};
        std::vector<FileChart> charts = readChartFile(
            bytes ? Folder::File{file.name, {}, *bytes} : file, [this] { return listed(); }, filesAtHand(),
            ChartDetail::ForListing);
        bool anyPlayable = false;
        for (std::size_t index = 0; index < charts.size(); ++index) {
            FileChart& each = charts[index];
            if (!each.chart) continue;
            if (names_) names_->applyTo(each.chart->info);
            MapInfo map = describeMap(*each.chart, each.key, entry);
            map.chart = static_cast<std::int32_t>(index);
            map.fileStamp = stamp;
            map.music = musicOf(map.audio);
            if (bytes && platform) map.md5 = platform->md5(*bytes);
            add(describeSet(each.chart->info), std::move(map));
            anyPlayable = true;
        }
        // An empty difficulty beside others is no map that a player would miss.
        if (anyPlayable) return true;
        if (bytes && sets_.empty() && mayGuideMaps(charts.front().why, entry.name)) offerGuide(entry, *bytes);
        const bool readable = charts.front().why != Refusal::Unreadable;
        refuse({readable ? stamp : kNoStamp, charts.front().why, entry.name});
        return readable;
    }

    IndexedFolder finish() {
        IndexedFolder folder{.refused = std::move(refused_), .name = folder_};
        for (auto& entry : sets_) {
            SongSet& set = entry.second;
            std::ranges::sort(set.maps, {}, [](const MapInfo& map) {
                return std::tuple(map.stars(), std::string_view(map.file), map.chart);
            });
            set.makeKey();
            set.maps.shrink_to_fit();
            set.words.shrink_to_fit();
            folder.sets.push_back(std::make_shared<SongSet>(std::move(set)));
        }
        if (!sets_.empty()) return folder;
        for (auto& [music, guide] : guides_)
            folder.sets.push_back(std::make_shared<SongSet>(std::move(guide.song)));
        return folder;
    }

private:
    struct Guide {
        std::size_t objects = 0;
        SongSet song;
    };

    // Of the maps for one music, that with the most objects is to guide ours.
    void offerGuide(const FolderEntry& entry, const std::string& bytes) {
        const Result<std::string> text = decodeText(bytes);
        if (!text) return;
        OsuOutline outline = outlineOsu(*text);
        const std::uint64_t music = outline.notes.empty() ? 0 : musicOf(outline.info.audioFile);
        if (music == 0 || outline.notes.size() <= guides_[music].objects) return;
        ChartInfo& info = outline.info;
        if (info.titleUnicode.empty()) info.titleUnicode = info.title;
        if (info.artistUnicode.empty()) info.artistUnicode = info.artist;
        SongSet song = describeUnmade(info, entry, music);
        song.source = source_;
        song.folder = folder_;
        song.maps.front().lengthMs = std::ranges::max(outline.notes, {}, &OsuWrittenNote::end).end;
        guides_[music] = {outline.notes.size(), std::move(song)};
    }

    const Folder& listed() { return listed_ ? *listed_ : listed_.emplace(source_->open(folder_)); }

    // Listing the folder anew would slow a first scan, so it is done only for music in another folder.
    const Folder& filesAtHand() {
        if (atHand_) return *atHand_;
        std::vector<Folder::File> names;
        names.reserve(files_.size());
        for (const FolderEntry& file : files_) names.push_back({file.name});
        return atHand_.emplace(std::move(names));
    }

    std::uint64_t musicOf(const std::string& name) {
        const auto [known, isNew] = music_.try_emplace(name, 0);
        if (!isNew || name.empty()) return known->second;
        const ChartInfo info{.audioFile = name};
        const Folder::File* beside = findMusic(filesAtHand(), info);
        const bool elsewhere = !beside && name.find_first_of("/\\") != std::string::npos;
        const Folder::File* found = elsewhere ? findMusic(listed(), info) : beside;
        if (!found) return 0;
        const Folder::File music = beside ? source_->file(folder_, found->name) : *found;
        return known->second = musicHashOf(&music);
    }

    const SharedSource& source_;
    const std::string& folder_;
    const std::vector<FolderEntry>& files_;
    std::optional<Folder> atHand_;
    std::map<std::string, std::uint64_t> music_;
    std::optional<Folder> listed_;
    std::map<std::string, SongSet> sets_;
    std::vector<RefusedMap> refused_;
    std::map<std::uint64_t, Guide> guides_;
    std::optional<ChosenNames> names_;
};

}  // namespace

SongSet describeUnmade(const ChartInfo& info, const FolderEntry& file, std::uint64_t music) {
    SongSet song = describeSet(info);
    const std::string repeating = std::exchange(song.words, {});
    addSearchWords(song.words, repeating);
    song.words.shrink_to_fit();
    MapInfo& map = song.maps.emplace_back();
    map.key = {music};
    map.chart = MapInfo::kNoChart;
    map.file = file.name;
    map.added = file.created;
    map.audio = clipped(info.audioFile);
    map.background = clipped(info.backgroundFile);
    map.previewMs = info.previewTime;
    map.music = music;
    // It is the key that its maps will have, so that a favourite stays one.
    song.key = withMusicMark(setKeyOf(song.artist, song.title, kGeneratedCreator), music);
    return song;
}

bool isSongFolderCurrent(const IndexedFolder& known, const std::vector<FolderEntry>& files,
                         LooseMusic music) {
    return StampedCharts(files).areKnown(known, MusicFiles(files, music));
}

bool updateSongFolder(IndexedFolder& known, const SharedSource& source, const std::string& folder,
                      const std::vector<FolderEntry>& files, const FolderReading& reading) {
    const StampedCharts charts(files);
    const MusicFiles music(files, reading.music);
    if (charts.areKnown(known, music)) return false;
    std::unordered_set<std::uint64_t> stamps;
    for (const auto& chart : charts.files) stamps.insert(chart.second);

    SetGatherer gatherer(source, folder, files);
    const std::unordered_set<std::uint64_t> kept = gatherer.keep(known, stamps);
    bool complete = true;
    for (const auto& [file, stamp] : charts.files) {
        if (kept.contains(stamp)) continue;
        if (reading.stop.stopRequested() || !gatherer.read(*file, stamp, reading.platform)) complete = false;
    }
    IndexedFolder read = gatherer.finish();
    if (music.addTo(read, known, source, reading) && complete) read.stamp = charts.stampWith(music);
    known = std::move(read);
    return true;
}

std::vector<IndexedFolder> readWholeSource(const SharedSource& source, const StopToken& stop) {
    std::vector<IndexedFolder> folders;
    FolderWalk walk;
    walk.add(source->root());
    while (!walk.finished() && !stop.stopRequested()) {
        const FolderWalk::Visit visit =
            walk.next([&](const std::string& folder) { return source->list(folder); });
        IndexedFolder read;
        if (visit.files && updateSongFolder(read, source, visit.folder, *visit.files, {stop})) {
            folders.push_back(std::move(read));
        }
    }
    return folders;
}

std::vector<MapSighting> sightingsIn(const std::vector<IndexedFolder>& folders) {
    std::vector<MapSighting> maps;
    for (const IndexedFolder& folder : folders) {
        for (const auto& set : folder.sets) {
            if (set->unmade()) continue;
            for (const MapInfo& map : set->maps) maps.push_back(sightingOf(*set, map));
        }
    }
    return maps;
}

}  // namespace koolkey
