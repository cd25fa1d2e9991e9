#include "store/collections.h"

#include <algorithm>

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

bool startsWithCollection(FieldReader in) {
    constexpr std::size_t kLongestName = 1024;
    constexpr std::uint32_t kMostMaps = 1 << 17;
    in.number<std::uint64_t>();
    const std::string_view name = in.text();
    return in.number<std::uint32_t>() <= kMostMaps && !in.failed() && !name.empty() &&
           name.size() <= kLongestName && name.find('\0') == std::string_view::npos;
}

// The hidden maps lie just before the checksum. Any byte that zeros follow reads as a count, but has no key.
bool startsWithLastList(FieldReader in, std::string_view file) {
    const auto bytesLeft = file.data() + file.size() - in.raw(0).data();
    const std::int64_t keys = in.number<std::uint32_t>();
    return bytesLeft == 4 + 8 * keys + 4 && in.number<std::uint64_t>() != 0;
}

// The list may be cut short, have zeros in it, or have a count that reaches into the next.
std::set<MapKey> salvageMapKeys(FieldReader& in, std::string_view file) {
    std::set<MapKey> keys;
    for (auto left = in.number<std::uint32_t>(); left > 0; --left) {
        if (FieldReader(in).raw(sizeof(MapKey)).empty() || startsWithCollection(in) ||
            startsWithLastList(in, file))
            break;
        keys.insert({in.number<std::uint64_t>()});
    }
    keys.erase(MapKey{});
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

std::string salvageCollections(std::string_view damaged) {
    FieldReader head(damaged);
    head.raw(kCollectionsFormat.signature.size() + sizeof kCollectionsFormat.version);
    const auto listed = head.number<std::uint32_t>();
    const char* endOfKept = head.raw(0).data();
    Collections kept;
    kCollectionsFormat.salvage(damaged, [&](StoredFormat::Opened& item) {
        FieldReader& in = item.fields;
        if (startsWithCollection(in)) {
            // An id of 0 would mean that it is none of the player's.
            const auto id = std::max(in.number<std::uint64_t>(), std::uint64_t{1});
            kept.own[id] = {std::string(in.text()), salvageMapKeys(in, damaged)};
            endOfKept = in.raw(0).data();
            return;
        }
        // Only its place tells the list of hidden maps: after the last collection, or before the checksum.
        const bool followsAll = in.raw(0).data() == endOfKept && kept.own.size() == listed;
        in.require((followsAll && FieldReader(in).number<std::uint32_t>() > 0) ||
                   startsWithLastList(in, damaged));
        kept.hidden.merge(salvageMapKeys(in, damaged));
    });
    return encodeCollections(kept);
}

}  // namespace koolkey
