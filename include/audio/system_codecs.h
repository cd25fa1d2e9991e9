#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "base/code_page.h"
#include "base/files.h"
#include "base/result.h"

namespace koolkey {

// One stream through a codec of the system's.
class BlockCodec {
public:
    virtual ~BlockCodec() = default;
    // Takes an MP3 frame or an ADPCM block, and appends whatever the codec has ready, at the stream's own
    // rate and channel count: nothing, if it rejects the block or holds it back.
    virtual void decode(std::string_view block, std::vector<std::int16_t>& samples) = 0;
};

// Takes the bytes of a WAVEFORMATEX. Gives null if no codec knows the format. Any thread may call it.
using OpenCodec = std::function<std::unique_ptr<BlockCodec>(std::string_view waveFormat)>;

// MPEG-2.5 counts as MPEG-2: their frames are laid out alike.
enum class MpegVersion { One, Two };

// How an MP3 codec differs from the standard's decoder.
struct Mp3Behaviour {
    int lag = 0;          // Sound comes so many samples late; it is negative if the codec swallows some.
    bool steady = false;  // Once it has begun, each frame in gives one frame out.
};

struct MediaBlock {
    double seconds = 0;  // It is the system's time stamp.
    int sampleRate = 0;
    int channels = 0;
    std::vector<std::int16_t> samples;  // They are interleaved as in a WAV file. There may be none.
};

// The first sound track of a file that the system reads by itself, such as M4A.
class MediaStream {
public:
    virtual ~MediaStream() = default;
    // Gives the length that the file states, or 0.
    virtual double seconds() const = 0;
    // It may land before or after that time.
    virtual bool seek(double seconds) = 0;
    // Gives nothing at the end, or after a fault.
    virtual std::optional<MediaBlock> read() = 0;
    virtual bool failed() const = 0;
};

// Gives null if the system cannot decode the file, and an error if it lacks the means to try. A stream no
// longer uses the file once it is destroyed.
using OpenMedia = std::function<Result<std::unique_ptr<MediaStream>>(std::shared_ptr<ByteSource> file)>;

// What the decoders need from Windows. Left empty, MP3, ADPCM and M4A are refused and the rest still works.
struct SystemCodecs {
    OpenCodec open;
    // Returns nothing if there is no working MP3 codec.
    std::function<std::optional<Mp3Behaviour>(MpegVersion)> mp3Behaviour;
    // Tags that state no Unicode encoding need it.
    DecodeCodePage decodeCodePage;
    OpenMedia openMedia;
};

}  // namespace koolkey
