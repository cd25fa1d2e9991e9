#include "base/catalog.h"

#include <mutex>
#include "base/text.h"

namespace koolkey {
namespace {

std::mutex catalogMutex;
std::shared_ptr<const Catalog> playersCatalog;

std::shared_ptr<const Catalog> catalogInUse() {
    const std::lock_guard lock(catalogMutex);
    return playersCatalog;
}

}  // namespace

Catalog::Catalog(std::string_view file) {
    while (!file.empty()) {
        std::string_view line = trim(takeLine(file));
        if (line.empty() || line.starts_with('#')) continue;
        const std::string_view key = takePiece(line, '=');
        lines_.insert_or_assign(std::string(key), std::string(trim(line)));
    }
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
    playersCatalog = std::move(catalog);
}

std::string Message::english() const {
    return englishCatalog().format(*this);
}

std::string Message::translated() const {
    const std::shared_ptr<const Catalog> catalog = catalogInUse();
    return catalog ? catalog->format(*this) : english();
}

}  // namespace koolkey
