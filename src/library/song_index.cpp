#include "library/song_index.h"

#include <cmath>

#include "base/text.h"
#include "chart/stars.h"
#include "search_text.h"

namespace koolkey {
namespace {

constexpr std::size_t kLeastIndexedFolderBytes = 20;
constexpr std::size_t kLeastIndexedSetBytes = 28;
constexpr std::size_t kLeastIndexedMapBytes = 80;
constexpr std::size_t kRefusedMapBytes = 9;

constexpr std::string SongSet::* kIndexedSetTexts[] = {
    &SongSet::title,   &SongSet::titleUnicode, &SongSet::artist, &SongSet::artistUnicode,
    &SongSet::creator, &SongSet::words,        &SongSet::key};
constexpr std::string MapInfo::* kIndexedMapTexts[] = {&MapInfo::version, &MapInfo::file, &MapInfo::audio,
                                                       &MapInfo::background};

// The index stores places in this list.
constexpr std::pair<Refusal, std::string_view> kRefusalReasons[] = {
    {Refusal::Unreadable, "refusal.unreadable"},
    {Refusal::Empty, "file.empty"},
    {Refusal::NotAMap, "refusal.not_a_map"},
    {Refusal::OtherMode, "refusal.other_mode"},
    {Refusal::OtherKeyCount, "refusal.other_key_count"},
    {Refusal::NoNotes, "map.no_notes"},
    {Refusal::TooLarge, "refusal.too_large"},
    {kUnreadFormats[0].why, kUnreadFormats[0].messageKey},
    {kUnreadFormats[1].why, kUnreadFormats[1].messageKey},
    {kUnreadFormats[2].why, kUnreadFormats[2].messageKey},
    {kUnreadFormats[3].why, kUnreadFormats[3].messageKey},
    {Refusal::OnlineOnly, "refusal.online_only"},
    {Refusal::NotASong, ""},
};

std::uint8_t placeOfRefusal(Refusal why) {
    std::uint8_t place = 0;
    while (place + 1U < std::size(kRefusalReasons) && kRefusalReasons[place].first != why) ++place;
    return place;
}

void writeIndexedMap(FieldWriter& out, const MapInfo& map) {
    out.number(map.key.value).number(map.fileStamp).number(map.added);
    for (const auto text : kIndexedMapTexts) out.text(map.*text);
    out.number(map.previewMs).number(map.lengthMs).number(map.taps).number(map.holds).number(map.bpm);
    out.number(map.indexedStars).count(map.starsAtRates.size());
    for (const float stars : map.starsAtRates) out.number(stars);
    out.number(map.chart).number(map.mines).number(map.music).number(map.notes).number(map.md5);
    out.number(map.indexedRating).number(map.patternPercents).number(static_cast<std::uint8_t>(map.pattern));
}

void readIndexedMap(FieldReader& in, MapInfo& map) {
    const auto readFigure = [&in] {
        const auto figure = in.number<float>();
        in.require(std::isfinite(figure));
        return figure;
    };
    map.key = {in.number<std::uint64_t>()};
    map.fileStamp = in.number<std::uint64_t>();
    map.added = in.number<std::int64_t>();
    for (const auto text : kIndexedMapTexts) map.*text = in.text();
    map.foldedVersion = searchFormsOfName(map.version);
    for (std::int32_t* number : {&map.previewMs, &map.lengthMs, &map.taps, &map.holds}) {
        *number = in.number<std::int32_t>();
    }
    in.require(map.taps >= 0 && map.taps <= kMostNotes && map.holds >= 0 && map.holds <= kMostNotes);
    map.bpm = readFigure();
    map.indexedStars = readFigure();
    map.starsAtRates.resize(in.count(sizeof(float)));
    in.require(map.starsAtRates.empty() || map.starsAtRates.size() == kRateCount);
    for (float& stars : map.starsAtRates) stars = readFigure();

    map.chart = in.number<std::int32_t>();
    map.mines = in.number<std::int32_t>();
    in.require(map.mines >= 0 && map.mines <= kMostNotes);
    map.music = in.number<std::uint64_t>();
    map.notes = in.number<std::uint64_t>();
    map.md5 = in.number<Md5>();
    map.indexedRating = readFigure();
    map.patternPercents = in.number<PerPattern<std::uint8_t>>();
    const auto pattern = in.number<std::uint8_t>();
    in.require(pattern < kPatternCount);
    if (!in.failed()) map.pattern = kPatterns[pattern];
}

std::shared_ptr<SongSet> readIndexedSet(FieldReader& in, const std::string& folder) {
    auto set = std::make_shared<SongSet>();
    for (const auto text : kIndexedSetTexts) (*set).*text = in.text();

    set->folder = folder;
    set->maps.resize(in.count(kLeastIndexedMapBytes));
    in.require(!set->maps.empty());
    for (MapInfo& map : set->maps) readIndexedMap(in, map);

    return set;
}

void writeIndexedFolder(FieldWriter& out, const IndexedFolder& folder) {
    out.number(folder.stamp).count(folder.sets.size());
    for (const auto& set : folder.sets) {
        for (const auto text : kIndexedSetTexts) out.text((*set).*text);
        out.count(set->maps.size());
        for (const MapInfo& map : set->maps) writeIndexedMap(out, map);
    }
    out.count(folder.refused.size());
    for (const RefusedMap& map : folder.refused)
        out.number(map.fileStamp).number(placeOfRefusal(map.why)).text(map.file);
}

IndexedFolder readIndexedFolder(FieldReader& in, const std::string& path) {
    IndexedFolder folder{.stamp = in.number<std::uint64_t>(), .name = path};
    folder.sets.resize(in.count(kLeastIndexedSetBytes));
    for (auto& set : folder.sets) set = readIndexedSet(in, path);
    folder.refused.resize(in.count(kRefusedMapBytes));
    for (RefusedMap& map : folder.refused) {
        map.fileStamp = in.number<std::uint64_t>();
        const auto place = in.number<std::uint8_t>();
        in.require(place < std::size(kRefusalReasons));
        if (!in.failed()) map.why = kRefusalReasons[place].first;
        map.file = in.text();
    }
    return folder;
}

void writeSongIndex(FieldWriter& out, const SongIndex& index) {
    out.count(index.size());
    for (const auto& [path, folder] : index) writeIndexedFolder(out.text(path), folder);
}

SongIndex readSongIndex(FieldReader& in) {
    SongIndex index;
    for (std::size_t left = in.count(kLeastIndexedFolderBytes); left > 0; --left) {
        const std::string path(in.text());
        index.emplace_hint(index.end(), path, readIndexedFolder(in, path));
    }
    return index;
}

void markForReadingAgain(SongIndex& index) {
    for (auto& [path, folder] : index) {
        folder.stamp = kNoStamp;
        for (const auto& set : folder.sets) {
            for (MapInfo& map : set->maps) map.fileStamp = kNoStamp;
        }
        for (RefusedMap& map : folder.refused) map.fileStamp = kNoStamp;
    }
}

}  // namespace

const CacheFormat<SongIndex> kSongCache{"songs.index",  {"KoolkeyI", 4}, kMapReadingVersion,
                                        writeSongIndex, readSongIndex,   markForReadingAgain};

std::vector<SkippedFiles> countRefusals(const std::vector<const IndexedFolder*>& folders) {
    std::vector<SkippedFiles> counts;
    for (const auto& refusal : kRefusalReasons) counts.push_back({msg(refusal.second)});
    for (const IndexedFolder* folder : folders) {
        for (const RefusedMap& map : folder->refused)
            if (map.why != Refusal::NotASong) counts[placeOfRefusal(map.why)].add(folder->name, map.file);
    }
    std::erase_if(counts, [](const SkippedFiles& skipped) { return skipped.count == 0; });
    return counts;
}

}  // namespace koolkey
