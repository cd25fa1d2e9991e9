#include "app/cli/commands.h"

#include <cmath>

#include "app/background.h"
#include "play/autoplay.h"
#include "play/edge_player.h"
#include "render/image_file.h"
#include "render/playfield.h"

namespace koolkey {
namespace {

Image snapshotBackground(const Graphics& graphics, const LoadedMap& map, Size size, Warnings& warnings) {
    const ChartInfo& info = map.chart.info;
    Background background = loadBackground(graphics, map.folder, info.backgroundFile, info.title, size);
    if (background.generated && !info.backgroundFile.empty())
        warnings.push_back(background.problem.empty() ? named(info.backgroundFile, msg("stage.no_background"))
                                                      : background.problem);
    return std::move(background.picture);
}

}  // namespace

Status writeSnapshot(const Graphics& graphics, const FileSystem& files, const CommandLine& line,
                     const Skin& skin, Warnings& warnings) {
    const Result<SharedMap> map = loadMap(chartOf(files, line));
    if (!map) return map.error();
    const Mods mods = withOptions({}, line);
    const Chart chart = applyMods((*map)->chart, mods);
    constexpr double kFurthestMs = 1e9;
    const double time = std::clamp(line.snapshotMs, -kFurthestMs, kFurthestMs);
    Performance performance(chart, mods);
    EdgePlayer(autoplayEdges(chart)).playTo(performance, static_cast<Millis>(std::floor(time)));

    BackBuffer buffer(line.size.value_or(Size{1280, 720}));
    Playfield playfield(graphics, buffer.bounds(), skin, {});
    playfield.setBackground(shared(snapshotBackground(graphics, **map, buffer.size(), warnings)));
    const std::string subtitle = subtitleOf(chart.info.version, mods, chart.info.artistUnicode);
    playfield.draw(buffer, performance, time,
                   {.laneKeys = {"A", "S", "L", ";"},
                    .title = chart.info.titleUnicode,
                    .subtitle = subtitle,
                    .opening = std::min(0, chart.firstStart() - 2000)});
    const Status saved = savePng(graphics, buffer.canvas().toImage(), files, pathFromUtf8(line.outputFile));
    return saved ? saved : named(line.outputFile, saved.error());
}

}  // namespace koolkey
