#pragma once

#include "archive/crc32.h"
#include "base/fields.h"
#include "library/import_queue.h"
#include "support/manual_jobs.h"
#include "support/portable_platform.h"

namespace koolkey::test {

struct PackedFile {
    std::string name;
    std::string bytes = "x";
    std::uint16_t flags = 0;
    std::uint16_t method = 0;
    std::optional<std::uint32_t> statedSize;
};

inline std::string zipOf(const std::vector<PackedFile>& files) {
    FieldWriter body;
    FieldWriter directory;
    for (const PackedFile& file : files) {
        FieldWriter common;
        common.number<std::uint16_t>(20)
            .number(file.flags)
            .number(file.method)
            .count(0)
            .number(zipCrc32(file.bytes));
        common.count(file.bytes.size()).count(file.statedSize.value_or(file.bytes.size()));
        common.number(static_cast<std::uint16_t>(file.name.size())).number<std::uint16_t>(0);
        directory.raw("PK\1\2").number<std::uint16_t>(20).raw(common.bytes()).raw(std::string(10, '\0'));
        directory.count(body.bytes().size()).raw(file.name);
        body.raw("PK\3\4").raw(common.bytes()).raw(file.name).raw(file.bytes);
    }
    const auto count = static_cast<std::uint16_t>(files.size());
    const std::size_t offset = body.bytes().size();
    body.raw(directory.bytes()).raw("PK\5\6").count(0).number(count).number(count);
    return body.count(directory.bytes().size()).count(offset).number<std::uint16_t>(0).take();
}

// Stops a queue of these archives while the first is being unpacked.
inline Status leaveImportUnfinished(const DataFolder& data,
                                    const std::vector<std::filesystem::path>& archives) {
    FakeFileSystem files(data.files());
    ManualJobs jobs;
    ImportQueue imports(jobs, {data.root(), portablePlatform(files)}, [](const auto&, const auto&) {});
    // An import lists the songs folder before it unpacks anything.
    files.before = [&](FileOp op, const auto&) {
        return op == FileOp::List ? imports.stop() : void(), Status();
    };
    for (const std::filesystem::path& archive : archives) imports.add(archive);
    jobs.drain();
    return imports.noteUnfinished()(jobs.warnings);
}

}  // namespace koolkey::test
