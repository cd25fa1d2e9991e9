#include <cstdlib>

#include "fuzz/target.h"
#include "store/settings_text.h"

using namespace koolkey;

// Whatever is read must survive being written, and must be possible to change.
FUZZ_TARGET(settings) {
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    const ParsedSettings parsed = parseSettings(text);
    if (parsed.health != SettingsHealth::Sound) return;
    if (parseSettings(formatSettings(parsed.settings)).settings != parsed.settings) std::abort();
    if (parseSettings(editSettings(text, parsed.settings, {})).settings != Settings{}) std::abort();
}
