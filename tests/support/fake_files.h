#pragma once

#include <functional>

#include "support/standard_files.h"

namespace koolkey::test {

enum class FileOp { List, Stat, Open, Write, CreateFolder, Move, Remove, Lock };

// Passes each call on to a real file system, unless `before` makes it fail. It never waits for the disk.
class FakeFileSystem : public FileSystem {
public:
    explicit FakeFileSystem(const FileSystem& real = standardFiles()) : real_(real) {}

    // It may count, block or give an error. A write that it refuses gets half way. A move is told by its
    // target.
    std::function<Status(FileOp op, const Path& path)> before = [](FileOp, const Path&) { return Status(); };

    template <class Flag>
    void fillDiskWhile(const Flag& full) {
        before = [&full](FileOp op, const Path&) {
            return op == FileOp::Write && full ? Error{Message::verbatim("The disk is full.")} : Status();
        };
    }

    Result<std::vector<FolderEntry>> list(const Path& folder) const override {
        const Status allowed = before(FileOp::List, folder);
        return allowed ? real_.list(folder) : allowed.error();
    }
    Result<FolderEntry> stat(const Path& path) const override {
        const Status allowed = before(FileOp::Stat, path);
        return allowed ? real_.stat(path) : allowed.error();
    }
    bool isSameFile(const Path& a, const Path& b) const override { return real_.isSameFile(a, b); }
    Result<std::unique_ptr<ByteSource>> open(const Path& file) const override {
        const Status allowed = before(FileOp::Open, file);
        return allowed ? real_.open(file) : allowed.error();
    }
    Result<std::unique_ptr<FileWriter>> create(const Path& file) const override {
        Status allowed = before(FileOp::Write, file);
        auto writer = real_.create(file);
        if (!writer) return writer;
        return std::make_unique<Writer>(std::move(*writer), std::move(allowed));
    }
    Status createFolder(const Path& folder) const override {
        const Status allowed = before(FileOp::CreateFolder, folder);
        return allowed ? real_.createFolder(folder) : allowed;
    }
    Status move(const Path& from, const Path& to) const override {
        const Status allowed = before(FileOp::Move, to);
        return allowed ? real_.move(from, to) : allowed;
    }
    Status remove(const Path& path) const override {
        const Status allowed = before(FileOp::Remove, path);
        return allowed ? real_.remove(path) : allowed;
    }
    Result<std::unique_ptr<FileLock>> lock(const Path& file) const override {
        const Status allowed = before(FileOp::Lock, file);
        return allowed ? real_.lock(file) : allowed.error();
    }

private:
    struct Writer final : FileWriter {
        Writer(std::unique_ptr<FileWriter> real, Status outcome)
            : file(std::move(real)), allowed(std::move(outcome)) {}
        Status writeAt(std::uint64_t offset, std::string_view bytes) override {
            const Status written = file->writeAt(offset, allowed ? bytes : bytes.substr(0, bytes.size() / 2));
            return allowed ? written : allowed;
        }
        Status flush() override { return {}; }
        std::unique_ptr<FileWriter> file;
        Status allowed;
    };

    const FileSystem& real_;
};

}  // namespace koolkey::test
