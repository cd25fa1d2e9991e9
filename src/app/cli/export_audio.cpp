#include "app/cli/export_audio.h"

#include "app/stage/map_sound.h"
#include "audio/mixdown.h"
#include "win32/acm.h"
#include "win32/windows_files.h"

namespace koolkey {

Status exportAudio(const Chart& played, Tempo tempo, const Folder& set, const Folder& skin, bool musicOnly,
                   const std::filesystem::path& wav, Warnings& warnings) {
    // Without music, osu! plays a silent track that ends this long after the last note.
    constexpr double kSilentTailMs = 1000;
    SoundSchedule schedule = musicOnly ? musicSchedule(played, tempo, set, warnings)
                                       : mapSchedule(played, tempo, set, skin, warnings);
    return mixDown(std::move(schedule), played.lastEnd() + kSilentTailMs, acmCodecs(), windowsFiles(), wav,
                   warnings);
}

}  // namespace koolkey
