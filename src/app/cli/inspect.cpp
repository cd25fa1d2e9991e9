#include "app/cli/inspect.h"

#include <algorithm>
#include <cmath>

#include "base/folder_walk.h"
#include "base/json.h"
#include "chart/loaded_map.h"
#include "chart/patterns.h"
#include "chart/rating.h"
#include "chart/set_sounds.h"
#include "chart/stars.h"
#include "library/lazer/lazer_store.h"

namespace koolkey {
namespace {

// By start, then by lane.
void writeInspectedNotes(JsonWriter& json, const Chart& chart) {
    std::vector<std::vector<int>> notes;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        for (const Note& note : chart.timing[lane]) notes.push_back({note.start, note.end, lane});
    }
    std::ranges::stable_sort(notes, {}, [](const std::vector<int>& note) { return note[0]; });
    json.field("notes", notes);
}

void writeInspectedChart(JsonWriter& json, const Chart& chart, double stars) {
    const ChartInfo& info = chart.info;
    json.field("title", info.title).field("artist", info.artist);
    json.field("creator", info.creator).field("version", info.version);
    json.field("taps", chart.noteCount() - chart.holdCount()).field("holds", chart.holdCount());
    json.key("lane_counts").beginArray();
    for (const auto& lane : chart.timing) json.value(lane.size());
    json.endArray();
    json.field("first_ms", chart.firstStart()).field("last_end_ms", chart.lastEnd());
    json.field("stars", stars).field("bpm", info.mainBpm);
    json.field("warnings", chart.warnings);
}

void writeInspectedPatterns(JsonWriter& json, const ChartPatterns& patterns) {
    const auto rounded = [](double figure) { return std::round(100 * figure) / 100; };
    json.field("pattern", patternName(patterns.main)).key("patterns").beginArray();
    for (const Stretch& stretch : patterns.stretches) {
        json.beginObject().field("pattern", patternName(stretch.pattern));
        json.field("start_ms", stretch.span.from).field("end_ms", stretch.span.to);
        json.field("bpm", rounded(stretch.bpm)).field("rating", rounded(stretch.rating));
        json.field("notes", stretch.notes).endObject();
    }
    json.endArray();
}

std::vector<std::filesystem::path> chartFilesBelow(const FileSystem& files,
                                                   const std::filesystem::path& root) {
    std::vector<std::filesystem::path> paths;
    FolderWalk walk;
    walk.add(folderText(root));
    while (!walk.finished()) {
        const FolderWalk::Visit visit = walk.next(files);
        if (!visit.files) continue;
        for (const std::size_t i : chartFilesAmong(*visit.files)) {
            paths.push_back(pathFromUtf8(visit.folder + (*visit.files)[i].name));
        }
    }
    std::ranges::sort(paths);
    return paths;
}

}  // namespace

void Inspector::inspect(const std::filesystem::path& path) {
    if (!options_.files->isFolder(path)) return inspectOnDisk(path);
    if (isLazerFolder(*options_.files, path)) return inspectLazer(path);
    const std::vector<std::filesystem::path> files = chartFilesBelow(*options_.files, path);
    if (files.empty())
        refuse({.path = path},
               {Message::verbatim("The folder has no .osu files, nor charts of other games.")});
    for (const std::filesystem::path& file : files) inspectOnDisk(file);
}

void Inspector::inspectLazer(const std::filesystem::path& folder) {
    const Result<std::vector<ChartPlace>> maps = LazerStore::at(folder, *options_.files)->playableMaps();
    if (!maps) return refuse({.path = folder / kLazerDatabaseName}, maps.error());
    bool any = false;
    for (const ChartPlace& map : *maps) {
        // lazer lists a map whether or not its file is there.
        if (!options_.files->exists(map.file.path)) continue;
        inspectFile(map.file, map.set);
        any = true;
    }
    if (!any) refuse({.path = folder}, {Message::verbatim("osu!lazer has no 4-key maps there.")});
}

void Inspector::inspectOnDisk(const std::filesystem::path& file) {
    if (file.empty()) return refuse({}, {msg("file.missing")});
    const ChartPlace place = chartAtPath(*options_.files, file);
    inspectFile(place.file, [&] {
        if (!lastFolder_ || lastFolder_->first != file.parent_path())
            lastFolder_.emplace(file.parent_path(), place.set());
        return lastFolder_->second;
    });
}

void Inspector::inspectFile(const Folder::File& file, const std::function<Folder()>& set) {
    std::vector<FileChart> charts = readChartFile(file, set);
    const Result<std::size_t> chosen = chooseChart(charts, options_.chart);
    if (!chosen) return refuse(file, chosen.error());
    if (charts.size() == 1 && !charts[0].chart && charts[0].why != Refusal::NoNotes)
        return refuse(file, charts[0].chart.error());
    for (std::size_t index = 0; index < charts.size(); ++index) {
        FileChart& each = charts[index];
        if (options_.chart && index != *chosen) continue;
        if (each.chart) {
            describe(file, index, std::move(*each.chart), set());
        } else {
            refuse(file, each.chart.error(), index);
        }
    }
}

void Inspector::describe(const Folder::File& file, std::size_t index, Chart map, const Folder& set) {
    const double stars = starRating(map, options_.mods.rate);
    const double rating = ratingOf(map, options_.mods.rate);
    const Result<Lag> lag = options_.measureLag ? lags_.lagOf(map, set) : Lag();
    if (!lag) map.warnings.push_back(named(map.info.audioFile, lag.error()).message);
    const Folder::File* music = findMusic(set, map.info);
    const Chart played = applyMods(std::move(map), options_.mods);

    JsonWriter json;
    json.beginObject().field("path", utf8(file.path)).field("ok", true);
    writeInspectedChart(json, played, stars);
    json.field("chart", index)
        .field("format", formatToTry(file.name).name)
        .field("mines", played.mineCount());
    json.field("audio", music ? std::optional(utf8(music->path)) : std::nullopt);
    if (options_.measureLag)
        json.field("lag_ms", lag && *lag ? Lag(**lag / options_.mods.rate.factor()) : Lag());
    json.field("rating", rating);
    writeInspectedPatterns(json, findPatterns(played));
    if (options_.listNotes) writeInspectedNotes(json, played);
    report_({true, json.endObject().text()});
}

void Inspector::refuse(const Folder::File& file, const Error& error, std::optional<std::size_t> index) {
    JsonWriter json;
    json.beginObject().field("path", utf8(file.path)).field("ok", false).field("error", error.message);
    if (index) json.field("chart", index).field("format", formatToTry(file.name).name);
    report_({false, json.endObject().text()});
}

}  // namespace koolkey
