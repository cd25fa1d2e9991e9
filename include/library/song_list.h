#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/folder.h"
#include "base/time.h"
#include "chart/loaded_map.h"

#include "chart/patterns.h"
#include "library/song_source.h"

namespace koolkey {

// What song select knows of one difficulty without opening it. Figures are for rate 1.
struct MapInfo {
    // As `chart`, it marks what stands in for the maps of an unmade song.
    static constexpr std::int32_t kNoChart = -1;

    std::int64_t added = 0;  // Seconds since 1970.
    Millis lengthMs = 0;     // Where the last note ends.
    float bpm = 0;
    std::int32_t taps = 0;
    std::int32_t holds = 0;
    float indexedStars = 0;
    float indexedRating = 0;
    Pattern pattern = Pattern::Stream;           // The main one.
    PerPattern<std::uint8_t> patternPercents{};  // Of the notes.

    std::vector<float> starsAtRates;  // It is empty until SongLibrary::wantStarsAtAllRates().

    MapKey key;
    std::string version;
    std::string foldedVersion;  // For search.
    std::string file;           // In the set's folder.
    std::int32_t chart = 0;     // Its place among the file's 4-key charts.
    std::string audio;          // These two are as the map names them, for Folder::find.
    std::string background;
    Millis previewMs = -1;  // Negative if the map gives none.
    std::int32_t mines = 0;
    std::uint64_t music = 0;      // See musicHashOf().
    std::uint64_t notes = 0;      // It is a hash of the times of its notes and mines.
    Md5 md5{};                    // osu! names a .osu file by it. Other formats have zeros.
    std::uint64_t fileStamp = 0;  // It changes with the file's name, size or time.

    bool knowsStarsAt(Rate rate) const { return rate == Rate{} || (!starsAtRates.empty() && rate.valid()); }
    // Until they are known, it gives an estimate. The rating is always exact.
    double stars(Rate rate = {}) const;
    double rating(Rate rate = {}) const;
    // Gives the pattern's share of the notes, from 0 to 1.
    double patternShare(Pattern of) const { return patternPercents[patternIndex(of)] / 100.0; }
    double holdPercent() const;
    bool hasMusic() const { return music != 0; }
};

// What loading does with a map whose file has changed since it was listed.
enum class IfEdited { Refuse, Accept };

// The maps in one folder that share artist, title and creator, or a song that maps can be made of.
struct SongSet {
    std::string key;  // It is one of its maps' keyOf().
    std::string title;
    std::string titleUnicode;  // The plain title if the map gives none.
    std::string artist;
    std::string artistUnicode;  // Likewise.
    std::string creator;
    std::string words;  // For search: the above, source and tags, folded, each word once.
    SharedSource source;
    std::string folder;         // As the source names it.
    std::vector<MapInfo> maps;  // Easiest first; never empty.
    // These three are set where the maps play another set's music. See music_link.h.
    std::shared_ptr<const SongSet> lender = {};
    const MapInfo* lentMap = nullptr;
    std::string link = {};
    bool isDraft = false;  // Its maps are only in memory, and it is in no list.

    // It is a music file, or a set without a 4-key chart. Its one entry has no notes and cannot be loaded.
    // That entry's key comes from the sound, and its `file` is the music or the .osu file that is to guide
    // the maps.
    bool unmade() const { return !maps.empty() && maps.front().chart == MapInfo::kNoChart; }
    bool isMusicFile() const { return unmade() && maps.front().file == maps.front().audio; }
    // Koolkey has made its maps from its music, or will.
    bool generated() const;

    std::string keyOf(const MapInfo& map) const { return withMusicMark(withoutMusicMark(key), map.music); }
    // Call it once the maps are there, with `key` made of the names.
    void makeKey() { key = keyOf(*std::ranges::max_element(maps, {}, &MapInfo::music)); }
    // Lists the folder anew.
    Folder open() const;
    // This is the only way to load a listed map. It reads the disk, so it belongs in a job.
    Result<SharedMap> load(const MapInfo& map, IfEdited edited = IfEdited::Refuse) const;
};

using SharedSet = std::shared_ptr<const SongSet>;

// A library of osu! may hold a hundred thousand maps for other modes, whose names no one would read.
constexpr std::size_t kMostNamedSkipped = 1000;

struct SkippedFiles {
    Message reason;  // A sentence about one map.
    int count = 0;
    std::vector<std::string> files;  // With their folders; the first kMostNamedSkipped.

    void add(const std::string& folder, const std::string& file);
    friend bool operator==(const SkippedFiles&, const SkippedFiles&) = default;
};

// A collection of osu! or osu!lazer, or a StepMania pack. Its game and name tell it from the others.
struct Collection {
    std::string name;
    std::string game;
    std::vector<MapKey> maps;  // Those that are listed, sorted; never empty.
    bool isPack = false;
};

// Where a map is among some sets.
struct KeyedMap {
    MapKey key;
    std::uint32_t set = 0;
    std::uint32_t map = 0;
};

// The library at one moment. It never changes, and any thread may read it.
class SongList {
public:
    struct Place {
        SharedSet set;
        const MapInfo* map = nullptr;  // Lives as long as the set.
    };

    // Of maps with equal keys the first that has its music stays, or else the first. The others are left out.
    SongList(const std::vector<SharedSet>& sets, std::vector<SkippedFiles> skipped,
             std::vector<Collection> collections = {});

    // By title.
    const std::vector<SharedSet>& sets() const { return sets_; }
    // Gives where that one of sets() comes when they are sorted by artist.
    std::uint32_t placeByArtist(std::size_t set) const { return placesByArtist_[set]; }
    // The counts of maps leave out unmade songs.
    std::size_t mapCount() const { return places_.size() - unmade_; }
    std::size_t unmadeCount(std::string_view root = {}) const;
    // Of the source with that root(). A map that two sources hold counts for the one that it is listed from.
    std::size_t mapCount(std::string_view root) const;
    // The most common reason first.
    const std::vector<SkippedFiles>& skipped() const { return skipped_; }
    // By name.
    const std::vector<Collection>& collections() const { return collections_; }

    std::optional<Place> find(MapKey key) const;
    // Goes through all maps, and their unlistedCopies().
    std::optional<Place> findByMd5(const Md5& md5) const;
    // The files that are left out for a listed map. Their bytes may differ from its own, as by line ends.
    const std::map<Md5, MapKey>& unlistedCopies() const { return unlistedCopies_; }

    // The sets of these are left out only because they cannot be reached just now, as on an unplugged drive.
    std::vector<std::string> absentFolders;

private:
    std::vector<SharedSet> sets_;
    std::vector<std::uint32_t> placesByArtist_;
    std::vector<KeyedMap> places_;  // By key.
    std::map<Md5, MapKey> unlistedCopies_;
    std::vector<SkippedFiles> skipped_;
    std::vector<Collection> collections_;
    std::size_t unmade_ = 0;
};

}  // namespace koolkey
