#include <algorithm>

#include "audio/codecs/block_decoder.h"
#include "audio/codecs/formats.h"
#include "audio/codecs/mp3_codec.h"
#include "audio/codecs/mp3_stream.h"
#include "audio/codecs/tags.h"

namespace koolkey {
namespace {

constexpr std::uint64_t kMostJunkBeforeMp3 = 4 * kMegabyte;
// A frame's sound depends on the two before it, through the transform's overlap and the filter bank.
constexpr std::int64_t kMp3WarmUpFrames = 2;
// A filter bank's ring buffer comes round in this many frames. Starting in step keeps its rounding the same.
constexpr std::int64_t kMp3FilterCycleFrames = 8;
// The end must be known before its padding, of up to 4095 samples, is reached.
constexpr std::int64_t kMp3LookAheadFrames = 16;

struct Mp3Stream {
    Mp3Index index;
    Mp3Header format;
    Mp3Trim trim;
    std::int64_t statedFrames = 0;
    std::int64_t expectedFrames = 0;
};

class Mp3Decoder final : public BlockDecoder {
public:
    Mp3Decoder(Mp3Stream stream, OpenCodec open, Mp3Behaviour behaviour)
        : BlockDecoder(stream.format.sampleRate),
          stream_(std::move(stream)),
          open_(std::move(open)),
          behaviour_(behaviour),
          silence_(silentMp3Frame(stream_.format)) {}

    std::int64_t length() const override {
        const std::int64_t frames = stream_.index.complete()
                                        ? stream_.index.known()
                                        : std::max(stream_.index.known(), stream_.expectedFrames);
        const int padding = isCutShort() ? 0 : stream_.trim.endPadding;
        return std::max<std::int64_t>(frames * stream_.format.samples - stream_.trim.timeZero - padding, 0);
    }

private:
    // Some encoders count the header frame, and a cut last frame is common.
    bool isCutShort() const {
        return stream_.index.complete() && stream_.index.known() + 1 < stream_.statedFrames;
    }

    void restartBefore(std::int64_t frame) override {
        const std::int64_t wanted = (frame + stream_.trim.timeZero) / stream_.format.samples;
        stream_.index.has(wanted);
        firstFed_ = std::clamp<std::int64_t>(wanted - kMp3WarmUpFrames, 0, stream_.index.known());
        for (std::size_t gathered = 0; firstFed_ > 0 && gathered < stream_.format.largestReservoir();) {
            const auto header = Mp3Header::parse(stream_.index.frame(--firstFed_));
            gathered += header ? header->mainDataSize() : stream_.format.largestReservoir();
        }
        firstFed_ -= firstFed_ % kMp3FilterCycleFrames;
        nextFed_ = firstFed_ - kMp3LeadFrames;
        nextOut_ = nextFed_ * stream_.format.samples - behaviour_.lag - stream_.trim.timeZero;
        reservoir_ = 0;
        begun_ = false;
        // Only a new stream is sure to behave like the one that was measured.
        codec_ = openMp3Codec(open_, stream_.format);
        if (!codec_) warn(msg("audio.mp3_codec_stopped"));
    }

    bool decodeBlock(Block& block) override {
        stream_.index.has(nextFed_ + kMp3LookAheadFrames);
        if (stream_.index.metJunk()) warn(msg(kAudioDamaged));
        if (isCutShort()) warn(msg(kAudioCutShort));
        if (!codec_ || (stream_.index.complete() && nextOut_ >= length())) return false;
        if (nextFed_ >= stream_.index.known() + kMp3FlushFrames) {
            warn(msg(kAudioDamaged));
            return false;
        }
        pcm_.clear();
        codec_->decode(frameToFeed(nextFed_++), pcm_);
        if (pcm_.empty() && begun_ && behaviour_.steady) {
            // The codec rejected the frame. What follows must not come early.
            warn(msg(kAudioDamaged));
            pcm_.resize(static_cast<std::size_t>(stream_.format.samples) * stream_.format.channels);
        }
        begun_ = begun_ || !pcm_.empty();

        pcmToStereo(pcm_, stream_.format.channels, block.stereo);
        block.start = nextOut_;
        nextOut_ = block.end();
        if (stream_.index.complete() && nextOut_ > length())
            block.stereo.resize(2 * (length() - block.start));
        return true;
    }

    std::string_view frameToFeed(std::int64_t number) {
        if (number < firstFed_ || number >= stream_.index.known()) return silence_;
        frame_ = stream_.index.frame(number);
        const auto header = Mp3Header::parse(frame_);
        if (!header || !header->sameStreamAs(stream_.format) || header->channels != stream_.format.channels ||
            frame_.size() != header->size) {
            warn(msg(kAudioDamaged));
            reservoir_ = 0;
            return silence_;
        }
        // Codecs differ in what they make of a frame whose reservoir is missing, so they never see one.
        if (reservoirNeededBy(frame_, *header) > reservoir_) muteMp3Frame(frame_, *header, reservoir_);
        reservoir_ += header->mainDataSize();
        return frame_;
    }

    Mp3Stream stream_;
    OpenCodec open_;
    Mp3Behaviour behaviour_;
    std::string silence_;

    std::unique_ptr<BlockCodec> codec_;
    std::int64_t firstFed_ = 0;  // The first of the file's frames that this codec was given.
    std::int64_t nextFed_ = 0;
    std::int64_t nextOut_ = 0;  // Where the codec's next sample belongs.
    std::size_t reservoir_ = 0;
    bool begun_ = false;
    std::string frame_;
    std::vector<std::int16_t> pcm_;
};

Mp3Frame firstFrameOfSound(ByteWindow& bytes, const Mp3Frame& first, const Mp3Info& info) {
    if (info.kind == Mp3Info::Kind::None) return first;
    // The header frame's channel mode need not be the sound's.
    const auto next = Mp3Header::parse(bytes.at(first.end(), Mp3Header::kSize));
    return {first.end(), next && next->sameStreamAs(first.header) ? *next : first.header};
}

Mp3Stream readMp3Stream(ByteWindow bytes, const Mp3Frame& first, const Mp3Info& info, Mp3Trim trim,
                        bool believable) {
    Mp3Stream stream{Mp3Index(std::move(bytes), first), first.header, trim, info.frames};
    stream.expectedFrames = believable ? info.frames : stream.index.estimate();
    // Nothing is refused on one guess: unless the header and the probes agree, the frames are counted.
    const std::int64_t mostFrames = kLongestAudioSeconds * stream.format.sampleRate / stream.format.samples;
    if (stream.expectedFrames > mostFrames && (!believable || stream.index.estimate() <= mostFrames)) {
        stream.index.has(stream.expectedFrames + kMp3LookAheadFrames);
    }
    return stream;
}

Result<std::unique_ptr<Decoder>> decodeMp3Stream(Mp3Stream stream, const SystemCodecs& codecs) {
    const auto behaviour = codecs.mp3Behaviour ? codecs.mp3Behaviour(stream.format.version) : std::nullopt;
    if (!behaviour) {
        return Error{msg("audio.no_mp3_codec")};
    }
    if (!openMp3Codec(codecs.open, stream.format)) {
        return Error{msg("audio.mp3_sample_rate", stream.format.sampleRate)};
    }
    return std::make_unique<Mp3Decoder>(std::move(stream), codecs.open, *behaviour);
}

// A later part's header frame plays as silence, as it does where the format stays the same.
Result<std::unique_ptr<Decoder>> openMp3Parts(ByteWindow bytes, const std::vector<Mp3Frame>& parts,
                                              int timeZero, const SystemCodecs& codecs) {
    return openJoined(parts.size(), [bytes = std::move(bytes), parts, timeZero, codecs](std::size_t part) {
        const std::uint64_t end = part + 1 < parts.size() ? parts[part + 1].offset : bytes.size();
        Mp3Stream stream{
            Mp3Index(bytes.part(0, end), parts[part]), parts[part].header, {part == 0 ? timeZero : 0}};
        stream.index.countAll();
        return decodeMp3Stream(std::move(stream), codecs);
    });
}

bool statesLengthOf(const Mp3Info& info, std::uint64_t bytes) {
    return info.frames > 0 && info.bytes > 0 && !info.isStaleFor(bytes);
}

bool startsAsFreeFormatMp3(std::string_view bytes) {
    // The mask tests for the sync bits, layer III and a bit rate index of 0.
    return (bigEndianAt(bytes, 0, 3) & 0xFFE6F0) == 0xFFE200;
}

}  // namespace

double mp3StartAfterOsuMs(ByteWindow bytes, Mp3Zero game) {
    const std::uint64_t start = skipTags(bytes, 0);
    const std::string head(bytes.at(start, kForeignHeadSize));
    if (!foreignFormatOf(head).empty() || audioKindOf(head) != AudioKind::Mp3) return 0;
    bytes.narrow(0, startOfLastTags(bytes, start));
    const auto first = findMp3Frame(bytes, start, std::min(bytes.size(), start + kMostJunkBeforeMp3));
    if (!first) return 0;
    const Mp3Info info = parseMp3Info(bytes.at(first->offset, first->header.size), first->header);
    const auto zeroIn = [&](Mp3Zero each) { return mp3TrimIn(each, info, bytes, *first).timeZero; };
    return 1000.0 * (zeroIn(game) - zeroIn(Mp3Zero::Osu)) / first->header.sampleRate;
}

std::optional<double> secondsOfMp3(ByteWindow sound) {
    constexpr std::uint64_t kReach = 65'536;
    const auto frameFrom = [&sound](std::uint64_t at) {
        return findMp3Frame(sound, at, std::min(sound.size(), at + kReach));
    };
    const auto first = frameFrom(0);
    if (!first) return std::nullopt;
    const Mp3Header& header = first->header;
    const double frameSeconds = static_cast<double>(header.samples) / header.sampleRate;
    const std::uint64_t size = sound.size() - first->offset;
    const Mp3Info info =
        header.layer == 3 ? parseMp3Info(sound.at(first->offset, header.size), header) : Mp3Info();
    if (statesLengthOf(info, size)) return frameSeconds * static_cast<double>(info.frames);
    // Most files without a header frame keep one bit rate, and a scan should not read all over them.
    if (const auto middle = frameFrom(sound.size() / 2);
        info.kind == Mp3Info::Kind::None && middle && middle->header.bitRate == header.bitRate)
        return 8 * static_cast<double>(size) / header.bitRate;
    return frameSeconds * static_cast<double>(Mp3Index(std::move(sound), *first).estimate());
}

Result<std::unique_ptr<Decoder>> openMp3(ByteWindow bytes, const SystemCodecs& codecs, Mp3Zero zero) {
    const std::uint64_t start = skipTags(bytes, 0);
    bytes.narrow(0, startOfLastTags(bytes, start));
    if (start == bytes.size()) return emptyAudio();
    const auto first = findMp3Frame(bytes, start, std::min(bytes.size(), start + kMostJunkBeforeMp3));
    if (!first) {
        if (startsAsFreeFormatMp3(bytes.at(start, 3))) return Error{msg("audio.mp3_free_format")};
        return Error{msg("audio.unknown_format")};
    }
    if (first->header.layer != 3) {
        return openWithSystem(std::move(bytes), first->header.layer == 1 ? "MPEG layer I" : "MPEG layer II",
                              codecs);
    }
    const Mp3Info info = parseMp3Info(bytes.at(first->offset, first->header.size), first->header);
    const Mp3Trim trim = mp3TrimIn(zero, info, bytes, *first);
    const std::vector<Mp3Frame> parts = findMp3Parts(bytes, firstFrameOfSound(bytes, *first, info));
    if (parts.size() > 1) return openMp3Parts(std::move(bytes), parts, trim.timeZero, codecs);
    const bool believable = statesLengthOf(info, bytes.size() - first->offset);
    return decodeMp3Stream(readMp3Stream(std::move(bytes), parts.front(), info, trim, believable), codecs);
}

}  // namespace koolkey
