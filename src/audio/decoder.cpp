#include "audio/decoder.h"

#include "audio/codecs/block_decoder.h"
#include "audio/codecs/formats.h"
#include "audio/codecs/tags.h"
#include "audio/flac/metadata.h"

namespace koolkey {
namespace {

struct AudioSignature {
    std::size_t offset;
    std::string_view text;
    std::string_view format;
};

constexpr AudioSignature kForeignSignatures[] = {
    {4, "ftyp", "AAC/MP4"},
    {28, "OpusHead", "Opus"},
    {28, "\177FLAC", "Ogg FLAC"},
    {0, "ADIF", "AAC"},
    {0, "\xFF\xF0", "AAC"},
    {0, "\xFF\xF1", "AAC"},
    {0, "\xFF\xF8", "AAC"},
    {0, "\xFF\xF9", "AAC"},
    {0, "\x30\x26\xB2\x75", "WMA"},
    {8, "AIF", "AIFF"},
    {0, "\x1A\x45\xDF\xA3", "WebM/Matroska"},
    {0, "MThd", "MIDI"},
    {0, "MAC ", "APE"},
    {0, "wvpk", "WavPack"},
    {0, "caff", "CAF"},
    {0, ".snd", "AU"},
    {0, "FLV\x01", "FLV"},
    {8, "AVI ", "AVI"},
    {0, "RIFX", "RIFX"},
    {0, "\x0B\x77", "AC-3"},
};

class EmptyDecoder final : public Decoder {
public:
    int sampleRate() const override { return 44100; }
    std::int64_t length() const override { return 0; }
    std::size_t read(std::span<float>) override { return 0; }
    void seek(std::int64_t) override {}
};

Result<std::unique_ptr<Decoder>> openByContent(ByteWindow bytes, const SystemCodecs& codecs, Mp3Zero zero) {
    // Tag editors put these in front of any format.
    const std::uint64_t start = skipTags(bytes, 0);
    const std::string head(bytes.at(start, kForeignHeadSize));
    if (const std::string_view format = foreignFormatOf(head); !format.empty())
        return openWithSystem(bytes.part(start, bytes.size()), format, codecs);
    const AudioKind kind = audioKindOf(head);
    if (kind == AudioKind::Mp3) return openMp3(std::move(bytes), codecs, zero);
    bytes.narrow(start, bytes.size());
    if (kind == AudioKind::Wav) return openWav(std::move(bytes), codecs, zero);
    return kind == AudioKind::Flac ? openFlac(std::move(bytes)) : openOggVorbis(std::move(bytes));
}

}  // namespace

std::string_view foreignFormatOf(std::string_view head) {
    for (const AudioSignature& signature : kForeignSignatures) {
        if (hasTextAt(head, signature.offset, signature.text)) return signature.format;
    }
    return {};
}

AudioKind audioKindOf(std::string_view head) {
    if (head.starts_with(flac::kStreamMark)) return AudioKind::Flac;
    if (hasTextAt(head, 8, "WAVE")) return AudioKind::Wav;
    return head.starts_with("OggS") ? AudioKind::Ogg : AudioKind::Mp3;
}

std::unique_ptr<Decoder> emptyAudio() {
    return std::make_unique<EmptyDecoder>();
}

Result<std::unique_ptr<Decoder>> openAudio(std::unique_ptr<ByteSource> source, const SystemCodecs& codecs,
                                           Mp3Zero zero) {
    if (source->size() == 0) return emptyAudio();
    auto decoder = openByContent(ByteWindow(std::move(source)), codecs, zero);
    if (decoder && (*decoder)->length() > kLongestAudioSeconds * (*decoder)->sampleRate()) {
        return Error{msg("audio.too_long")};
    }
    return decoder;
}

}  // namespace koolkey
