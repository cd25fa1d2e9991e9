#include "archive/archive_layout.h"

#include <algorithm>
#include <unordered_set>

#include "base/storable_name.h"
#include "base/text.h"

namespace koolkey {
namespace {

constexpr std::size_t kLongestQuotedName = 100;

std::string repairedUtf8(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) appendCharacter(text, takeCharacter(bytes));
    return text;
}

// osu! writes Shift-JIS without a mark, and the zip programs of macOS and Linux write UTF-8 without one.
void decodeEntryNames(std::vector<ZipEntry>& entries, const Platform& platform) {
    const bool shiftJis = std::ranges::any_of(entries, [](const ZipEntry& entry) {
        return !entry.markedUtf8 && repairedUtf8(entry.name) != entry.name;
    });
    for (ZipEntry& entry : entries) {
        entry.name =
            shiftJis && !entry.markedUtf8 ? platform.shiftJisToUtf8(entry.name) : repairedUtf8(entry.name);
        // This must follow decoding: the second byte of a Shift-JIS character can equal a backslash.
        std::ranges::replace(entry.name, '\\', '/');
    }
}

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

void stripTopFolders(std::vector<ZipEntry>& entries) {
    if (entries.empty()) return;
    std::string_view shared = entries.front().name;
    for (const ZipEntry& entry : entries) {
        shared = shared.substr(0, std::ranges::mismatch(shared, entry.name).in1 - shared.begin());
    }
    const std::size_t length = shared.rfind('/') + 1;
    for (ZipEntry& entry : entries) entry.name.erase(0, length);
}

std::string storableFromChart(const std::string& name, const std::unordered_set<std::string>& chartFolders) {
    constexpr std::size_t kLongestChartFolder = 1024;
    for (std::size_t slash = name.rfind('/', kLongestChartFolder); slash != std::string::npos && slash > 0;
         slash = name.rfind('/', slash - 1)) {
        if (!chartFolders.contains(name.substr(0, slash))) continue;
        return storableName(name.substr(0, slash)) + '/' + storableName(name.substr(slash + 1));
    }
    return storableName(name);
}

// All the dropped entries share one warning.
template <class Unwanted>
void leaveOutEntries(std::vector<ZipEntry>& entries, Unwanted unwanted, std::string_view why,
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
        const std::string others = count > 1 ? " and " + std::to_string(count - 1) + " more" : "";
        warnings.push_back("Left out \"" + first + '"' + others + ": " + std::string(why));
    }
    entries = std::move(kept);
}

}  // namespace

std::vector<ZipEntry> layOutArchive(std::vector<ZipEntry> entries, const Platform& platform,
                                    Warnings& warnings,
                                    const std::function<bool(std::string_view)>& isChart) {
    decodeEntryNames(entries, platform);
    leaveOutEntries(entries, pointsOutside, "the name points outside the folder.", warnings);
    for (ZipEntry& entry : entries) entry.name = tidyEntryName(entry.name);
    std::erase_if(entries, [](const ZipEntry& entry) { return entry.name.empty(); });
    stripTopFolders(entries);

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
    leaveOutEntries(entries, isTaken, "another entry has the same name.", warnings);
    std::ranges::sort(entries, {}, &ZipEntry::name);
    return entries;
}

}  // namespace koolkey
