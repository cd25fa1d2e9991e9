#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "archive/byte_stream.h"
#include "audio/system_codecs.h"
#include "audio/tags/song_tags.h"
#include "base/file_system.h"
#include "base/progress.h"
#include "maker/compose.h"
#include "workshop/recipe_book.h"

namespace koolkey {

// By the name's ending, also for a format that will be refused.
bool isSongFile(const std::filesystem::path& path);

// The maps of one set. The second recipe adds a map, with the tempo of the first.
struct Recipes {
    Recipes(const Recipe& only = {}, const std::optional<Recipe>& more = {}) : first(only), second(more) {}

    Recipe first;
    std::optional<Recipe> second;
};

enum class WorkStep { Reading, Listening, Composing, Writing };

// Says which step a song is in when that share of its work is done.
WorkStep workStepAt(double share);

// The same bytes, with `watch` told before each piece. `size` need only be near.
ByteStream watched(ByteStream stream, std::uint64_t size, Progress watch);

struct Song {
    std::filesystem::path file;
    StreamSum sum;
    SongTags tags;                  // With a title and an artist.
    std::string titleUnicode = {};  // Only a map gives these two.
    std::string artistUnicode = {};
    AnalysisOptions mapper = {};  // It has the timing and the moments of a map that ours are to follow.
};

// Takes the mapper's timing and moments from a .osu file of any mode, and returns what it says of itself.
ChartInfo followMapper(Song& song, std::string_view osuBytes);

// Takes a music file, or a .osu file beside its music. Refuses what is no music that can be played.
Result<Song> readSong(const FileSystem& disk, const std::filesystem::path& file, const SystemCodecs& codecs,
                      const Progress& watch);

struct SongSetFiles {
    double bpm = 0;  // These three are the analysis's.
    double confidence = 0;
    bool steady = false;
    std::string music;
    std::string cover;              // May be empty.
    std::vector<ComposedMap> maps;  // Easiest first, under the names that they were given.
    RecipeBook recipes;
    Warnings warnings;
    std::map<std::string, StreamSum> written;  // It lacks the files that were there already.
};

// Makes the maps, and writes nothing.
Result<SongSetFiles> composeSongSet(const Song& song, const Recipes& recipes, const SongNames& names,
                                    const SystemCodecs& codecs, const FileSystem& disk,
                                    const Progress& watch);

// Puts the maps, the music and its cover into the folder: all of them, or nothing. A file that is there is
// never changed. It is used if it has the right bytes, and otherwise ours takes another name.
Result<SongSetFiles> makeSongSet(const Song& song, const Recipes& recipes,
                                 const std::filesystem::path& folder, const SystemCodecs& codecs,
                                 const FileSystem& disk, const Progress& watch);

}  // namespace koolkey
