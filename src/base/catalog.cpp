#include "base/catalog.h"

#include <atomic>
#include <mutex>
#include <utility>
#include "base/text.h"

namespace koolkey {
namespace {

std::mutex catalogMutex;
std::shared_ptr<const Catalog> playersCatalog;
std::atomic<std::uint32_t> catalogChanges;

std::shared_ptr<const Catalog> catalogInUse() {
    const std::lock_guard lock(catalogMutex);
    return playersCatalog;
}

// Web pages bring no-break spaces, and a Japanese keyboard types wide ones.
std::string_view withoutAnySpaces(std::string_view text) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        text = trim(text);
        for (const std::string_view space : {"\xC2\xA0", "\xE3\x80\x80"}) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

// Hands over each line's number, key and text. The text is missing if the line has no equals sign.
template <class OnLine>
void forEachCatalogLine(std::string_view file, OnLine onLine) {
    for (int number = 1; !file.empty(); ++number) {
        const std::string_view line = withoutAnySpaces(takeLine(file));
        if (line.empty() || line.starts_with('#')) continue;
        const std::size_t sign = line.find('=');
        onLine(number, withoutAnySpaces(line.substr(0, sign)),
               sign == std::string_view::npos ? std::nullopt
                                              : std::optional(withoutAnySpaces(line.substr(sign + 1))));
    }
}

// It is empty if the line can stand in for the English one.
Message faultOfTranslation(const std::string& key, std::optional<std::string_view> text) {
    if (!text) return msg("language.bad_form");
    if (toUtf8(toUtf32(*text)) != *text) return msg("language.not_utf8");
    const auto english = englishCatalog().lines().find(key);
    if (english == englishCatalog().lines().end()) return msg("language.unknown_key", key);
    const std::string wanted = slotsIn(english->second);
    if (text->empty() || slotsIn(*text) == wanted) return {};
    return wanted.empty() ? msg("language.takes_no_slots") : msg("language.other_slots", wanted);
}

}  // namespace

Catalog::Catalog(std::string_view file) {
    forEachCatalogLine(file, [this](int, std::string_view key, std::optional<std::string_view> text) {
        if (text) lines_.insert_or_assign(std::string(key), std::string(*text));
    });
}

void Catalog::merge(std::string_view file, Warnings& warnings) {
    constexpr int kMostListed = 20;
    constexpr std::size_t kLongestKey = 100;
    int faults = 0;
    forEachCatalogLine(file, [&](int number, std::string_view written, std::optional<std::string_view> text) {
        std::string key = foldCase(written.substr(0, kLongestKey));
        if (const Message fault = faultOfTranslation(key, text); !fault.empty()) {
            if (++faults <= kMostListed) warnings.push_back(msg("fault.line_skipped", number, fault));
        } else if (!text->empty()) {  // An empty line has not been translated yet.
            lines_.insert_or_assign(std::move(key), std::string(*text));
        }
    });
    if (faults > kMostListed) warnings.push_back(msg("fault.unlisted", faults - kMostListed));
}

std::string slotsIn(std::string_view line) {
    std::string slots;
    for (char digit = '0'; digit <= '9'; ++digit) {
        const std::string slot{'{', digit, '}'};
        if (containsText(line, slot)) slots += (slots.empty() ? "" : " ") + slot;
    }
    return slots;
}

std::string_view Catalog::lineOf(std::string_view key) const {
    if (const auto found = lines_.find(key); found != lines_.end()) return found->second;
    return this == &englishCatalog() ? key : englishCatalog().lineOf(key);
}

std::string Catalog::format(const Message& message) const {
    if (!message.isKey()) return message.keyOrText();
    std::string_view line = lineOf(message.keyOrText());
    if (const std::size_t bar = line.find('|'); bar != std::string_view::npos) {
        const bool one = !message.slots().empty() && message.slots()[0].keyOrText() == "1";
        line = one ? line.substr(0, bar) : line.substr(bar + 1);
    }
    std::string text;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const bool inBraces = line[i] == '{' && i + 2 < line.size() && line[i + 2] == '}';
        const auto slot = inBraces ? static_cast<std::size_t>(line[i + 1] - '0') : message.slots().size();
        if (slot < message.slots().size()) {
            text += format(message.slots()[slot]);
            i += 2;
        } else {
            text += line[i];
        }
    }
    return text;
}

const Catalog& englishCatalog() {
    static const Catalog english(englishFile());
    return english;
}

void useCatalog(std::shared_ptr<const Catalog> catalog) {
    const std::lock_guard lock(catalogMutex);
    if (catalog != playersCatalog) ++catalogChanges;
    playersCatalog = std::move(catalog);
}

LanguageWatch::LanguageWatch() : seen_(catalogChanges) {}

bool LanguageWatch::changed() {
    const std::uint32_t now = catalogChanges;
    return std::exchange(seen_, now) != now;
}

std::string Message::english() const {
    return englishCatalog().format(*this);
}

std::string Message::translated() const {
    const std::shared_ptr<const Catalog> catalog = catalogInUse();
    return catalog ? catalog->format(*this) : english();
}

}  // namespace koolkey
