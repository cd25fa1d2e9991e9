#include "chart/formats.h"

#include <algorithm>

#include "base/text.h"
#include "chart/malody/malody.h"
#include "chart/music_search.h"
#include "chart/osu/osu.h"
#include "chart/quaver/quaver.h"
#include "chart/reading.h"
#include "chart/stepmania/stepmania.h"

namespace koolkey {
namespace {

// The real songs of the other games were measured to have no lag: see docs/reference/formats.md.
constexpr ChartFormat kChartFormats[] = {
    {.name = "osu", .parse = readOsuFile, .addSounds = addSetStoryboard, .usualLagMs = 19},
    {.name = "sm",
     .parse = readSmFile,
     .musicGuess = MusicGuess::Always,
     .findFiles = findSimfileFiles,
     .exportedFrom = "ssc"},
    {.name = "ssc", .parse = readSscFile, .musicGuess = MusicGuess::Always, .findFiles = findSimfileFiles},
    {.name = "qua", .parse = readQuaFile},
    {.name = "mc", .parse = readMcFile},
};

std::string_view chartExtensionOf(std::string_view name) {
    const std::size_t dot = name.rfind('.');
    // macOS keeps a file's attributes in "._NAME" on other systems' disks.
    if (dot == std::string_view::npos || name.substr(name.rfind('/') + 1).starts_with("._")) return {};
    return name.substr(dot + 1);
}

}  // namespace

std::vector<FileChart> ChartFormat::read(std::string_view bytes, std::function<Folder()> set,
                                         ChartDetail detail) const {
    Result<std::string> text = decodeText(std::string(bytes));
    if (!text) return refuseFile(Refusal::NotAMap, text.error().message);
    if (trim(*text).empty()) return refuseFile(Refusal::Empty, msg("file.empty"));
    ChartSource file{std::move(*text), std::move(set), detail};
    std::vector<FileChart> charts = parse(file);
    if (charts[0].chart && charts[0].key == MapKey{}) charts[0].key = mapKeyOf(bytes);
    return charts;
}

const UnreadFormat* unreadFormatOf(std::string_view name) {
    const std::string_view extension = chartExtensionOf(name);
    for (const UnreadFormat& format : kUnreadFormats) {
        for (std::string_view rest = format.extensions; !rest.empty();) {
            if (equalsIgnoringCase(extension, takePiece(rest, ' '))) return &format;
        }
    }
    return nullptr;
}

const ChartFormat* formatOfFile(std::string_view name) {
    const std::string_view extension = chartExtensionOf(name);
    for (const ChartFormat& format : kChartFormats) {
        if (equalsIgnoringCase(extension, format.name)) return &format;
    }
    return nullptr;
}

const ChartFormat& formatToTry(std::string_view name) {
    const ChartFormat* format = formatOfFile(name);
    return format ? *format : kChartFormats[0];
}

std::vector<std::size_t> chartFilesAmong(const std::vector<FolderEntry>& files) {
    std::vector<std::size_t> charts;
    std::vector<std::string_view> present;
    for (std::size_t i = 0; i < files.size(); ++i) {
        const ChartFormat* format = formatOfFile(files[i].name);
        if (!format) continue;
        charts.push_back(i);
        if (std::ranges::count(present, format->name) == 0) present.push_back(format->name);
    }
    std::erase_if(charts, [&](std::size_t i) {
        return std::ranges::count(present, formatOfFile(files[i].name)->exportedFrom) > 0;
    });
    // Beside a simfile, a file of an older format is a copy of the same song.
    if (std::ranges::count(present, "sm") + std::ranges::count(present, "ssc") > 0) return charts;
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (unreadFormatOf(files[i].name)) charts.push_back(i);
    }
    return charts;
}

std::vector<FileChart> readChartFile(const Folder::File& file, const std::function<Folder()>& set,
                                     const Folder& neighbours, ChartDetail detail) {
    const auto source = file.open();
    if (!source) return onlyChart({source.error(), Refusal::Unreadable});
    if (const UnreadFormat* unread = unreadFormatOf(file.name))
        return refuseFile(unread->why, msg(unread->messageKey));
    const Result<std::string> bytes = readWhole(**source, kLargestMapBytes);
    if (!bytes) {
        return onlyChart(
            {bytes.error(), (*source)->size() > kLargestMapBytes ? Refusal::TooLarge : Refusal::Unreadable});
    }
    const ChartFormat& format = formatToTry(file.name);
    std::optional<Folder> listed;
    const auto setOnce = [&] { return listed ? *listed : listed.emplace(set()); };
    std::vector<FileChart> charts = format.read(*bytes, setOnce, detail);
    const auto playable = [](const FileChart& each) { return static_cast<bool>(each.chart); };
    if (format.findFiles && std::ranges::any_of(charts, playable))
        format.findFiles(charts, setOnce(), file.name);
    const auto mayLackMusic = [&](const FileChart& each) {
        return each.chart && !neighbours.find(each.chart->info.audioFile);
    };
    if (std::ranges::any_of(charts, mayLackMusic)) replaceMissingMusic(charts, setOnce(), format.musicGuess);
    return charts;
}

}  // namespace koolkey
