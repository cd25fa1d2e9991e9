#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "audio/codecs/byte_window.h"
#include "audio/decoder.h"

// These are the formats that `openAudio` chooses between.
namespace koolkey {

constexpr std::size_t kAudioHeadSize = 12;

enum class AudioKind { Mp3, Ogg, Flac, Wav };

// Detects the format from the first bytes after any tags. MP3 has no signature.
AudioKind audioKindOf(std::string_view head);

Result<std::unique_ptr<Decoder>> openWav(ByteWindow bytes, const SystemCodecs& codecs, Mp3Zero zero);
Result<std::unique_ptr<Decoder>> openMp3(ByteWindow bytes, const SystemCodecs& codecs, Mp3Zero zero);
// Gives how much further into an MP3 file that game has its time 0 than osu! does. Other formats give 0.
double mp3StartAfterOsuMs(ByteWindow bytes, Mp3Zero game);
// Needs no codec. It takes the bytes between the tags, and estimates where they state no length.
std::optional<double> secondsOfMp3(ByteWindow sound);
Result<std::unique_ptr<Decoder>> openOggVorbis(ByteWindow bytes);
Result<std::unique_ptr<Decoder>> openFlac(ByteWindow bytes);
// It is for all that we do not decode ourselves. Errors call it by the name of its format.
Result<std::unique_ptr<Decoder>> openWithSystem(ByteWindow bytes, std::string_view format,
                                                const SystemCodecs& codecs);

// Names the format that only the system may decode, or else gives nothing. It takes the first bytes after any
// tags.
constexpr std::size_t kForeignHeadSize = 36;
std::string_view foreignFormatOf(std::string_view head);
// Mappers use empty files for silence.
std::unique_ptr<Decoder> emptyAudio();

constexpr std::size_t kMostJoinedSounds = 256;

using OpenPart = std::function<Result<std::unique_ptr<Decoder>>(std::size_t part)>;

// Concatenates the sounds of one file. Only one is open at a time, and each must know its length at once. If
// their rates differ, all take the mixer's.
Result<std::unique_ptr<Decoder>> openJoined(std::size_t parts, OpenPart open);

}  // namespace koolkey
