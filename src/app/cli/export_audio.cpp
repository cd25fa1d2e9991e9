#include "app/cli/commands.h"

#include "app/stage/map_sound.h"
#include "audio/mixdown.h"

namespace koolkey {

Status exportAudio(const Chart& played, Tempo tempo, const Folder& set, const Folder& skin,
                   const Folder& builtIn, bool musicOnly, const SystemCodecs& codecs, const FileSystem& files,
                   const std::filesystem::path& wav, Warnings& warnings) {
    // Without music, osu! plays a silent track that ends this long after the last note.
    constexpr double kSilentTailMs = 1000;
    SoundSchedule schedule = musicOnly ? musicSchedule(played, tempo, set, warnings)
                                       : mapSchedule(played, tempo, set, skin, builtIn, warnings);
    return mixDown(std::move(schedule), played.lastEnd() + kSilentTailMs, codecs, files, wav, warnings);
}

}  // namespace koolkey
