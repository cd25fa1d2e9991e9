#include "store/shelf_store.h"

#include <utility>

#include "base/files.h"

namespace koolkey {
namespace {

std::filesystem::path shelvesFile(const DataFolder& data) {
    return data.root() / "collections.dat";
}

// Empty if there is no file.
Result<std::string> readShelvesFile(const DataFolder& data) {
    Result<std::string> bytes = data.files().read(shelvesFile(data), 64 * kMegabyte);
    return !bytes && bytes.error().notFound ? std::string() : bytes;
}

Result<Shelves> shelvesIn(const std::string& bytes) {
    if (bytes.empty()) return Shelves();
    if (areNewerShelves(bytes)) return Error{"The file is from a newer Koolkey."};
    if (std::optional<Shelves> shelves = decodeShelves(bytes)) return std::move(*shelves);
    return Error{"The file is damaged."};
}

Status saveShelfChanges(const DataFolder& data, const std::vector<Shelves::Change>& changes,
                        Warnings& warnings) {
    const auto lock = data.lock();
    if (!lock) return lock.error();
    const Result<std::string> bytes = readShelvesFile(data);
    if (!bytes) return bytes.error();
    Result<Shelves> shelves = shelvesIn(*bytes);
    if (!shelves) {
        if (areNewerShelves(*bytes)) return shelves.error();
        if (Status setAside = data.setAside(shelvesFile(data), warnings); !setAside) return setAside;
        shelves = Shelves();
    }
    for (const Shelves::Change& change : changes) shelves->apply(change);
    return data.save(shelvesFile(data), encodeShelves(*shelves));
}

}  // namespace

struct ShelfStore::Unsaved {
    std::mutex mutex;
    std::vector<Shelves::Change> changes;

    std::vector<Shelves::Change> copy() {
        const std::scoped_lock lock(mutex);
        return changes;
    }
};

ShelfStore::ShelfStore(DataFolder data) : data_(std::move(data)), unsaved_(std::make_shared<Unsaved>()) {}

bool ShelfStore::refresh(Warnings& warnings) {
    // Taken first, so that a change that is being saved is in one or the other.
    const std::vector<Shelves::Change> changes = unsaved_->copy();
    Result<std::string> bytes = readShelvesFile(data_);
    if (!bytes || *bytes == bytesRead_) return false;
    bytesRead_ = std::move(*bytes);
    Result<Shelves> read = shelvesIn(*bytesRead_);
    if (!read) {
        warnings.push_back(named(utf8(shelvesFile(data_)), read.error()).message);
        return false;
    }
    for (const Shelves::Change& change : changes) read->apply(change);
    return std::exchange(shelves_, *read) != *read;
}

SaveJob ShelfStore::change(Shelves::Change change) {
    shelves_.apply(change);
    {
        const std::scoped_lock lock(unsaved_->mutex);
        unsaved_->changes.push_back(std::move(change));
    }
    return [data = data_, unsaved = unsaved_](Warnings& warnings) -> Status {
        const std::vector<Shelves::Change> changes = unsaved->copy();
        if (const Status saved = saveShelfChanges(data, changes, warnings); !saved)
            return named(utf8(shelvesFile(data)), saved.error());
        const std::scoped_lock lock(unsaved->mutex);
        unsaved->changes.erase(unsaved->changes.begin(), unsaved->changes.begin() + std::ssize(changes));
        return {};
    };
}

}  // namespace koolkey
