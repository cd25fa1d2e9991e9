#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "store/data_folder.h"
#include "store/stored_format.h"

namespace koolkey {

// A binary file in the data folder, which is read and replaced whole. Not thread-safe.
class StoredFile {
public:
    // It returns false for a damaged file, which is then set aside.
    using Parse = std::function<bool(std::string_view bytes)>;
    // It makes a sound file of what can be read of a damaged one, to take its place. That takes the
    // data folder's lock, so such a file must not be read while the lock is held.
    using Salvage = std::function<std::string(std::string_view damaged)>;

    StoredFile(DataFolder data, const std::filesystem::path& name, const StoredFormat& format,
               Salvage salvage = nullptr)
        : data_(std::move(data)), path_(data_.root() / name), format_(format), salvage_(std::move(salvage)) {}

    const std::filesystem::path& path() const { return path_; }
    // Each fault is warned of once.
    void read(const Parse& parse, Warnings& warnings) { warnOnce(load(parse, false, warnings), warnings); }
    // It is false unless the last read() succeeded or found no file, so what could not be read is never lost.
    bool mayWrite() const { return mayWrite_; }
    // Returns whether the file was written.
    bool write(std::string_view bytes, Warnings& warnings);
    // Reads the file and writes what `encode` then gives, while other copies of the game are kept out.
    Status update(const Parse& parse, const std::function<std::string()>& encode, Warnings& warnings);
    // Returns whether the outcome is good.
    bool warnOnce(const Status& outcome, Warnings& warnings);

private:
    Status load(const Parse& parse, bool locked, Warnings& warnings);
    Status replaceDamaged(std::string_view kept, Warnings& warnings) const;
    Status withPath(const Status& outcome) const;

    DataFolder data_;
    std::filesystem::path path_;
    StoredFormat format_;
    Salvage salvage_;
    bool mayWrite_ = false;
    std::set<std::string> warned_;
};

template <class T>
struct CacheFormat {
    std::string_view name;
    StoredFormat stored;
    std::uint32_t derivedBy = 0;  // The version of the code whose results the cache holds.
    void (*write)(FieldWriter& out, const T& content) = nullptr;
    T (*read)(FieldReader& in) = nullptr;
    // If it is given, it marks what other code has derived, which is then used until it is derived again.
    void (*markStale)(T& content) = nullptr;

    std::string encode(const T& content) const {
        FieldWriter out = stored.begin();
        write(out.number(derivedBy), content);
        return StoredFormat::finish(std::move(out));
    }

    // Gives nothing for damaged bytes, and an empty cache for those of an older format or of other code.
    std::optional<T> decode(std::string_view bytes) const {
        std::optional<StoredFormat::Opened> file = stored.open(bytes);
        if (!file) return std::nullopt;
        const bool stale = file->fields.number<std::uint32_t>() != derivedBy;
        if (file->version != stored.version || (stale && !markStale)) return T();
        std::optional<T> content = read(file->fields);
        if (file->fields.failed() || !file->fields.atEnd()) return std::nullopt;
        if (stale) markStale(*content);
        return content;
    }
};

// An index: it holds only what can be derived again, so no lock guards it. Not thread-safe.
template <class T>
class CacheFile {
public:
    CacheFile(DataFolder data, const CacheFormat<T>& format)
        : file_(std::move(data), format.name, format.stored), format_(format) {}

    // Gives an empty cache unless the file is there and sound.
    T load(Warnings& warnings) {
        std::optional<T> content;
        file_.read([&](std::string_view bytes) { return (content = format_.decode(bytes)).has_value(); },
                   warnings);
        return content ? std::move(*content) : T();
    }

    bool save(const T& content, Warnings& warnings) {
        return file_.mayWrite() && file_.write(format_.encode(content), warnings);
    }

private:
    StoredFile file_;
    CacheFormat<T> format_;
};

}  // namespace koolkey
