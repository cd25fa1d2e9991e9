#include "library/osu_plays/osu_play_index.h"

#include "store/stored_format.h"

namespace koolkey {
namespace {

constexpr StoredFormat kOsuPlayIndexFormat{"KoolkeyO", 1};
constexpr std::size_t kLeastIndexedOsrBytes = 29;

std::filesystem::path osuPlayIndexFile(const DataFolder& data) {
    return data.root() / "osu-plays.index";
}

std::string osuPlayIndexBytes(const DataFolder& data) {
    Result<std::string> bytes = data.files().read(osuPlayIndexFile(data), 256 * kMegabyte);
    return bytes ? std::move(*bytes) : "";
}

}  // namespace

std::string encodeOsuPlayIndex(const OsuPlayIndex& index, std::uint32_t judgingVersion) {
    FieldWriter out = kOsuPlayIndexFormat.begin();
    out.number(judgingVersion).count(index.size());
    for (const auto& [stamp, osr] : index) {
        out.number(stamp).number(osr.map).text(osr.refusal).number<std::uint8_t>(osr.summary ? 1 : 0);
        if (osr.summary) writePlaySummary(out.number(osr.identity), *osr.summary);
    }
    return StoredFormat::finish(std::move(out));
}

OsuPlayIndex decodeOsuPlayIndex(std::string_view bytes, std::uint32_t judgingVersion) {
    constexpr std::uint32_t kSummaryLayout = 2;
    std::optional<StoredFormat::Opened> file = kOsuPlayIndexFormat.open(bytes);
    if (!file || file->fields.number<std::uint32_t>() != judgingVersion) return {};
    FieldReader& in = file->fields;
    OsuPlayIndex index;
    for (std::size_t left = in.count(kLeastIndexedOsrBytes); left > 0 && !in.failed(); --left) {
        IndexedOsr& osr = index[in.number<std::uint64_t>()];
        osr.map = in.number<Md5>();
        osr.refusal = in.text();
        if (in.number<std::uint8_t>() == 0) continue;
        osr.identity = in.number<std::uint64_t>();
        osr.summary = readPlaySummary(in, kSummaryLayout);
        osr.summary->fromOsu = true;
    }
    if (in.failed() || !in.atEnd()) index.clear();
    return index;
}

OsuPlayIndex loadOsuPlayIndex(const DataFolder& data) {
    return decodeOsuPlayIndex(osuPlayIndexBytes(data));
}

void saveOsuPlayIndex(const DataFolder& data, const OsuPlayIndex& index) {
    if (kOsuPlayIndexFormat.isNewer(osuPlayIndexBytes(data))) return;
    static_cast<void>(data.save(osuPlayIndexFile(data), encodeOsuPlayIndex(index)));
}

}  // namespace koolkey
