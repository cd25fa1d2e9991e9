#include "realm_file.h"

#include "base/fields.h"

namespace koolkey {
namespace {

constexpr std::size_t kRealmHeaderBytes = 24;
constexpr std::size_t kRealmFooterBytes = 16;
constexpr std::size_t kRealmNodeHeaderBytes = 8;
constexpr std::uint64_t kRealmFooterMark = 0x3034125237E526C8;
constexpr int kOldestRealmFormat = 22;
constexpr int kNewestRealmFormat = 24;
constexpr std::uint64_t kRealmAllowancePerByte = 16;

Error damagedRealm() {
    return {msg("lazer.damaged")};
}

// Padded with zeros past the end.
std::string realmBytesAt(ByteSource& file, std::uint64_t offset, std::size_t size) {
    std::string bytes(size, '\0');
    file.readAt(offset, bytes);
    return bytes;
}

// Without its payload.
RealmNode realmNodeFrom(const char* header) {
    const auto byte = [header](int index) -> std::size_t { return static_cast<std::uint8_t>(header[index]); };
    return {.inner = (byte(4) & 0x80) != 0,
            .hasRefs = (byte(4) & 0x40) != 0,
            .context = (byte(4) & 0x20) != 0,
            .kind = static_cast<RealmNode::Kind>(byte(4) >> 3 & 3),
            .width = (std::size_t{1} << (byte(4) & 7)) >> 1,
            .count = byte(5) << 16 | byte(6) << 8 | byte(7)};
}

std::size_t payloadBytesOf(const RealmNode& node) {
    if (node.kind == RealmNode::Kind::Bits) return (node.count * node.width + 7) / 8;
    return node.kind == RealmNode::Kind::Cells ? node.count * node.width : node.count;
}

}  // namespace

Result<std::uint64_t> realmTopRef(ByteSource& file) {
    const std::string header = realmBytesAt(file, 0, kRealmHeaderBytes);
    if (file.size() < kRealmHeaderBytes || header.substr(16, 4) != "T-DB") return damagedRealm();
    const std::size_t slot = header[23] & 1;
    auto ref = numberAt<std::uint64_t>(header.data() + slot * 8);
    const int format = static_cast<std::uint8_t>(header[20 + slot]);
    if (format > kNewestRealmFormat) {
        return Error{msg("lazer.newer", format)};
    }
    if (ref != 0 && format < kOldestRealmFormat) {
        return Error{msg("lazer.older")};
    }
    if (slot == 0 && ref == UINT64_MAX) {
        const std::string footer = realmBytesAt(file, file.size() - kRealmFooterBytes, kRealmFooterBytes);
        if (numberAt<std::uint64_t>(footer.data() + 8) != kRealmFooterMark) return damagedRealm();
        ref = numberAt<std::uint64_t>(footer.data());
    }
    return ref;
}

std::string realmCommitOf(ByteSource& file) {
    // The top node holds the commit's number, and has a dozen elements.
    constexpr std::size_t kLongestTopBytes = 1024;
    std::string commit = realmBytesAt(file, 0, kRealmHeaderBytes);
    const Result<std::uint64_t> ref = realmTopRef(file);
    if (!ref || *ref == 0 || *ref >= file.size()) return commit;
    const std::string top = realmBytesAt(file, *ref, kLongestTopBytes);
    return commit + top.substr(0, kRealmNodeHeaderBytes + payloadBytesOf(realmNodeFrom(top.data())));
}

RealmFile::RealmFile(std::string_view bytes)
    : bytes_(bytes), allowance_(bytes.size() * kRealmAllowancePerByte) {
    const Result<std::uint64_t> ref = realmTopRef(*viewBytes(bytes));
    if (!ref) {
        fail(ref.error());
    } else if (*ref != 0) {
        top_ = node(*ref);
        require(top_.hasRefs && top_.count >= 2);
    }
}

RealmNode RealmFile::node(std::uint64_t ref) {
    if (!spend(kRealmNodeHeaderBytes)) return {};
    if (!require(ref % 8 == 0 && ref >= kRealmHeaderBytes && ref <= bytes_.size() - kRealmNodeHeaderBytes))
        return {};
    const std::string_view rest = bytes_.substr(ref);
    RealmNode node = realmNodeFrom(rest.data());
    const std::size_t size = payloadBytesOf(node);
    node.payload = rest.substr(kRealmNodeHeaderBytes, size);
    const bool sound =
        rest.starts_with("AAAA") && node.kind <= RealmNode::Kind::Bytes && node.payload.size() == size;
    return require(sound) ? node : RealmNode{};
}

std::uint64_t RealmFile::number(const RealmNode& node, std::size_t index) {
    if (!require(node.kind == RealmNode::Kind::Bits && index < node.count) || node.width == 0) return 0;
    const std::size_t bit = index * node.width;
    const char* at = node.payload.data() + bit / 8;
    switch (node.width) {
        case 64: return numberAt<std::uint64_t>(at);
        case 32: return numberAt<std::uint32_t>(at);
        case 16: return numberAt<std::uint16_t>(at);
        default: return numberAt<std::uint8_t>(at) >> (bit % 8) & ((1U << node.width) - 1);
    }
}

std::int64_t RealmFile::signedNumber(const RealmNode& node, std::size_t index) {
    const std::size_t spare = node.width >= 8 ? 64 - node.width : 0;
    return static_cast<std::int64_t>(number(node, index) << spare) >> spare;
}

bool RealmFile::spend(std::uint64_t bytes) {
    if (!require(bytes <= allowance_)) return false;
    allowance_ -= bytes;
    return true;
}

bool RealmFile::require(bool sound) {
    if (!sound && !failed()) fail(damagedRealm());
    return !failed();
}

void RealmFile::fail(Error error) {
    if (!failed()) error_ = std::move(error);
}

}  // namespace koolkey
