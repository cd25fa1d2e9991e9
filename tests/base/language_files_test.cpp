#include <algorithm>
#include <set>
#include "base/catalog.h"
#include "base/files.h"
#include "base/text.h"
#include "support/harness.h"

namespace koolkey {
namespace {

bool looksLikeCatalogKey(std::string_view text) {
    return containsText(text, ".") && text.front() >= 'a' && text.back() != '.' &&
           text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.") == std::string_view::npos;
}

// Takes every string that looks like a key, but for an unknown one that ends as a file's name does.
void addKeysIn(std::string_view code, std::set<std::string>& keys) {
    static const std::vector<std::string_view> endings = split(
        "bmp cfg dat db dll exe index ini jpg json kkr lock log mp3 ogg osu png realm txt vdf wav", ' ');
    while (!code.empty()) {
        const std::string_view line = trim(takeLine(code));
        if (line.starts_with("//") || line.starts_with("#include")) continue;
        const std::vector<std::string_view> pieces = split(line, '"');
        for (std::size_t i = 1; i + 1 < pieces.size(); ++i) {
            const std::string_view text = pieces[i];
            if (!looksLikeCatalogKey(text)) continue;
            const bool isFileName = std::ranges::count(endings, text.substr(text.rfind('.') + 1)) > 0;
            if (!isFileName || englishCatalog().lines().contains(text)) keys.emplace(text);
        }
    }
}

std::set<std::string> keysInSources() {
    std::set<std::string> keys;
    for (const char* folder : {"src", "include"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(test::sourcePath(folder))) {
            if (entry.is_regular_file()) addKeysIn(test::readAll(entry.path()), keys);
        }
    }
    return keys;
}

// Gives a line for each thing that keeps the file from being a whole translation.
std::string flawsOfLanguageFile(std::string_view file) {
    Catalog catalog;
    Warnings warnings;
    catalog.merge(file, warnings);
    std::string flaws;
    for (const Message& warning : warnings) flaws += '\n' + warning.english();
    for (const auto& line : englishCatalog().lines()) {
        if (!catalog.lines().contains(line.first)) flaws += "\nMissing: " + line.first;
    }
    std::set<std::string_view> seen;
    while (!file.empty()) {
        std::string_view line = trim(takeLine(file));
        if (line.empty() || line.starts_with('#')) continue;
        const std::string_view key = takePiece(line, '=');
        if (!looksLikeCatalogKey(key)) flaws.append("\nNot a key: ").append(key);
        if (!seen.insert(key).second) flaws.append("\nTwice: ").append(key);
        if (std::ranges::count(line, '|') > 1) flaws.append("\nMore than two forms: ").append(key);
    }
    return flaws;
}

}  // namespace

TEST("languages: English has a line for each key in the sources, and no other") {
    const std::set<std::string> used = keysInSources();
    std::string flaws;
    for (const std::string& key : used) {
        if (!englishCatalog().lines().contains(key)) flaws += "\nMissing: " + key;
    }
    for (const auto& line : englishCatalog().lines()) {
        if (!used.contains(line.first)) flaws += "\nUnused: " + line.first;
    }
    CHECK_EQ(flaws, "");
}

TEST("languages: each file has every English line once, with the same slots") {
    CHECK_EQ(flawsOfLanguageFile(englishFile()), "");
    for (const auto& entry : std::filesystem::directory_iterator(test::sourcePath("resources/languages"))) {
        if (!entry.is_regular_file()) continue;
        const std::string name = utf8(entry.path().filename());
        CHECK_EQ(name + flawsOfLanguageFile(test::readAll(entry.path())), name);
    }
}

TEST("languages: the check of a file finds a line that is missing, unknown, doubled or has other slots") {
    const std::string english(englishFile());
    CHECK_CONTAINS(flawsOfLanguageFile("file.gone = x"), "Missing: file.empty");
    CHECK_CONTAINS(flawsOfLanguageFile(english + "no.such = x"), "\"no.such\"");
    CHECK_CONTAINS(flawsOfLanguageFile(english + "file.gone = x"), "Twice: file.gone");
    CHECK_CONTAINS(flawsOfLanguageFile(english + "fault.named = {1}"), "{0} {1}");
}

}  // namespace koolkey
