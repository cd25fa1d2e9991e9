#include "store/settings_text.h"

#include <algorithm>

#include "base/text.h"
#include "setting_fields.h"

namespace koolkey {
namespace {

constexpr int kSettingsVersion = 2;
constexpr std::size_t kMostSettingWarnings = 20;
// Only version 1 has these. Its tuned lengths may stem from a single busy minute.
constexpr std::string_view kDroppedSettings[] = {"buffer_fixed", "recalibration_advised", "tuned_buffer_ms",
                                                 "failed_buffer_ms"};

struct SettingLine {
    std::string name;
    bool keyed = false;
    SettingField::Entry entry;
    std::size_t valueAt = 0;
};

// Lines with equal identities give the same thing.
struct IdentifiedLine {
    std::string identity;
    std::string text;
};

bool isSettingsComment(std::string_view line) {
    return line.empty() || line.starts_with('#') || line.starts_with(';') || line.starts_with("//");
}

std::optional<SettingLine> splitSettingLine(std::string_view text) {
    const std::size_t nameEnd = text.find_first_of("[=");
    if (isSettingsComment(text) || nameEnd == std::string_view::npos) return std::nullopt;
    SettingLine line{foldCase(trim(text.substr(0, nameEnd))), text[nameEnd] == '['};
    std::ranges::replace_if(line.name, [](char c) { return c == ' ' || c == '-'; }, '_');
    std::size_t equals = nameEnd;
    if (line.keyed) {
        // An item may hold any character, and so may a comment: the last "] =" ends the item.
        equals = text.rfind('=');
        while (equals != std::string_view::npos && equals > nameEnd &&
               !trim(text.substr(0, equals)).ends_with(']')) {
            equals = text.rfind('=', equals - 1);
        }
        if (equals == std::string_view::npos || equals < nameEnd) return std::nullopt;
        line.entry.item = text.substr(nameEnd + 1, text.rfind(']', equals) - nameEnd - 1);
        // Bindings are named by us; devices and sets by others, to the letter.
        if (line.name == "key") line.entry.item = foldCase(trim(line.entry.item));
    }
    line.valueAt = equals + 1;
    // Explorer's "Copy as path" adds quotes, and we add them to keep a name's outer spaces.
    line.entry.value = unquoted(trim(text.substr(equals + 1)));
    return line;
}

const SettingField* findSettingField(std::string_view name) {
    const auto found = std::ranges::find(settingFields(), name, &SettingField::name);
    return found == settingFields().end() ? nullptr : &*found;
}

std::string settingIdentity(const SettingField& field, const SettingField::Entry& entry) {
    return std::string(field.name) + '\n' +
           (field.shape == SettingField::Shape::Listed ? entry.value : entry.item);
}

std::vector<IdentifiedLine> settingLines(const Settings& settings) {
    std::vector<IdentifiedLine> lines;
    for (const SettingField& field : settingFields()) {
        for (const SettingField::Entry& entry : field.get(settings)) {
            std::string text(field.name);
            if (field.shape == SettingField::Shape::Keyed) text += '[' + entry.item + ']';
            const bool needsQuotes = entry.value.empty() || unquoted(trim(entry.value)) != entry.value;
            text += needsQuotes ? " = \"" + entry.value + '"' : " = " + entry.value;
            std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r' || c == '\0'; }, ' ');
            lines.push_back({settingIdentity(field, entry), std::move(text)});
        }
    }
    return lines;
}

std::size_t commentStartIn(std::string_view value) {
    return std::min({value.find('#'), value.find(';'), value.find("//"), value.size()});
}

// A name may hold any of these marks, so they end a value only if it makes no sense with them.
std::string withoutTrailingComment(std::string_view value) {
    return std::string(unquoted(trim(value.substr(0, commentStartIn(value)))));
}

// A line of a list is known by its value, which the player may have spelt otherwise than the game does.
SettingField::Entry asWrittenBack(const SettingField& field, const SettingField::Entry& entry) {
    if (field.shape != SettingField::Shape::Listed) return entry;
    Settings trial;
    const bool understood =
        field.set(trial, entry) || field.set(trial, {entry.item, withoutTrailingComment(entry.value)});
    return understood ? field.get(trial).front() : entry;
}

// With the spaces before it.
std::string_view trailingCommentOf(std::string_view text, const SettingLine& line,
                                   const SettingField& field) {
    if (Settings trial; field.set(trial, line.entry)) return {};
    const std::string_view value = text.substr(line.valueAt);
    const std::size_t start = commentStartIn(value);
    if (start == value.size()) return {};
    return value.substr(start == 0 ? 0 : value.find_last_not_of(" \t", start - 1) + 1);
}

// Gives the last such line's value in lower case, or nothing.
std::string settingValueIn(std::string_view text, std::string_view name) {
    std::string value;
    while (!text.empty()) {
        const std::optional<SettingLine> line = splitSettingLine(trim(takeLine(text)));
        if (line && line->name == name) value = foldCase(withoutTrailingComment(line->entry.value));
    }
    return value;
}

Status applySettingLine(const std::optional<SettingLine>& line, ParsedSettings& parsed) {
    if (!line) return Error{msg("settings_file.bad_line")};
    if (line->name == "version") {
        const std::optional<double> version = parseNumber(withoutTrailingComment(line->entry.value));
        if (!version) return Error{msg("settings_file.bad_version")};
        if (*version > kSettingsVersion) parsed.health = SettingsHealth::Newer;
        return {};
    }
    if (line->name == "calibration_offered") return {};  // Files of both versions have it, to no effect.
    const SettingField* field = findSettingField(line->name);
    if (field == nullptr) return Error{msg("settings_file.unknown", line->name)};
    if (line->keyed != (field->shape == SettingField::Shape::Keyed)) {
        return Error{msg("settings_file.bad_form", line->name + (line->keyed ? "" : "[name]"))};
    }
    if (!field->set(parsed.settings, line->entry) &&
        !field->set(parsed.settings, {line->entry.item, withoutTrailingComment(line->entry.value)})) {
        return Error{twoSentences(msg("settings_file.bad_value", line->name), field->accepts)};
    }
    return {};
}

}  // namespace

std::string migrateSettings(std::string_view text) {
    if (parseNumber(settingValueIn(text, "version")).value_or(1) >= 2) return std::string(text);
    const std::string fixed = settingValueIn(text, "buffer_fixed");
    // Version 1 wrote 50 into every file, so that was the player's choice only beside buffer_fixed.
    const bool chose50 = fixed == "on" || fixed == "yes" || fixed == "true" || fixed == "1";
    std::string migrated;
    while (!text.empty()) {
        std::string kept(takeLine(text));
        if (const std::optional<SettingLine> line = splitSettingLine(trim(kept))) {
            const std::string_view value = trim(kept).substr(line->valueAt);
            const std::string comment(value.substr(commentStartIn(value)));
            const auto with = [&](const std::string& setting) {
                return comment.empty() ? setting : (setting + ' ').append(comment);
            };
            if (line->name == "version") {
                kept = with("version = 2");
            } else if (std::ranges::count(kDroppedSettings, line->name) > 0) {
                kept = comment;
            } else if (line->name == "buffer_ms" && !chose50 &&
                       parseNumber(withoutTrailingComment(value)) == 50) {
                kept = with("buffer_ms = auto");
            }
        }
        migrated += kept + '\n';
    }
    return migrated;
}

ParsedSettings parseSettings(std::string_view text) {
    ParsedSettings parsed;
    bool anyUnderstood = false;
    int number = 0;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = trim(takeLine(rest));
        ++number;
        if (isSettingsComment(line)) continue;
        const std::optional<SettingLine> parts = splitSettingLine(line);
        const Status applied = applySettingLine(parts, parsed);
        anyUnderstood = anyUnderstood || applied || (parts && findSettingField(parts->name) != nullptr);
        if (!applied && parsed.warnings.size() < kMostSettingWarnings) {
            parsed.warnings.push_back(msg("fault.line_skipped", number, applied.error().message));
        }
    }
    // Zeros are what a power cut leaves in a file.
    const bool garbled =
        text.find('\0') != std::string_view::npos || (!anyUnderstood && !parsed.warnings.empty());
    if (garbled && parsed.health == SettingsHealth::Sound) parsed.health = SettingsHealth::Damaged;
    if (parsed.health != SettingsHealth::Sound) parsed.warnings.clear();
    return parsed;
}

std::string formatSettings(const Settings& settings) {
    std::string text =
        "# Koolkey's settings. The game reads them when it starts, and keeps your comments.\n"
        "version = " +
        std::to_string(kSettingsVersion) + "\n\n";
    for (const IdentifiedLine& line : settingLines(settings)) text += line.text + '\n';
    return text;
}

std::string editSettings(std::string_view text, const Settings& before, const Settings& after) {
    // By identity, the line to write; an empty one removes what is there.
    std::map<std::string, std::string> changes;
    for (IdentifiedLine& line : settingLines(after)) changes[line.identity] = std::move(line.text);
    for (const IdentifiedLine& line : settingLines(before)) {
        if (changes[line.identity] == line.text) changes.erase(line.identity);
    }

    std::string edited;
    const auto writeOnce = [&edited](std::string& line, std::string_view comment) {
        if (line.empty()) comment = trim(comment);
        if (!line.empty() || !comment.empty()) edited.append(line).append(comment) += '\n';
        line.clear();
    };
    while (!text.empty()) {
        const std::string_view line = takeLine(text);
        const std::optional<SettingLine> parts = splitSettingLine(trim(line));
        const SettingField* field = parts ? findSettingField(parts->name) : nullptr;
        const auto change = field != nullptr
                                ? changes.find(settingIdentity(*field, asWrittenBack(*field, parts->entry)))
                                : changes.end();
        if (change == changes.end()) {
            edited.append(line) += '\n';
        } else {
            writeOnce(change->second, trailingCommentOf(trim(line), *parts, *field));
        }
    }
    for (auto& change : changes) writeOnce(change.second, {});
    // A file without a version is of version 1, which would read this choice as automatic.
    if (after.bufferMs == 50 && settingValueIn(edited, "version").empty()) edited += "version = 2\n";
    return edited;
}

}  // namespace koolkey
