#include "store/collection_store.h"

#include <utility>

#include "base/hash.h"

namespace koolkey {
namespace {

std::filesystem::path collectionsFile(const DataFolder& data) {
    return data.root() / "collections.dat";
}

// A file that is not there holds no collections.
Result<std::string> readCollectionsFile(const DataFolder& data) {
    Result<std::string> bytes = data.files().read(collectionsFile(data), 64 * kMegabyte);
    return !bytes && bytes.error().notFound ? encodeCollections({}) : bytes;
}

Result<Collections> collectionsIn(const std::string& bytes) {
    if (areNewerCollections(bytes)) return Error{msg("file.newer")};
    if (std::optional<Collections> collections = decodeCollections(bytes)) return std::move(*collections);
    return Error{msg("file.damaged")};
}

Status saveCollectionChanges(const DataFolder& data, const std::vector<Collections::Change>& changes,
                             Warnings& warnings) {
    const auto lock = data.lock();
    if (!lock) return lock.error();
    const Result<std::string> bytes = readCollectionsFile(data);
    if (!bytes) return bytes.error();
    Result<Collections> collections = collectionsIn(*bytes);
    if (!collections) {
        if (areNewerCollections(*bytes)) return collections.error();
        if (Status setAside = data.setAside(collectionsFile(data), warnings); !setAside) return setAside;
        collections = Collections();
    }
    for (const Collections::Change& change : changes) collections->apply(change);
    return data.save(collectionsFile(data), encodeCollections(*collections));
}

}  // namespace

void CollectionStore::refresh() {
    if (reading_.busy()) return;
    using Reading = std::pair<std::uint64_t, std::optional<Collections>>;
    const auto read = [data = data_, known = hashRead_](Job& job) -> Reading {
        const Result<std::string> bytes = readCollectionsFile(data);
        const std::uint64_t hash = Hash().add(bytes ? *bytes : bytes.error().message.english()).value();
        if (hash == known) return {hash, std::nullopt};
        Result<Collections> collections = bytes ? collectionsIn(*bytes) : bytes.error();
        if (collections) return {hash, std::move(*collections)};
        job.warnings.push_back(named(utf8(collectionsFile(data)), collections.error()).message);
        return {hash, std::nullopt};
    };
    reading_.add(read, [this](Reading reading) {
        hashRead_ = reading.first;
        if (!reading.second) return;
        for (const Collections::Change& change : unsaved_) reading.second->apply(change);
        if (*reading.second != *collections_)
            collections_ = std::make_shared<const Collections>(std::move(*reading.second));
    });
}

void CollectionStore::change(Collections::Change change) {
    const auto changed = std::make_shared<Collections>(*collections_);
    changed->apply(change);
    collections_ = changed;
    unsaved_.push_back(std::move(change));
    const auto save = [data = data_, changes = unsaved_](Warnings& warnings) -> Status {
        const Status saved = saveCollectionChanges(data, changes, warnings);
        return saved ? saved : named(utf8(collectionsFile(data)), saved.error());
    };
    saver_.save("collections", save, [this] {
        unsaved_.clear();
        reading_.cancel();  // It may have read the file before the save.
        refresh();
    });
}

}  // namespace koolkey
