#include "app/languages.h"

#include <algorithm>
#include "base/files.h"
#include "base/text.h"

namespace koolkey {
namespace {

constexpr const char* kEnglishCode = "en";
constexpr std::string_view kLanguageTopic = "language";
constexpr std::size_t kMostLanguages = 50;
constexpr std::uint64_t kLargestLanguageFile = kMegabyte;

// It is empty for a file of another kind.
std::string languageCodeOf(std::string_view fileName) {
    constexpr std::string_view kEnding = ".txt";
    if (!endsWithIgnoringCase(fileName, kEnding) || containsText(fileName, "/")) return "";
    // Explorer hides the ending, so people type it a second time.
    while (endsWithIgnoringCase(fileName, kEnding)) fileName.remove_suffix(kEnding.size());
    return foldCase(trim(fileName));
}

}  // namespace

Languages::Languages(const Environment& environment, Settings& settings, Notices& notices)
    : environment_(environment), settings_(settings), notices_(notices) {
    const Folder embedded = environment.embedded.folder("resources/languages");
    for (const Folder::File& file : embedded.files()) {
        if (const std::string code = languageCodeOf(file.name); !code.empty())
            languages_[code].embedded = file.bytes;
    }
    languages_[kEnglishCode] = Language();  // Every catalogue falls back to its lines.
    readOwnFiles();
    apply();
}

Languages::~Languages() {
    useCatalog(nullptr);
}

void Languages::readOwnFiles() {
    const FileSystem& disk = environment_.data.files();
    const std::filesystem::path folder = environment_.data.root() / "languages";
    const Result<std::vector<FolderEntry>> entries = disk.list(folder);
    if (!entries) {
        if (!entries.error().notFound && disk.isFolder(folder))
            notices_.warn(named(utf8(folder), entries.error().message));
        return;
    }
    for (const FolderEntry& entry : *entries) {
        const std::string code = languageCodeOf(entry.name);
        if (entry.isFolder || code.empty()) continue;
        if (languages_.size() == kMostLanguages && !languages_.contains(code)) {
            notices_.warn(named(utf8(folder), msg("language.too_many", kMostLanguages)));
            continue;
        }
        Language& language = languages_[code];
        language.ownName = entry.name;
        const Result<std::string> bytes = disk.read(folder / pathFromUtf8(entry.name), kLargestLanguageFile);
        language.own = bytes ? decodeText(*bytes) : bytes;
    }
}

// For "zh-Hant-TW" it tries that, "zh-Hant" and "zh". It is empty if there is none.
std::string Languages::matchOf(std::string_view tag) const {
    std::string code = foldCase(tag);
    while (!code.empty() && !languages_.contains(code)) {
        const std::size_t dash = code.rfind('-');
        code.resize(dash == std::string::npos ? 0 : dash);
    }
    return code;
}

std::string Languages::codeOfWindows() const {
    const std::string code = matchOf(environment_.windowsLanguage);
    return code.empty() ? kEnglishCode : code;
}

const Languages::Language& Languages::parsed(const std::string& code) {
    Language& language = languages_.at(code);
    if (language.catalog) return language;
    auto catalog = std::make_shared<Catalog>(language.embedded);
    if (language.own) {
        catalog->merge(*language.own, language.warnings);
    } else {
        language.warnings.push_back(language.own.error().message);
    }
    language.warnings = named(language.ownName, std::move(language.warnings));
    language.catalog = std::move(catalog);
    return language;
}

Languages::Listed Languages::listed(const std::string& code) {
    const Catalog& catalog = *parsed(code).catalog;
    const bool hasName = code == kEnglishCode || catalog.lines().contains("language.name");
    return {code, hasName ? catalog.format(msg("language.name")) : code,
            equalsIgnoringCase(catalog.format(msg("language.model_made")), "yes")};
}

std::vector<Languages::Listed> Languages::all() {
    std::vector<Listed> list{listed(kEnglishCode)};
    for (const auto& entry : languages_) {
        if (entry.first != kEnglishCode) list.push_back(listed(entry.first));
    }
    return list;
}

void Languages::choose(const std::string& code) {
    settings_.language = code;
    apply();
}

void Languages::apply() {
    notices_.withdraw(kLanguageTopic);
    inUse_ = matchOf(settings_.language);
    if (inUse_.empty()) {
        if (!followsWindows()) notices_.warn(msg("language.missing", settings_.language), kLanguageTopic);
        inUse_ = codeOfWindows();
    }
    const Language& language = parsed(inUse_);
    useCatalog(language.catalog);
    notices_.warn(language.warnings, kLanguageTopic);
    environment_.onLanguageChange();
}

}  // namespace koolkey
