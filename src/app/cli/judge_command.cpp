#include "app/cli/commands.h"

#include "app/cli/result_json.h"
#include "app/preferences.h"
#include "chart/loaded_map.h"
#include "play/autoplay.h"
#include "play/edge_csv.h"
#include "store/osu/osr_map.h"

namespace koolkey {
namespace {

Result<std::string> judgedKeysJson(const CommandLine& line, const Platform& platform, Warnings& warnings) {
    const Result<SharedMap> map = loadMap(chartOf(*platform.files, line));
    if (!map) return map.error();
    const Chart& chart = (*map)->chart;
    warnings = chart.warnings;
    const Mods mods = withOptions({}, line);
    const Result<std::vector<LaneEdge>> edges =
        line.keysFile == "auto" ? Result<std::vector<LaneEdge>>(autoplayEdges(applyMods(chart, mods)))
                                : loadEdgeCsv(*platform.files, pathFromUtf8(line.keysFile));
    if (!edges) return named(line.keysFile, edges.error());
    return resultJson(chart, judgeRecordedPlay(chart, mods, *edges).performance);
}

Result<SharedMap> loadMapOfOsr(const ChartPlace& place) {
    Result<SharedMap> map = loadMap(place);
    if (map || readChartFile(place.file, place.set).front().why != Refusal::OtherMode) return map;
    return Error{
        Message::verbatim(map.error().message.english() + " Replays of converted maps cannot be judged.")};
}

Result<std::string> judgedOsrJson(const CommandLine& line, const Platform& platform, Warnings& warnings) {
    const Result<Osr> osr = loadOsr(*platform.files, pathFromUtf8(line.keysFile));
    if (!osr) return named(line.keysFile, osr.error());
    const ChartPlace place = chartOf(*platform.files, line);
    const Result<SharedMap> map = loadMapOfOsr(place);
    if (!map) return map.error();
    const Result<std::string> mapFile = place.file.read(kLargestMapBytes);
    if (!mapFile) return named(place.shownName, mapFile.error());

    const Chart& chart = (*map)->chart;
    const OsrMapMatch match = matchOsrMap(*osr, *mapFile, chart, platform);
    if (match == OsrMapMatch::AnotherMap) {
        return named(line.keysFile,
                     Error{Message::verbatim("The replay is of another map than " + place.shownName +
                                             ": the MD5 differs, and the keys do not fit the notes.")});
    }
    warnings = chart.warnings;
    if (match == OsrMapMatch::KeysFit) {
        warnings.push_back(
            Message::verbatim(line.keysFile +
                              ": The replay was made on another version of the map (the MD5 differs), "
                              "but its keys fit the notes."));
    }
    if (withOptions(osr->mods, line) != osr->mods)
        warnings.push_back(Message::verbatim(
            line.keysFile + ": The replay's own mods hold, in place of --rate and --mirror."));
    const Osr aligned = alignedWith(*osr, chart);
    return resultJson(chart, judgeRecordedPlay(chart, aligned.mods, aligned.edges()).performance,
                      aligned.play.get());
}

}  // namespace

Result<std::string> judgedJson(const CommandLine& line, const Platform& platform, Warnings& warnings) {
    return isOsrName(line.keysFile) ? judgedOsrJson(line, platform, warnings)
                                    : judgedKeysJson(line, platform, warnings);
}

}  // namespace koolkey
