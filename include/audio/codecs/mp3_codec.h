#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "audio/codecs/mp3_frame.h"
#include "audio/system_codecs.h"

namespace koolkey {

// Every stream starts with so many silent frames, since some codecs swallow their first ones.
constexpr int kMp3LeadFrames = 8;
// A codec may need this many frames of silence to flush its last sound.
constexpr int kMp3FlushFrames = 32;
// The standard's decoder puts the click of the clips from tools/make_clips.py at this sample.
constexpr int kMp3ClipClick = 3105;

std::unique_ptr<BlockCodec> openMp3Codec(const OpenCodec& open, const Mp3Header& format);

// Decodes a clip as a song would be, and sees where its click comes out.
std::optional<Mp3Behaviour> measureMp3Codec(const OpenCodec& open, std::string_view clip);

}  // namespace koolkey
