#include "store/collections.h"

namespace koolkey {
namespace {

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

// The list may be cut short, or have zeros in it.
std::set<MapKey> salvageMapKeys(FieldReader& in) {
    std::set<MapKey> keys;
    for (auto left = in.number<std::uint32_t>(); left > 0; --left) {
        if (FieldReader(in).raw(sizeof(MapKey)).empty()) break;
        keys.insert({in.number<std::uint64_t>()});
    }
    keys.erase(MapKey{});
    return keys;
}

bool startsWithCollection(FieldReader in) {
    constexpr std::size_t kLongestName = 1024;
    constexpr std::uint32_t kMostMaps = 1 << 17;
    in.number<std::uint64_t>();
    const std::string_view name = in.text();
    return in.number<std::uint32_t>() <= kMostMaps && !in.failed() && !name.empty() &&
           name.size() <= kLongestName && name.find('\0') == std::string_view::npos;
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

std::string salvageCollections(std::string_view damaged) {
    FieldReader head(damaged);
    head.raw(kCollectionsFormat.signature.size() + sizeof kCollectionsFormat.version);
    const auto listed = head.number<std::uint32_t>();
    const char* endOfKept = head.raw(0).data();
    Collections kept;
    kCollectionsFormat.salvage(damaged, [&](StoredFormat::Opened& item) {
        FieldReader& in = item.fields;
        if (startsWithCollection(in)) {
            Collections::OwnCollection& collection = kept.own[in.number<std::uint64_t>()];
            collection = {std::string(in.text()), salvageMapKeys(in)};
            endOfKept = in.raw(0).data();
            return;
        }
        // Only its place tells the list of hidden maps: after the last collection, or before the checksum.
        const char* here = in.raw(0).data();
        const std::int64_t keys = FieldReader(in).number<std::uint32_t>();
        in.require(keys > 0 && ((here == endOfKept && kept.own.size() == listed) ||
                                damaged.data() + damaged.size() - here == 4 + 8 * keys + 4));
        kept.hidden.merge(salvageMapKeys(in));
    });
    return encodeCollections(kept);
}

}  // namespace koolkey
