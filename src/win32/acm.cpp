#include "win32/acm.h"

// msacm.h needs these, in this order.
#include <windows.h>

#include <mmsystem.h>

#include <mmreg.h>

#include <msacm.h>

#include <algorithm>
#include <atomic>
#include <string>

#include "audio/codecs/mp3_codec.h"
#include "audio/codecs/wave_format.h"
#include "audio/fair_mutex.h"
#include "win32/embedded.h"
#include "win32/handles.h"
#include "win32/media_foundation.h"
#include "win32/wide.h"

namespace koolkey {
namespace {

// This is room for a few of the longest MP3 frames, which a codec may leave unread until it has more.
constexpr std::size_t kLeastAcmInput = 8192;
constexpr std::size_t kLeastAcmOutput = 2 * 1152 * 16;

std::atomic<int> openAcmStreams = 0;

// Windows' codecs are reported to crash when two threads call them at once. A turn is one call, and turns
// go in order, so the music waits for one block of a long decode and not for all of it.
class AcmTurn {
public:
    AcmTurn() {
        // A background thread that lost the processor during its turn would hold up the others.
        if (openAcmStreams > 1) priority_ = GetThreadPriority(GetCurrentThread());
        if (priority_ < THREAD_PRIORITY_NORMAL) SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_NORMAL);
        mutex().lock();
    }

    ~AcmTurn() {
        mutex().unlock();
        if (priority_ < THREAD_PRIORITY_NORMAL) SetThreadPriority(GetCurrentThread(), priority_);
    }

    AcmTurn(const AcmTurn&) = delete;
    AcmTurn& operator=(const AcmTurn&) = delete;

private:
    static FairMutex& mutex() {
        static FairMutex shared;
        return shared;
    }

    int priority_ = THREAD_PRIORITY_NORMAL;
};

HACMSTREAM openAcmStream(std::string from, std::string to) {
    const AcmTurn turn;
    HACMSTREAM stream = nullptr;
    if (acmStreamOpen(&stream, nullptr, reinterpret_cast<WAVEFORMATEX*>(from.data()),
                      reinterpret_cast<WAVEFORMATEX*>(to.data()), nullptr, 0, 0,
                      ACM_STREAMOPENF_NONREALTIME) != MMSYSERR_NOERROR) {
        return nullptr;
    }
    ++openAcmStreams;
    return stream;
}

void closeAcmStream(HACMSTREAM stream) {
    const AcmTurn turn;
    --openAcmStreams;
    acmStreamClose(stream, 0);
}
using UniqueAcmStream = Unique<HACMSTREAM, closeAcmStream>;

class AcmCodec final : public BlockCodec {
public:
    AcmCodec(UniqueAcmStream stream, std::size_t blockSize)
        : stream_(std::move(stream)),
          input_(std::max(kLeastAcmInput, blockSize)),
          // ADPCM packs two samples in a byte.
          output_(std::max(kLeastAcmOutput, 4 * input_.size())) {
        header_.cbStruct = sizeof header_;
        header_.pbSrc = input_.data();
        header_.cbSrcLength = static_cast<DWORD>(input_.size());
        header_.pbDst = reinterpret_cast<BYTE*>(output_.data());
        header_.cbDstLength = static_cast<DWORD>(output_.size() * sizeof output_[0]);
        const AcmTurn turn;
        prepared_ = acmStreamPrepareHeader(stream_.get(), &header_, 0) == MMSYSERR_NOERROR;
    }

    ~AcmCodec() override {
        // Unpreparing fails unless the lengths are those that were prepared.
        header_.cbSrcLength = static_cast<DWORD>(input_.size());
        const AcmTurn turn;
        if (prepared_) acmStreamUnprepareHeader(stream_.get(), &header_, 0);
    }

    AcmCodec(const AcmCodec&) = delete;
    AcmCodec& operator=(const AcmCodec&) = delete;

    bool prepared() const { return prepared_; }

    void decode(std::string_view block, std::vector<std::int16_t>& samples) override {
        if (unread_ + block.size() > input_.size()) unread_ = 0;
        unread_ += block.copy(reinterpret_cast<char*>(input_.data() + unread_), input_.size() - unread_);
        header_.cbSrcLength = static_cast<DWORD>(unread_);
        header_.cbSrcLengthUsed = header_.cbDstLengthUsed = 0;
        const DWORD flags = ACM_STREAMCONVERTF_BLOCKALIGN | (started_ ? 0 : ACM_STREAMCONVERTF_START);
        started_ = true;
        if (const AcmTurn turn; acmStreamConvert(stream_.get(), &header_, flags) != MMSYSERR_NOERROR) {
            unread_ = 0;
            return;
        }
        const std::size_t used = std::min<std::size_t>(header_.cbSrcLengthUsed, unread_);
        std::shift_left(input_.data(), input_.data() + unread_, static_cast<std::ptrdiff_t>(used));
        unread_ -= used;
        const std::size_t made = std::min(header_.cbDstLengthUsed / sizeof output_[0], output_.size());
        samples.insert(samples.end(), output_.data(), output_.data() + made);
    }

private:
    UniqueAcmStream stream_;
    std::vector<BYTE> input_;
    std::vector<std::int16_t> output_;
    ACMSTREAMHEADER header_{};
    std::size_t unread_ = 0;
    bool prepared_ = false;
    bool started_ = false;
};

std::unique_ptr<BlockCodec> openAcmCodec(std::string_view waveFormat) {
    const WaveFormat format = WaveFormat::parse(waveFormat);
    std::string to = WaveFormat{.channels = format.channels,
                                .sampleRate = format.sampleRate,
                                .bytesPerSecond = format.sampleRate * 2 * format.channels,
                                .blockSize = 2 * format.channels,
                                .bitsPerSample = 16}
                         .bytes();
    UniqueAcmStream stream(openAcmStream(std::string(waveFormat), std::move(to)));
    if (!stream) return nullptr;
    auto codec = std::make_unique<AcmCodec>(std::move(stream), format.blockSize);
    return codec->prepared() ? std::move(codec) : nullptr;
}

std::optional<Mp3Behaviour> measureAcmWith(std::string_view clipName) {
    const Folder clips = embeddedFiles().folder("resources/clips");
    const Folder::File* clip = clips.find(clipName);
    return clip ? measureMp3Codec(openAcmCodec, clip->bytes) : std::nullopt;
}

std::optional<Mp3Behaviour> acmMp3Behaviour(MpegVersion version) {
    if (version == MpegVersion::One) {
        static const auto mpeg1 = measureAcmWith("click-mpeg1.mp3");
        return mpeg1;
    }
    static const auto mpeg2 = measureAcmWith("click-mpeg2.mp3");
    return mpeg2;
}

}  // namespace

const SystemCodecs& acmCodecs() {
    static const SystemCodecs codecs{openAcmCodec, acmMp3Behaviour, decodeCodePage, openWithMediaFoundation};
    return codecs;
}

}  // namespace koolkey
