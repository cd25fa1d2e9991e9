#include "launcher/commands.h"

#include "app/cli/commands.h"
#include "app/cli/inspect.h"
#include "app/open_request.h"
#include "base/json.h"
#include "chart/loaded_map.h"
#include "launcher/benchmark.h"
#include "launcher/make_maps.h"
#include "launcher/run_game.h"
#include "library/import.h"
#include "win32/acm.h"
#include "win32/console.h"
#include "win32/crash_log.h"
#include "win32/embedded.h"
#include "win32/windows_graphics.h"
#include "win32/windows_platform.h"
#include "workshop/add_song.h"

namespace koolkey {
namespace {

void printWarnings(const Warnings& warnings) {
    for (const std::string& warning : warnings) printErrorLine(warning);
}

int exitCodeOf(const Status& status) {
    if (!status) printErrorLine(status.error().message);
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

Status judgeCommand(const CommandLine& line) {
    Warnings warnings;
    const Result<std::string> json = judgedJson(line, windowsPlatform(), warnings);
    printWarnings(warnings);
    if (!json) return json.error();
    printLine(*json);
    return {};
}

Result<Skin> skinOf(const CommandLine& line) {
    Result<Skin> skin = loadSkin(windowsGraphics(), windowsFiles(), line.skin.value_or(Settings().skin));
    if (skin) printWarnings(skin->warnings);
    return skin;
}

Status exportCommand(const CommandLine& line) {
    const Result<Skin> skin = line.skin ? skinOf(line) : Skin();
    if (!skin) return skin.error();
    const Result<SharedMap> map = loadMap(chartOf(windowsFiles(), line));
    if (!map) return map.error();
    const Mods mods = withOptions({}, line);
    Warnings warnings = (*map)->chart.warnings;
    Status written = exportAudio(applyMods((*map)->chart, mods), {mods.rate}, (*map)->folder, skin->folder,
                                 embeddedFiles().folder("resources/sounds"), line.musicOnly, acmCodecs(),
                                 windowsFiles(), pathFromUtf8(line.outputFile), warnings);
    printWarnings(warnings);
    return written;
}

Status snapshotCommand(const CommandLine& line) {
    const Result<Skin> skin = skinOf(line);
    if (!skin) return skin.error();
    SnapshotRequest request{chartOf(windowsFiles(), line), pathFromUtf8(line.outputFile), line.snapshotMs};
    request.mods = withOptions({}, line);
    if (line.size) request.size = {line.size->width, line.size->height};
    Warnings warnings;
    Status written = writeSnapshot(windowsGraphics(), request, *skin, warnings);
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
            json.field("maps", imported->maps.size()).field("warnings", imported->warnings);
        } else {
            json.field("error", imported.error().message);
            exitCode = exitCodeOf(named(path, imported.error()));
        }
        printLine(json.endObject().text());
    }
    return exitCode;
}

Status profileCommand(const CommandLine& line) {
    const Result<std::string> json = studiedProfileJson(line, environmentOf(line));
    if (!json) return json.error();
    printLine(*json);
    return {};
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
    printLine(benchmarkJson(line.size.value_or(WindowSize{1920, 1080}), *skin, played ? &*played : nullptr));
    return {};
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
        printErrorLine(line.error().message + " See koolkey --help.");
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
        case Command::Profile: return exitCodeOf(profileCommand(*line));
        case Command::Benchmark: return exitCodeOf(benchmarkCommand(*line));
        default: return playCommand(*line);
    }
}

}  // namespace koolkey
