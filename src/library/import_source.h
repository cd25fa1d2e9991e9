#pragma once

#include "archive/zip.h"
#include "base/file_system.h"

namespace koolkey {

// The files of an import, listed as an archive would list them.
struct ImportSource {
    std::vector<ZipEntry> entries;
    std::function<Status(const ZipEntry& entry, const ByteSink& sink)> unpack;
};

Result<ImportSource> archiveToImport(const FileSystem& disk, const std::filesystem::path& archive);
// A chart file with the music, pictures and sounds that it names. Refused if it has no playable chart.
Result<ImportSource> chartToImport(const FileSystem& disk, const std::filesystem::path& chart);

}  // namespace koolkey
