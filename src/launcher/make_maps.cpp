#include "launcher/make_maps.h"

#include <cmath>

#include "base/json.h"
#include "win32/acm.h"
#include "win32/console.h"
#include "win32/windows_platform.h"
#include "workshop/song_set.h"

namespace koolkey {
namespace {

double inThousandths(double value) {
    return std::round(value * 1000) / 1000;
}

Recipe recipeOf(const CommandLine& line) {
    Recipe recipe{.take = line.take.value_or(1), .lean = line.lean ? parsePattern(*line.lean) : std::nullopt};
    if (line.tempo) recipe.tempo = *line.tempo == "double" ? TempoChoice::Double : TempoChoice::Half;
    return recipe;
}

void describeMadeSet(JsonWriter& json, const Song& song, const SongSetFiles& set) {
    json.field("title", song.tags.title).field("artist", song.tags.artist);
    json.field("bpm", set.steady ? std::optional(inThousandths(set.bpm)) : std::nullopt);
    json.field("confidence", inThousandths(set.confidence)).field("steady", set.steady);
    json.key("files").beginArray();
    for (const ComposedMap& map : set.maps) json.value(map.fileName);
    json.value(set.music);
    if (!set.cover.empty()) json.value(set.cover);
    json.endArray().key("maps").beginArray();
    for (const ComposedMap& map : set.maps) {
        json.beginObject().field("file", map.fileName).field("version", map.name);
        json.field("stars", inThousandths(map.stars)).field("notes", map.notes).endObject();
    }
    json.endArray().field("warnings", set.warnings);
}

}  // namespace

int makeMapsCommand(const CommandLine& line) {
    const std::string& path = line.paths[0];
    const std::filesystem::path folder = absolutePath(pathFromUtf8(line.paths[1]));
    const Progress always = [](double) { return true; };
    const SystemCodecs& codecs = acmCodecs();
    const Result<Song> song = readSong(windowsFiles(), pathFromUtf8(path), codecs, always);
    const Result<SongSetFiles> set =
        song ? makeSongSet(*song, recipeOf(line), folder, codecs, windowsFiles(), always) : song.error();
    JsonWriter json;
    json.beginObject().field("path", path).field("ok", static_cast<bool>(set));
    if (set) {
        describeMadeSet(json.field("folder", utf8(folder)), *song, *set);
        for (const std::string& warning : named(path, set->warnings)) printErrorLine(warning);
    } else {
        json.field("error", set.error().message);
        printErrorLine(named(path, set.error()).message);
    }
    printLine(json.endObject().text());
    return set ? kExitDone : kExitRefused;
}

}  // namespace koolkey
