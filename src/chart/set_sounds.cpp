#include "chart/set_sounds.h"
#include "base/hash.h"

#include <set>

namespace koolkey {

const Folder::File* findMusic(const Folder& set, const ChartInfo& info) {
    return set.find(info.audioFile, {".mp3", ".ogg", ".wav", ".flac"});
}

const Folder::File* findSoundFile(const Folder& folder, const std::string& name) {
    return folder.find(name, {".wav", ".mp3", ".ogg", ".flac"});
}

std::uint64_t musicHashOf(const Folder::File* music) {
    const auto source = music ? music->open() : Error{};
    return source ? musicHashOf(**source) : 0;
}

std::uint64_t musicHashOf(ByteSource& music) {
    constexpr std::size_t kPieceBytes = 256;
    const std::uint64_t size = music.size();
    if (size == 0) return 0;
    Hash hash;
    for (const std::uint64_t quarter : {1, 2, 3}) hash.add(readPart(music, size / 4 * quarter, kPieceBytes));
    return hash.add(size).value();
}

bool isKeySounded(const Chart& chart, const Folder& set) {
    // Older key-sounded maps name no files, and pick each note's sound by sample index instead.
    constexpr std::size_t kFilesOfKeySoundedMap = 48;
    std::set<std::uint32_t> sounds;
    for (const HitSound& hit : chart.hitSounds) sounds.insert(hit.sounds().begin(), hit.sounds().end());
    std::set<const Folder::File*> files;
    for (const std::uint32_t sound : sounds) files.insert(findSoundFile(set, chart.sounds[sound].file));
    files.erase(nullptr);
    return files.size() >= kFilesOfKeySoundedMap;
}

}  // namespace koolkey
