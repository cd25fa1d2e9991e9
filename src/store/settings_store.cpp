#include "store/settings_store.h"

#include "base/files.h"
#include "base/text.h"
#include "store/settings_text.h"

namespace koolkey {
namespace {

constexpr std::string_view kSettingsFileName = "settings.txt";
constexpr std::uint64_t kLargestSettingsFile = 16 * kMegabyte;

struct SettingsOnDisk {
    std::string text;  // Empty if there is no file, or no longer.
    ParsedSettings parsed;
    Status writable;
    bool missing = false;
};

SettingsOnDisk readSettingsFile(const DataFolder& data, Warnings& warnings) {
    const std::filesystem::path file = data.root() / kSettingsFileName;
    Result<std::string> bytes = data.files().read(file, kLargestSettingsFile);
    if (!bytes && bytes.error().notFound) return {.missing = true};
    if (!bytes) return {.writable = bytes.error()};

    Result<std::string> text = decodeText(std::move(*bytes));
    SettingsOnDisk found{.parsed = {.health = SettingsHealth::Damaged}};
    if (text) found.parsed = parseSettings(*text = migrateSettings(*text));
    if (found.parsed.health == SettingsHealth::Sound) {
        found.text = std::move(*text);
    } else if (found.parsed.health == SettingsHealth::Newer) {
        found.writable = Error{msg("file.newer_unsaved")};
    } else {
        found.writable = data.setAside(file, warnings);
    }
    return found;
}

}  // namespace

SettingsStore::SettingsStore(DataFolder data) : data_(std::move(data)) {}

Settings SettingsStore::load(Warnings& warnings) {
    const std::filesystem::path file = data_.root() / kSettingsFileName;
    // A folder that cannot be locked, such as a read-only one, can still be read.
    const auto lock = data_.lock();
    const SettingsOnDisk found = readSettingsFile(data_, warnings);
    if (!found.writable) warnings.push_back(named(utf8(file), found.writable.error()).message);
    for (const Message& warning : found.parsed.warnings) {
        warnings.push_back(named(std::string(kSettingsFileName), warning));
    }
    missing_ = found.missing;
    newer_ = found.parsed.health == SettingsHealth::Newer;
    // What could be read of a damaged file differs from this, and so goes into the next one.
    saved_ = found.parsed.health == SettingsHealth::Damaged ? Settings{} : found.parsed.settings;
    return found.parsed.settings;
}

Status SettingsStore::save(const Settings& settings, Warnings& warnings) {
    if (settings == saved_) return {};
    const std::filesystem::path file = data_.root() / kSettingsFileName;
    const auto lock = data_.lock();
    if (!lock) return named(utf8(file), lock.error());
    const SettingsOnDisk found = readSettingsFile(data_, warnings);
    if (!found.writable) return named(utf8(file), found.writable.error());

    const std::string text =
        trim(found.text).empty() ? formatSettings(settings) : editSettings(found.text, saved_, settings);
    if (text != found.text) {
        if (const Status written = data_.save(file, text); !written)
            return named(utf8(file), written.error());
    }
    saved_ = settings;
    return {};
}

}  // namespace koolkey
