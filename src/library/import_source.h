#pragma once

#include <set>
#include "archive/zip.h"
#include "base/file_system.h"
#include "chart/formats.h"

namespace koolkey {

// The files of an import, listed as an archive would list them.
struct ImportSource {
    std::vector<ZipEntry> entries;
    std::function<Status(const ZipEntry& entry, const ByteSink& sink)> unpack;
};

Result<ImportSource> archiveToImport(const FileSystem& disk, const std::filesystem::path& archive);
// A chart file with the music, pictures and sounds that it names. Refused if it has no playable chart.
Result<ImportSource> chartToImport(const FileSystem& disk, const std::filesystem::path& chart);

// Gives the music, pictures and sounds that the charts name.
std::set<const Folder::File*> filesNamedBy(std::vector<FileChart>& charts, const ChartFormat& format,
                                           const Folder& set);

}  // namespace koolkey
