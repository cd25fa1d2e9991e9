#include "launcher/commands.h"

#include <cmath>

#include "app/cli/commands.h"
#include "app/cli/inspect.h"
#include "app/open_request.h"
#include "app/stage/map_sound.h"
#include "audio/mixdown.h"
#include "base/json.h"
#include "chart/loaded_map.h"
#include "launcher/benchmark.h"
#include "library/import.h"
#include "win32/acm.h"
#include "win32/console.h"
#include "win32/crash_log.h"
#include "win32/embedded.h"
#include "win32/windows_graphics.h"
#include "win32/windows_platform.h"
#include "workshop/add_song.h"
#include "workshop/song_set.h"

namespace koolkey {
namespace {

void printWarnings(const Warnings& warnings) {
    for (const Message& warning : warnings) printErrorLine(warning.english());
}

int exitCodeOf(const Status& status) {
    if (!status) printErrorLine(status.error().message.english());
    return status ? kExitDone : kExitRefused;
}

int inspectCommand(const CommandLine& line) {
    int exitCode = kExitDone;
    Inspector inspector(
        {withOptions({}, line), line.notes, line.sync, line.chart, acmCodecs(), &windowsFiles()},
        [&](const Inspection& inspection) {
            printLine(inspection.json);
            if (!inspection.ok) exitCode = kExitRefused;
        });
    for (const std::string& path : line.paths) inspector.inspect(pathFromUtf8(path));
    return exitCode;
}

Status printJson(const Result<std::string>& json) {
    if (!json) return json.error();
    printLine(*json);
    return {};
}

Status judgeCommand(const CommandLine& line) {
    Warnings warnings;
    const Result<std::string> json = judgedJson(line, windowsPlatform(), warnings);
    printWarnings(warnings);
    return printJson(json);
}

Result<Skin> skinOf(const CommandLine& line) {
    Result<Skin> skin = loadSkin(windowsGraphics(), windowsFiles(), line.skin.value_or(Settings().skin));
    if (skin) printWarnings(skin->warnings);
    return skin;
}

Status exportCommand(const CommandLine& line) {
    // Without music, osu! plays a silent track that ends this long after the last note.
    constexpr double kSilentTailMs = 1000;
    const Result<Skin> skin = line.skin ? skinOf(line) : Skin();
    if (!skin) return skin.error();
    const Result<SharedMap> map = loadMap(chartOf(windowsFiles(), line));
    if (!map) return map.error();
    const Mods mods = withOptions({}, line);
    Warnings warnings = (*map)->chart.warnings;
    const Chart played = applyMods((*map)->chart, mods);
    SoundSchedule schedule = line.musicOnly
                                 ? musicSchedule(played, {mods.rate}, (*map)->folder, warnings)
                                 : mapSchedule(played, {mods.rate}, (*map)->folder, skin->folder,
                                               embeddedFiles().folder("resources/sounds"), warnings);
    Status written = mixDown(std::move(schedule), played.lastEnd() + kSilentTailMs, acmCodecs(),
                             windowsFiles(), pathFromUtf8(line.outputFile), warnings);
    printWarnings(warnings);
    return written;
}

Status snapshotCommand(const CommandLine& line) {
    const Result<Skin> skin = skinOf(line);
    if (!skin) return skin.error();

    Warnings warnings;
    Status written = writeSnapshot(windowsGraphics(), windowsFiles(), line, *skin, warnings);
    printWarnings(warnings);
    return written;
}

Result<Imported> importSong(const DataFolder& data, const std::filesystem::path& file) {
    const Result<AddedSong> added = addSong(data, file, {}, acmCodecs(), [](double) { return true; });
    if (!added) return added.error();
    return Imported{added->folder, !added->made, added->maps,
                    added->made ? added->made->warnings : Warnings{}};
}

int importCommand(const CommandLine& line) {
    const DataFolder data = dataFolderOf(line);
    Importer importer(data);
    int exitCode = kExitDone;
    for (const std::string& path : line.paths) {
        const std::filesystem::path file = pathFromUtf8(path);
        const Result<Imported> imported = isSongFile(file) ? importSong(data, file) : importer.import(file);
        JsonWriter json;
        json.beginObject().field("path", path).field("ok", static_cast<bool>(imported));
        if (imported) {
            json.field("folder", utf8(imported->folder)).field("already_there", imported->alreadyThere);
            json.field("maps", imported->maps.size())
                .field("updated", imported->updated)
                .field("warnings", imported->warnings);
        } else {
            json.field("error", imported.error().message);
            exitCode = exitCodeOf(named(path, imported.error()));
        }
        printLine(json.endObject().text());
    }
    return exitCode;
}

double inThousandths(double value) {
    return std::round(value * 1000) / 1000;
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
        json.field("stars", inThousandths(map.stars)).field("notes", map.notes);
        json.field("rating", inThousandths(map.rating)).endObject();
    }
    json.endArray().field("warnings", set.warnings);
}

int makeMapsCommand(const CommandLine& line) {
    const std::string& path = line.paths[0];
    const std::filesystem::path folder = absolutePath(pathFromUtf8(line.paths[1]));
    Recipe recipe{.take = line.take.value_or(1),
                  .lean = line.lean ? parsePattern(*line.lean) : std::nullopt,
                  .rating = line.rating.value_or(0),
                  .bpm = line.bpm.value_or(0),
                  .noHolds = line.noHolds,
                  .shortCut = line.shortCut};
    if (line.tempo) recipe.tempo = *line.tempo == "double" ? TempoChoice::Double : TempoChoice::Half;
    const Progress always = [](double) { return true; };
    const SystemCodecs& codecs = acmCodecs();
    const Result<Song> song = readSong(windowsFiles(), pathFromUtf8(path), codecs, always);
    const Result<SongSetFiles> set =
        song ? makeSongSet(*song, recipe, folder, codecs, windowsFiles(), always) : song.error();
    JsonWriter json;
    json.beginObject().field("path", path).field("ok", static_cast<bool>(set));
    if (set) {
        describeMadeSet(json.field("folder", utf8(folder)), *song, *set);
        printWarnings(named(path, set->warnings));
    } else {
        json.field("error", set.error().message);
        printErrorLine(named(path, set.error()).message.english());
    }
    printLine(json.endObject().text());
    return set ? kExitDone : kExitRefused;
}

Status benchmarkCommand(const CommandLine& line) {
    const Result<Skin> skin = skinOf(line);
    if (!skin) return skin.error();
    std::optional<Chart> played;
    if (!line.paths.empty()) {
        const Result<SharedMap> map = loadMap(chartOf(windowsFiles(), line));
        if (!map) return map.error();
        played = applyMods((*map)->chart, withOptions({}, line));
    }
    return printJson(benchmarkJson(line.size.value_or(Size{1920, 1080}), *skin, played ? &*played : nullptr));
}

int playCommand(const CommandLine& line) {
    // A script learns of a bad map or skin without a window opening.
    if (line.resultFile && !isReplayFile(pathFromUtf8(line.paths.front()))) {
        const Result<SharedMap> map = loadMap(chartOf(windowsFiles(), line));
        if (!map) return exitCodeOf(map.error());
    }
    if (line.resultFile && line.skin) {
        if (const Result<Skin> skin = loadSkin(windowsGraphics(), windowsFiles(), *line.skin); !skin)
            return exitCodeOf(skin.error());
    }
    if (line.resultFile) return runGame(line);
    // It stays open, so that copies started at the same moment wait for this one's window.
    Inbox inbox(dataFolderOf(line).root());
    return handOverArchives(line, inbox) ? kExitDone : runGame(line);
}

}  // namespace

int runCommandLine(std::span<const std::string> arguments) {
    const Result<CommandLine> line = parseCommandLine(arguments);
    if (!line) {
        printErrorLine(line.error().message.english() + " See koolkey --help.");
        return kExitWrongUsage;
    }
    logCrashesTo(dataFolderOf(*line).root() / "crash.log",
                 line->command == Command::Play && !line->resultFile);
    switch (line->command) {
        case Command::Help: printLine(kUsage); return kExitDone;
        case Command::Version: printLine("Koolkey " KOOLKEY_VERSION); return kExitDone;
        case Command::Inspect: return inspectCommand(*line);
        case Command::Judge: return exitCodeOf(judgeCommand(*line));
        case Command::ExportAudio: return exitCodeOf(exportCommand(*line));
        case Command::Snapshot: return exitCodeOf(snapshotCommand(*line));
        case Command::Import: return importCommand(*line);
        case Command::MakeMaps: return makeMapsCommand(*line);
        case Command::Profile: return exitCodeOf(printJson(studiedProfileJson(*line, environmentOf(*line))));
        case Command::Benchmark: return exitCodeOf(benchmarkCommand(*line));
        default: return playCommand(*line);
    }
}

}  // namespace koolkey
