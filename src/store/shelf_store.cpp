#include "store/shelf_store.h"

#include <utility>

#include "base/hash.h"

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

void ShelfStore::refresh() {
    if (reading_.busy()) return;
    using Reading = std::pair<std::uint64_t, std::optional<Shelves>>;
    const auto read = [data = data_, known = hashRead_](Job& job) -> Reading {
        const Result<std::string> bytes = readShelvesFile(data);
        const std::uint64_t hash = Hash().add(bytes ? *bytes : bytes.error().message).value();
        if (hash == known) return {hash, std::nullopt};
        Result<Shelves> shelves = bytes ? shelvesIn(*bytes) : bytes.error();
        if (shelves) return {hash, std::move(*shelves)};
        job.warnings.push_back(named(utf8(shelvesFile(data)), shelves.error()).message);
        return {hash, std::nullopt};
    };
    reading_.add(read, [this](Reading reading) {
        hashRead_ = reading.first;
        if (!reading.second) return;
        for (const Shelves::Change& change : unsaved_) reading.second->apply(change);
        if (*reading.second != *shelves_) shelves_ = std::make_shared<const Shelves>(std::move(*reading.second));
    });
}

void ShelfStore::change(Shelves::Change change) {
    const auto changed = std::make_shared<Shelves>(*shelves_);
    changed->apply(change);
    shelves_ = changed;
    unsaved_.push_back(std::move(change));
    const auto save = [data = data_, changes = unsaved_](Warnings& warnings) -> Status {
        const Status saved = saveShelfChanges(data, changes, warnings);
        return saved ? saved : named(utf8(shelvesFile(data)), saved.error());
    };
    saver_.save("collections", save, [this] {
        unsaved_.clear();
        reading_.cancel();  // It may have read the file before the save.
        refresh();
    });
}

}  // namespace koolkey
