#include "store/collections.h"

#include "store/stored_format.h"

namespace koolkey {
namespace {

constexpr StoredFormat kCollectionsFormat{"KoolkeyC", 1};
constexpr std::size_t kLeastOwnCollectionBytes = 16;

void writeMapKeys(FieldWriter& out, const std::set<MapKey>& keys) {
    out.count(keys.size());
    for (const MapKey key : keys) out.number(key.value);
}

std::set<MapKey> readMapKeys(FieldReader& in) {
    std::set<MapKey> keys;
    for (std::size_t left = in.count(sizeof(MapKey)); left > 0; --left)
        keys.insert(keys.end(), {in.number<std::uint64_t>()});
    return keys;
}

}  // namespace

void Collections::apply(const Change& change) {
    using Kind = Change::Kind;
    if (change.kind == Kind::Make) own.try_emplace(change.collection, OwnCollection{change.name, {}});
    std::set<MapKey>* maps = &hidden;
    if (change.kind != Kind::Hide && change.kind != Kind::Show) {
        const auto found = own.find(change.collection);
        if (found == own.end()) return;  // Another copy of the game has deleted it.
        if (change.kind == Kind::Delete) return static_cast<void>(own.erase(found));
        if (change.kind == Kind::Rename) found->second.name = change.name;
        maps = &found->second.maps;
    }
    for (const MapKey key : change.maps) {
        if (change.kind == Kind::Remove || change.kind == Kind::Show) {
            maps->erase(key);
        } else {
            maps->insert(key);
        }
    }
}

std::string encodeCollections(const Collections& collections) {
    FieldWriter out = kCollectionsFormat.begin();
    out.count(collections.own.size());
    for (const auto& [id, collection] : collections.own)
        writeMapKeys(out.number(id).text(collection.name), collection.maps);
    writeMapKeys(out, collections.hidden);
    return StoredFormat::finish(std::move(out));
}

std::optional<Collections> decodeCollections(std::string_view bytes) {
    std::optional<StoredFormat::Opened> file = kCollectionsFormat.open(bytes);
    if (!file) return std::nullopt;
    FieldReader& in = file->fields;
    Collections collections;
    for (std::size_t left = in.count(kLeastOwnCollectionBytes); left > 0; --left) {
        Collections::OwnCollection& collection = collections.own[in.number<std::uint64_t>()];
        collection.name = in.text();
        collection.maps = readMapKeys(in);
    }
    collections.hidden = readMapKeys(in);
    if (in.failed() || !in.atEnd()) return std::nullopt;
    return collections;
}

bool areNewerCollections(std::string_view bytes) {
    return kCollectionsFormat.isNewer(bytes);
}

}  // namespace koolkey
