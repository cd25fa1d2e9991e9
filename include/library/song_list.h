#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/folder.h"
#include "base/time.h"
#include "chart/loaded_map.h"
#include "chart/map_key_index.h"
#include "chart/patterns.h"
#include "library/song_source.h"

namespace koolkey {

// The rates at which the index holds exact stars.
constexpr std::array<Rate, 5> kIndexedRates{{{50}, {75}, {100}, {150}, {200}}};

// What maps are filtered, sorted and grouped by. Figures are for rate 1.
struct MapFigures {
    std::int64_t added = 0;  // Seconds since 1970.
    Millis lengthMs = 0;     // Where the last note ends.
    float bpm = 0;
    std::int32_t taps = 0;
    std::int32_t holds = 0;
    std::array<float, kIndexedRates.size()> indexedStars{};
    float indexedRating = 0;                     // 0 until a map from an older index has been read again.
    Pattern pattern = Pattern::Stream;           // The main one.
    PerPattern<std::uint8_t> patternPercents{};  // Of the notes.

    // Exact at the indexed rates, interpolated between them.
    double stars(Rate rate = {}) const;
    // Exact at any rate.
    double rating(Rate rate = {}) const;
    // Of the notes, from 0 to 1.
    double patternShare(Pattern of) const { return patternPercents[patternIndex(of)] / 100.0; }
    // Holds among all notes, from 0 to 100.
    double holdPercent() const;
};

// What song select knows of one difficulty without opening it.
struct MapInfo : MapFigures {
    MapKey key;
    std::string version;
    std::string foldedVersion;  // For search.
    std::string file;           // In the set's folder.
    std::int32_t chart = 0;     // Its place among the file's 4-key charts.
    std::string audio;          // As the map names it: for Folder::find.
    std::string background;     // Likewise; may be empty.
    Millis previewMs = -1;      // Negative if the map gives none.
    std::int32_t mines = 0;
    bool hasMusic = false;        // It names music, and that file is there.
    Md5 md5{};                    // Of a .osu file, as osu!'s collections name it; otherwise zeros.
    std::uint64_t fileStamp = 0;  // Changes with the file's name, size or time.
};

// The maps in one folder that share artist, title and creator.
struct SongSet {
    std::string key;  // See setKeyOf().
    std::string title;
    std::string titleUnicode;  // The plain title if the map gives none.
    std::string artist;
    std::string artistUnicode;  // Likewise.
    std::string creator;
    std::string words;  // For search: the above, source and tags, folded, each word once.
    SharedSource source;
    std::string folder;         // As the source names it.
    std::vector<MapInfo> maps;  // Easiest first; never empty.

    // Lists the folder anew.
    Folder open() const { return source->open(folder); }
    // Reads the map as it is now, which may have another key.
    Result<SharedMap> load(const MapInfo& map) const {
        return loadMap(chartInSet(open(), map.file, map.chart));
    }
};

using SharedSet = std::shared_ptr<const SongSet>;

// A library of osu! may hold a hundred thousand maps for other modes, whose names no one would read.
constexpr std::size_t kMostNamedLeftOut = 1000;

struct LeftOut {
    std::string reason;  // A sentence about one map.
    int count = 0;
    std::vector<std::string> files;  // With their folders; the first kMostNamedLeftOut.

    void add(const std::string& folder, const std::string& file);
};

// A collection of osu! or osu!lazer, or a StepMania pack. Its game and name tell it from the others.
struct Collection {
    std::string name;
    std::string game;
    std::vector<MapKey> maps;  // Those that are listed, sorted; never empty.
    bool isPack = false;
};

// A SongList counts its maps from 0, set by set.
using MapNumber = std::uint32_t;

// The library at one moment. It never changes, and any thread may read it.
class SongList {
public:
    struct Place {
        SharedSet set;
        const MapInfo* map = nullptr;  // Lives as long as the set.
    };

    // What every search reads of a set. Sets and maps lie all over the heap, and visiting each would take
    // most of a keystroke's time, so words and filters are matched in these and the tables by MapNumber.
    struct Outline {
        const SongSet* set = nullptr;
        std::span<const MapInfo> maps;
        MapNumber firstMap = 0;
        std::uint32_t placeByArtist = 0;
        std::string_view words;
        std::string_view versions;  // All maps' folded ones, each ended by a space.
    };

    // Of maps with equal keys the first that has its music stays, or else the first. The others are left out.
    SongList(const std::vector<SharedSet>& sets, std::vector<LeftOut> leftOut,
             std::vector<Collection> collections = {});
    // Its outlines point into it.
    SongList(const SongList&) = delete;
    SongList& operator=(const SongList&) = delete;

    // By title.
    const std::vector<SharedSet>& sets() const { return sets_; }
    // In the order of sets().
    const std::vector<Outline>& outlines() const { return outlines_; }
    std::size_t mapCount() const { return figures_.size(); }
    // Of the source with that root(). A map that two sources hold counts for the one that it is listed from.
    std::size_t mapCount(std::string_view root) const;
    // The most common reason first.
    const std::vector<LeftOut>& leftOut() const { return leftOut_; }
    // By name.
    const std::vector<Collection>& collections() const { return collections_; }

    std::optional<MapNumber> numberOf(MapKey key) const;
    const MapFigures& figuresOf(MapNumber map) const { return figures_[map]; }
    std::string_view foldedVersionOf(MapNumber map) const { return versions_[map]; }

    std::optional<Place> find(MapKey key) const;
    // Goes through all maps, and their unlistedCopies().
    std::optional<Place> findByMd5(const Md5& md5) const;
    // The files that are left out for a listed map. Their bytes may differ from its own, as by line ends.
    const std::map<Md5, MapKey>& unlistedCopies() const { return unlistedCopies_; }

private:
    void outlineSets();

    std::vector<SharedSet> sets_;
    std::vector<Outline> outlines_;
    std::string texts_;  // Each set's words, then its versions.
    std::vector<MapFigures> figures_;
    std::vector<std::string_view> versions_;
    MapKeyIndex numbers_;
    std::map<Md5, MapKey> unlistedCopies_;
    std::vector<LeftOut> leftOut_;
    std::vector<Collection> collections_;
};

}  // namespace koolkey
