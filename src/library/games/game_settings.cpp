#include "library/games/game_settings.h"

#include <algorithm>

#include "base/text.h"

namespace koolkey {
namespace {

// Also of the no-break spaces that come with text pasted from a web page.
std::string_view trimSetting(std::string_view text) {
    constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
    for (text = trim(text); text.starts_with(kNoBreakSpace);) text = trim(text.substr(kNoBreakSpace.size()));
    while (text.ends_with(kNoBreakSpace)) text = trim(text.substr(0, text.size() - kNoBreakSpace.size()));
    return text;
}

struct VdfToken {
    enum class Kind : std::uint8_t { Text, Open, Close, End };
    Kind kind = Kind::End;
    std::string text;
};

// `rest` starts after the opening quote. A text that is not closed ends with its line.
std::string takeQuotedVdfText(std::string_view& rest) {
    std::string text;
    while (!rest.empty()) {
        const char character = rest.front();
        rest.remove_prefix(1);
        if (character == '"' || character == '\n' || character == '\r') break;
        const bool escape = character == '\\' && (rest.starts_with('\\') || rest.starts_with('"'));
        text += escape ? rest.front() : character;
        if (escape) rest.remove_prefix(1);
    }
    return text;
}

VdfToken takeVdfToken(std::string_view& rest) {
    const auto skipSpaces = [&rest] {
        rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
    };
    for (skipSpaces(); rest.starts_with("//"); skipSpaces()) takeLine(rest);
    if (rest.empty()) return {};
    const std::string_view word = rest.substr(0, std::max<std::size_t>(1, rest.find_first_of(" \t\r\n{}\"")));
    rest.remove_prefix(word.size());
    if (word == "{") return {VdfToken::Kind::Open};
    if (word == "}") return {VdfToken::Kind::Close};
    return {VdfToken::Kind::Text, word == "\"" ? takeQuotedVdfText(rest) : std::string(word)};
}

}  // namespace

std::string readGameSettings(const FileSystem& disk, const std::filesystem::path& file) {
    Result<std::string> bytes = disk.read(file, kLargestGameSettingsBytes);
    if (!bytes) return {};
    Result<std::string> text = decodeText(std::move(*bytes));
    return text ? std::move(*text) : std::string();
}

std::string_view settingIn(std::string_view text, std::string_view key, std::string_view section) {
    std::string_view value;
    bool inSection = section.empty();
    while (!text.empty()) {
        const std::string_view line = trimSetting(takeLine(text));
        const std::size_t equals = line.find('=');
        if (line.starts_with('[')) {
            inSection =
                section.empty() || equalsIgnoringCase(trim(line.substr(1, line.find(']') - 1)), section);
        } else if (inSection && equals != std::string_view::npos &&
                   equalsIgnoringCase(trimSetting(line.substr(0, equals)), key)) {
            value = trimSetting(line.substr(equals + 1));
        }
    }
    return value;
}

std::filesystem::path folderNamedBy(std::string_view text, const std::filesystem::path& relativeTo) {
    text = trimSetting(text);
    if (text.starts_with('"')) text.remove_prefix(1);
    if (text.ends_with('"')) text.remove_suffix(1);
    std::filesystem::path folder = pathFromUtf8(trim(text));
    if (folder.empty() || folder.has_root_path()) return folder;
    return relativeTo.empty() ? relativeTo : relativeTo / folder;
}

std::vector<SteamLibrary> parseSteamLibraries(std::string_view text) {
    constexpr int kInFile = 1;
    constexpr int kInLibrary = 2;
    constexpr int kInApps = 3;
    std::vector<SteamLibrary> libraries;
    std::optional<std::string> key;
    bool inApps = false;
    int depth = 0;
    for (VdfToken token = takeVdfToken(text); token.kind != VdfToken::Kind::End; token = takeVdfToken(text)) {
        if (token.kind == VdfToken::Kind::Open) {
            if (++depth == kInLibrary) libraries.emplace_back();
            if (depth == kInApps) inApps = equalsIgnoringCase(key.value_or(""), "apps");
        } else if (token.kind == VdfToken::Kind::Close) {
            depth = std::max(depth - 1, 0);
        } else if (!key) {
            key = std::move(token.text);
            continue;
        } else if (depth == kInFile && parseInteger(*key)) {
            // The layout until 2021.
            libraries.push_back({std::move(token.text)});
        } else if (depth == kInLibrary && equalsIgnoringCase(*key, "path")) {
            libraries.back().folder = std::move(token.text);
        } else if (depth == kInApps && inApps) {
            libraries.back().apps.push_back(*key);
        }
        key.reset();
    }
    std::erase_if(libraries, [](const SteamLibrary& library) { return library.folder.empty(); });
    return libraries;
}

}  // namespace koolkey
