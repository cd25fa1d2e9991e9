#include "store/collection_store.h"

#include <utility>

#include "base/hash.h"

namespace koolkey {
namespace {

StoredFile collectionsFile(const DataFolder& data) {
    return {data, "collections.dat", kCollectionsFormat, salvageCollections};
}

Status saveCollectionChanges(const DataFolder& data, const std::vector<Collections::Change>& changes,
                             Warnings& warnings) {
    std::optional<Collections> stored = Collections();
    const auto parse = [&](std::string_view bytes) {
        return (stored = decodeCollections(bytes)).has_value();
    };
    const auto encode = [&] {
        Collections changed = stored.value_or(Collections());
        for (const Collections::Change& change : changes) changed.apply(change);
        return encodeCollections(changed);
    };
    return collectionsFile(data).update(parse, encode, warnings);
}

}  // namespace

CollectionStore::CollectionStore(Jobs& jobs, Saver& saver, DataFolder data)
    : reading_(jobs, Priority::Interactive),
      saver_(saver),
      data_(std::move(data)),
      file_(std::make_shared<StoredFile>(collectionsFile(data_))) {}

void CollectionStore::refresh() {
    if (reading_.busy()) return;
    using Reading = std::pair<std::uint64_t, std::optional<Collections>>;
    const auto read = [file = file_, known = hashRead_](Job& job) {
        std::optional<Reading> found;
        const auto parse = [&](std::string_view bytes) {
            const std::uint64_t hash = Hash().add(bytes).value();
            std::optional<Collections> stored = hash == known ? std::nullopt : decodeCollections(bytes);
            if (hash != known && !stored) return false;
            found = Reading(hash, std::move(stored));
            return true;
        };
        file->read(parse, job.warnings);
        if (found) return std::move(*found);
        // A file that is not there holds no collections.
        return file->mayWrite() ? Reading(0, Collections()) : Reading(known, std::nullopt);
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
    const auto save = [data = data_, changes = unsaved_](Warnings& warnings) {
        return saveCollectionChanges(data, changes, warnings);
    };
    saver_.save("collections", save, [this] {
        unsaved_.clear();
        reading_.cancel();  // It may have read the file before the save.
        refresh();
    });
}

}  // namespace koolkey
