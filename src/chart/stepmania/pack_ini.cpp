#include "chart/stepmania/pack_ini.h"

#include "base/text.h"
#include "chart/reading.h"

namespace koolkey {
namespace {

// In The Groove's notes are written so long before their sounds.
constexpr double kItgBiasMs = 9;

}  // namespace

PackIni parsePackIni(std::string_view bytes) {
    const Result<std::string> text = decodeText(std::string(bytes));
    if (!text) return {.warnings = {text.error().message}};
    std::string_view version;
    std::string_view title;
    std::string_view sync;
    bool inGroup = false;
    for (std::string_view rest = *text; !rest.empty();) {
        const std::string_view line = trim(takeLine(rest));
        if (line.starts_with('[')) inGroup = equalsIgnoringCase(line, "[Group]");
        const std::size_t equals = line.find('=');
        if (!inGroup || equals == std::string_view::npos) continue;
        const std::string_view key = trim(line.substr(0, equals));
        const std::string_view value = trim(line.substr(equals + 1));
        if (equalsIgnoringCase(key, "Version")) version = value;
        if (equalsIgnoringCase(key, "DisplayTitle")) title = value;
        if (equalsIgnoringCase(key, "SyncOffset")) sync = value;
    }
    if (version.empty()) return {.warnings = {msg("stepmania.pack_without_version")}};
    PackIni pack{oneLine(title), sync == "ITG" ? kItgBiasMs : 0};
    if (!sync.empty() && sync != "ITG" && sync != "NULL") {
        pack.warnings.push_back(msg("stepmania.bad_sync_offset"));
    }
    return pack;
}

}  // namespace koolkey
