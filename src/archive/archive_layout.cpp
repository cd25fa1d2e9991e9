#include "archive/archive_layout.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/hash.h"
#include "base/storable_name.h"
#include "base/text.h"

namespace koolkey {
namespace {

constexpr std::size_t kLongestQuotedName = 100;
constexpr std::size_t kLongestChartFolder = 1024;

std::string repairedUtf8(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) appendCharacter(text, takeCharacter(bytes));
    return text;
}

// A name may be in another code page than its archive's, and must then still keep its place and its
// extension.
class EntryNameDecoder {
public:
    EntryNameDecoder(CodePage page, const DecodeCodePage& decode) : page_(page), decode_(decode) {}

    std::string nameOf(const ZipEntry& entry) {
        const bool isUtf8 = entry.markedUtf8 || entry.madeOnUnix;
        std::string name;
        std::string_view rest = entry.name;
        for (Hash folder;; name += '/') {
            const std::size_t slash = rest.find('/');
            const std::string_view bytes = rest.substr(0, slash);
            std::string part = isUtf8 ? repairedUtf8(bytes) : decoded(bytes);
            // Two names can lose the bytes that told them apart.
            const std::uint64_t spelling = Hash().add(bytes).value();
            const std::uint64_t place = Hash(folder).add(isUtf8 ? "u" : "c").add(foldCase(part)).value();
            if (part != bytes && spellings_.try_emplace(place, spelling).first->second != spelling)
                part.insert(std::min(part.rfind('.'), part.size()), '~' + formatHex(spelling));
            name += part;
            if (slash == std::string_view::npos) break;
            folder.add(part).add("/");
            rest.remove_prefix(slash + 1);
        }
        // This must follow decoding: the second byte of a Shift-JIS character can equal a backslash.
        std::ranges::replace(name, '\\', '/');
        return name;
    }

private:
    // A dot or a slash is never a character's second byte, but a stray first byte would swallow it.
    std::string decoded(std::string_view bytes) const {
        std::string text;
        for (std::size_t dot = bytes.find('.'); dot != std::string_view::npos; dot = bytes.find('.')) {
            text += decode_(bytes.substr(0, dot), page_) + '.';
            bytes.remove_prefix(dot + 1);
        }
        return text + decode_(bytes, page_);
    }

    CodePage page_;
    const DecodeCodePage& decode_;
    std::unordered_map<std::uint64_t, std::uint64_t> spellings_;  // It has the first one met in each place.
};

bool pointsOutside(const ZipEntry& entry) {
    const std::vector<std::string_view> parts = split(entry.name, '/');
    const bool drive = parts.size() > 1 && parts[0].size() == 2 && parts[0][1] == ':';
    return drive || std::ranges::find(parts, "..") != parts.end();
}

// The result is empty for a folder, and for what file managers leave behind.
std::string tidyEntryName(std::string_view name) {
    const std::vector<std::string_view> parts = split(name, '/');
    if (parts.back().empty()) return {};
    std::string tidy;
    for (const std::string_view part : parts) {
        for (const std::string_view clutter : {"__MACOSX", ".DS_Store", "Thumbs.db"}) {
            if (equalsIgnoringCase(part, clutter)) return {};
        }
        if (part.empty() || part == ".") continue;
        if (!tidy.empty()) tidy += '/';
        tidy += part;
    }
    return tidy;
}

// Windows would make one folder of "Song" and "song", and one's chart would then play the other's music.
void separateChartFolders(std::vector<ZipEntry>& entries,
                          const std::function<bool(std::string_view)>& isChart) {
    std::unordered_map<std::string, std::string> firstSpellings;
    std::unordered_set<std::string> clashing;
    for (const ZipEntry& entry : entries) {
        const std::size_t slash = entry.name.rfind('/');
        if (slash == std::string::npos || !isChart(entry.name)) continue;
        const std::string folder = entry.name.substr(0, slash);
        if (firstSpellings.try_emplace(foldCase(folder), folder).first->second != folder)
            clashing.insert(folder);
    }
    if (clashing.empty()) return;
    for (ZipEntry& entry : entries) {
        for (std::size_t slash = entry.name.rfind('/', kLongestChartFolder);
             slash != std::string::npos && slash > 0; slash = entry.name.rfind('/', slash - 1)) {
            const std::string folder = entry.name.substr(0, slash);
            if (clashing.contains(folder))
                entry.name.insert(slash, '~' + formatHex(Hash().add(folder).value()));
        }
    }
}

// Returns the innermost of them.
std::string stripTopFolders(std::vector<ZipEntry>& entries) {
    if (entries.empty()) return "";
    std::string_view shared = entries.front().name;
    for (const ZipEntry& entry : entries) {
        shared = shared.substr(0, std::ranges::mismatch(shared, entry.name).in1 - shared.begin());
    }
    const std::size_t length = shared.rfind('/') + 1;
    const std::string top(shared.substr(0, length > 0 ? length - 1 : 0));
    for (ZipEntry& entry : entries) entry.name.erase(0, length);
    return top.substr(top.rfind('/') + 1);
}

std::string storableFromChart(const std::string& name, const std::unordered_set<std::string>& chartFolders) {
    for (std::size_t slash = name.rfind('/', kLongestChartFolder); slash != std::string::npos && slash > 0;
         slash = name.rfind('/', slash - 1)) {
        if (!chartFolders.contains(name.substr(0, slash))) continue;
        return storableName(name.substr(0, slash)) + '/' + storableName(name.substr(slash + 1));
    }
    return storableName(name);
}

// All the dropped entries share one warning.
template <class Unwanted>
void leaveOutEntries(std::vector<ZipEntry>& entries, Unwanted unwanted, const Message& why,
                     Warnings& warnings) {
    std::vector<ZipEntry> kept;
    std::string first;
    for (ZipEntry& entry : entries) {
        if (!unwanted(entry)) {
            kept.push_back(std::move(entry));
        } else if (first.empty()) {
            first = storablePrefix(entry.name.substr(entry.name.rfind('/') + 1), kLongestQuotedName);
        }
    }
    if (const std::size_t count = entries.size() - kept.size(); count > 0) {
        warnings.push_back(count > 1 ? msg("archive.left_out_many", first, count - 1, why)
                                     : msg("archive.left_out", first, why));
    }
    entries = std::move(kept);
}

}  // namespace

CodePage codePageOfArchive(std::string_view name) {
    for (const std::string_view osuEnding : {".osz", ".olz", ".osk"}) {
        if (endsWithIgnoringCase(name, osuEnding)) return CodePage::ShiftJis;
    }
    return CodePage::SystemOem;
}

ArchiveLayout layOutArchive(std::vector<ZipEntry> entries, CodePage page, const DecodeCodePage& decode,
                            const std::function<bool(std::string_view)>& isChart) {
    Warnings warnings;
    EntryNameDecoder decoder(page, decode);
    for (ZipEntry& entry : entries) entry.name = decoder.nameOf(entry);
    leaveOutEntries(entries, pointsOutside, msg("archive.name_outside"), warnings);
    for (ZipEntry& entry : entries) entry.name = tidyEntryName(entry.name);
    std::erase_if(entries, [](const ZipEntry& entry) { return entry.name.empty(); });
    if (isChart) separateChartFolders(entries, isChart);
    std::string top = stripTopFolders(entries);

    std::unordered_set<std::string> chartFolders;
    for (const ZipEntry& entry : entries) {
        const std::size_t slash = entry.name.rfind('/');
        if (slash != std::string::npos && isChart && isChart(entry.name))
            chartFolders.insert(entry.name.substr(0, slash));
    }
    std::unordered_set<std::string> taken;
    for (ZipEntry& entry : entries) {
        entry.name = storableFromChart(entry.name, chartFolders);
        const std::string folded = foldCase(entry.name);
        for (std::size_t at = folded.find('/'); at != std::string::npos; at = folded.find('/', at + 1)) {
            taken.insert(folded.substr(0, at));
        }
    }
    const auto isTaken = [&taken](const ZipEntry& entry) {
        return !taken.insert(foldCase(entry.name)).second;
    };
    leaveOutEntries(entries, isTaken, msg("archive.name_taken"), warnings);
    std::ranges::sort(entries, {}, &ZipEntry::name);
    return {std::move(entries), std::move(top), std::move(warnings)};
}

}  // namespace koolkey
