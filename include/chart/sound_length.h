#pragma once

#include <optional>

#include "base/folder.h"

namespace koolkey {

// Returns how long an Ogg Vorbis, WAV, FLAC or MP3 file says it is, without decoding it. An MP3 that does not
// say is measured by its first frame's bit rate.
std::optional<double> declaredSoundMs(const Folder::File& sound);
std::optional<double> declaredSoundMs(ByteSource& file);

}  // namespace koolkey
