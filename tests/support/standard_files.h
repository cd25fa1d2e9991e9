#pragma once

#include <chrono>
#include <fstream>
#include <mutex>

#include "base/file_system.h"

namespace koolkey::test {

// The real disk, through the standard library alone.
class StandardFileSystem final : public FileSystem {
public:
    Result<std::vector<FolderEntry>> list(const Path& folder) const override {
        std::error_code error;
        std::vector<FolderEntry> entries;
        for (const auto& found : std::filesystem::directory_iterator(folder, error)) {
            Result<FolderEntry> entry = stat(found.path());
            if (std::error_code ignored; !entry || found.is_symlink(ignored)) continue;
            entry->name = utf8(found.path().filename());
            entries.push_back(std::move(*entry));
        }
        if (error)
            return exists(folder) ? Error{Message::verbatim("It cannot be listed.")}
                                  : Error{Message::verbatim("It does not exist."), true};
        return entries;
    }

    Result<FolderEntry> stat(const Path& path) const override {
        using namespace std::chrono;
        std::error_code error;
        if (!std::filesystem::exists(std::filesystem::symlink_status(path, error)))
            return Error{Message::verbatim("It does not exist."), true};
        const auto modified = std::filesystem::last_write_time(path, error);
        const auto age =
            error ? seconds() : duration_cast<seconds>(decltype(modified)::clock::now() - modified);
        const bool folder = std::filesystem::is_directory(path, error);
        return FolderEntry{"", folder, folder ? 0 : std::filesystem::file_size(path, error),
                           static_cast<std::int64_t>(modified.time_since_epoch().count()),
                           (duration_cast<seconds>(system_clock::now().time_since_epoch()) - age).count()};
    }

    bool isSameFile(const Path& a, const Path& b) const override {
        std::error_code error;
        return std::filesystem::equivalent(a, b, error);
    }

    Result<std::unique_ptr<ByteSource>> open(const Path& file) const override {
        const Result<FolderEntry> entry = stat(file);
        if (!entry) return Error{Message::verbatim("The file does not exist."), true};
        if (entry->isFolder) return Error{Message::verbatim("This is a folder, not a file.")};
        auto reader = std::make_unique<Reader>(file, entry->size);
        if (!reader->stream) return Error{Message::verbatim("The file cannot be read.")};
        return reader;
    }

    Result<std::unique_ptr<FileWriter>> create(const Path& file) const override {
        auto writer = std::make_unique<Writer>(file);
        if (!writer->stream) return Error{Message::verbatim("The file cannot be written.")};
        return writer;
    }

    Status createFolder(const Path& folder) const override {
        std::error_code error;
        std::filesystem::create_directories(folder, error);
        return error ? Error{Message::verbatim("The folder cannot be created.")} : Status();
    }

    Status move(const Path& from, const Path& to) const override {
        std::error_code error;
        std::filesystem::rename(from, to, error);
        return error ? Error{Message::verbatim("It cannot be moved.")} : Status();
    }

    Status remove(const Path& path) const override {
        std::error_code error;
        if (std::filesystem::remove(path, error)) return {};
        return Error{Message::verbatim("It cannot be removed."), !exists(path)};
    }

    Result<std::unique_ptr<FileLock>> lock(const Path& /*file*/) const override {
        return std::make_unique<Lock>();
    }

private:
    struct Reader final : ByteSource {
        Reader(const Path& file, std::uint64_t bytes) : stream(file, std::ios::binary), length(bytes) {}
        std::uint64_t size() const override { return length; }
        std::size_t readAt(std::uint64_t offset, std::span<char> into) override {
            stream.clear();
            stream.seekg(static_cast<std::streamoff>(offset)).read(into.data(), std::ssize(into));
            return static_cast<std::size_t>(stream.gcount());
        }
        std::ifstream stream;
        std::uint64_t length;
    };

    struct Writer final : FileWriter {
        explicit Writer(const Path& file) : stream(file, std::ios::binary) {}
        Status writeAt(std::uint64_t offset, std::string_view bytes) override {
            stream.seekp(static_cast<std::streamoff>(offset)).write(bytes.data(), std::ssize(bytes));
            return flush();
        }
        Status flush() override {
            return stream.flush() ? Status() : Error{Message::verbatim("The disk is full.")};
        }
        std::ofstream stream;
    };

    // It keeps out only the threads of this process.
    class Lock final : public FileLock {
        static inline std::mutex mutex_;
        std::scoped_lock<std::mutex> held_{mutex_};
    };
};

inline const FileSystem& standardFiles() {
    static const StandardFileSystem files;
    return files;
}

}  // namespace koolkey::test
