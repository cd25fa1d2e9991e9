#pragma once

#include "audio/flac_writer.h"
#include "sync/drummed_song.h"
#include "workshop/song_set.h"

namespace koolkey::test {

constexpr std::size_t kDrummedHeaderSize = 44;

// A WAV of drums on every eighth at 120 BPM.
inline std::string drumSong(int seconds = 16) {
    return drumsFor({.notes = 4 * seconds}, 0);
}

inline std::string silentSong() {
    std::string wav = drumSong();
    std::fill(wav.begin() + kDrummedHeaderSize, wav.end(), '\0');
    return wav;
}

// The same sound as one of these WAVs.
inline std::string asFlac(std::string wav) {
    constexpr std::size_t kBlockBytes = 8192;
    wav.erase(0, kDrummedHeaderSize);
    for (std::size_t at = 0; at < wav.size(); at += 2) std::swap(wav[at], wav[at + 1]);
    std::string file = flacStart({16, 4096, kDrummedRate, 1, 16, std::ssize(wav) / 2});
    for (std::size_t at = 0; at < wav.size(); at += kBlockBytes) {
        const std::string block = wav.substr(at, kBlockBytes);
        file += flacFrame(static_cast<std::int64_t>(at / 2), static_cast<int>(block.size() / 2), 0,
                          FlacBits().putSubframeHeader(1).putBytes(block));
    }
    return file;
}

inline bool alwaysGoOn(double /*share*/) {
    return true;
}

}  // namespace koolkey::test
