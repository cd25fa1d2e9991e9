#include "import_source.h"

#include <map>

#include "archive/byte_stream.h"
#include "base/text.h"
#include "chart/loaded_map.h"
#include "chart/set_sounds.h"
#include "chart/stepmania/pack_ini.h"

namespace koolkey {
std::set<const Folder::File*> filesNamedBy(std::vector<FileChart>& charts, const ChartFormat& format,
                                           const Folder& set) {
    std::set<const Folder::File*> files;
    bool usesStoryboard = false;
    for (FileChart& each : charts) {
        if (!each.chart) continue;
        Chart& chart = *each.chart;
        const std::size_t ownSamples = chart.samples.size();
        if (format.addSounds) format.addSounds(chart, set);
        usesStoryboard = usesStoryboard || chart.samples.size() > ownSamples;
        files.insert(
            {findMusic(set, chart.info), set.find(chart.info.backgroundFile, {".jpg", ".png", ".jpeg"})});
        for (const SoundName& sound : chart.sounds) files.insert(findSoundFile(set, sound.file));
        if (chart.info.musicStart.laterMs != 0) files.insert(set.find(Folder::nameAbove(kPackIniName)));
    }
    for (const Folder::File& file : set.files()) {
        if (usesStoryboard && endsWithIgnoringCase(file.name, ".osb") &&
            file.name.find('/') == std::string::npos)
            files.insert(&file);
    }
    files.erase(nullptr);
    return files;
}

Result<ImportSource> archiveToImport(const FileSystem& disk, const std::filesystem::path& archive) {
    auto opened = disk.open(archive);
    if (!opened) return opened.error();
    const std::shared_ptr<ByteSource> source = std::move(*opened);
    Result<std::vector<ZipEntry>> entries = listZip(*source);
    if (!entries) return entries.error();
    return ImportSource{std::move(*entries), [source](const ZipEntry& entry, const ByteSink& sink) {
                            return unpackZipEntry(*source, entry, sink);
                        }};
}

Result<ImportSource> chartToImport(const FileSystem& disk, const std::filesystem::path& chart) {
    const ChartPlace place = chartAtPath(disk, chart);
    Folder set = place.set();
    std::vector<FileChart> charts = readChartFile(place.file, [&set] { return set; });
    if (const Result<Chart>& first = charts[*chooseChart(charts, std::nullopt)].chart; !first)
        return first.error();

    // Named from the folder above, for what a simfile shares with its pack. An import drops a top folder
    // that holds everything.
    const std::filesystem::path above = absolutePath(chart).lexically_normal().parent_path().parent_path();
    std::map<std::string, std::filesystem::path> pathsByName{{set.name() + '/' + place.file.name, chart}};
    for (const Folder::File* file : filesNamedBy(charts, formatToTry(place.file.name), set)) {
        const bool own = set.find(file->name) == file;
        pathsByName.emplace(own ? set.name() + '/' + file->name : utf8(file->path.lexically_relative(above)),
                            file->path);
    }

    std::vector<ZipEntry> entries;
    std::vector<ByteStream> streams;
    std::uint64_t total = 0;
    for (const auto& [name, path] : pathsByName) {
        if (const Result<FolderEntry> file = disk.stat(path)) total += file->size;
        if (total > kMostUnpackedBytes) return Error{msg("import.too_large")};
        const Result<StreamSum> sum = sumOf(streams.emplace_back(disk.stream(path)));
        if (!sum) return named(name, sum.error());
        entries.push_back({.name = name,
                           .markedUtf8 = true,
                           .crc = sum->crc,
                           .size = sum->size,
                           .headerOffset = entries.size()});
    }
    return ImportSource{std::move(entries), [streams](const ZipEntry& entry, const ByteSink& sink) {
                            return streams[entry.headerOffset](sink);
                        }};
}

}  // namespace koolkey
