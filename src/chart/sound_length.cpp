#include "chart/sound_length.h"

#include <algorithm>

#include "base/fields.h"

namespace koolkey {
namespace {

using SoundMs = std::optional<double>;

// No Ogg page is larger.
constexpr std::size_t kSoundBytesLookedAt = 65'536;

std::uint64_t bigEndianIn(std::string_view bytes, std::size_t offset, std::size_t size) {
    std::uint64_t value = 0;
    for (const char byte : bytes.substr(std::min(offset, bytes.size()), size))
        value = value << 8 | static_cast<unsigned char>(byte);
    return value;
}

template <class Number>
Number littleEndianIn(std::string_view bytes, std::size_t offset) {
    return FieldReader(bytes.substr(std::min(offset, bytes.size()))).number<Number>();
}

SoundMs msOf(std::uint64_t count, std::uint64_t perSecond) {
    if (perSecond == 0) return std::nullopt;
    return 1000 * (static_cast<double>(count) / static_cast<double>(perSecond));
}

SoundMs oggMs(std::string_view head, ByteSource& file) {
    const std::size_t header = head.find("\1vorbis");
    const std::size_t tailSize = std::min<std::uint64_t>(file.size(), kSoundBytesLookedAt);
    const std::string tail = readPart(file, file.size() - tailSize, tailSize);
    const std::size_t lastPage = tail.rfind("OggS");
    if (header == std::string_view::npos || lastPage == std::string::npos) return std::nullopt;
    const auto frames = littleEndianIn<std::int64_t>(tail, lastPage + 6);
    if (frames < 0) return std::nullopt;
    return msOf(static_cast<std::uint64_t>(frames), littleEndianIn<std::uint32_t>(head, header + 12));
}

SoundMs wavMs(std::string_view head, std::uint64_t size) {
    std::uint32_t bytesPerSecond = 0;
    for (std::uint64_t at = 12; at + 8 <= head.size();) {
        const std::uint64_t chunk = littleEndianIn<std::uint32_t>(head, at + 4);
        if (head.substr(at, 4) == "fmt ") bytesPerSecond = littleEndianIn<std::uint32_t>(head, at + 16);
        if (head.substr(at, 4) == "data") return msOf(std::min(chunk, size - at - 8), bytesPerSecond);
        at += 8 + chunk + chunk % 2;
    }
    return msOf(size, bytesPerSecond);
}

SoundMs flacMs(std::string_view head) {
    const std::uint64_t packed = bigEndianIn(head, 18, 8);
    const std::uint64_t frames = packed & ((std::uint64_t{1} << 36) - 1);
    return frames == 0 ? std::nullopt : msOf(frames, packed >> 44);
}

SoundMs mp3Ms(std::string_view head, std::uint64_t size) {
    constexpr std::uint64_t kKilobits[2][16] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}};
    constexpr std::uint64_t kRates[4][4] = {
        {11025, 12000, 8000}, {}, {22050, 24000, 16000}, {44100, 48000, 32000}};
    for (std::size_t at = head.find('\xFF'); at != std::string_view::npos; at = head.find('\xFF', at + 1)) {
        const std::uint64_t header = bigEndianIn(head, at, 4);
        const bool mpeg1 = (header >> 19 & 3) == 3;
        const std::uint64_t bytesPerSecond = 125 * kKilobits[mpeg1 ? 1 : 0][header >> 12 & 15];
        const std::uint64_t rate = kRates[header >> 19 & 3][header >> 10 & 3];
        if ((header & 0xFFE60000) != 0xFFE20000 || bytesPerSecond == 0 || rate == 0) continue;
        const std::string_view frame = head.substr(at, 64);
        std::uint64_t frames = 0;
        if (const std::size_t xing = std::min(frame.find("Xing"), frame.find("Info"));
            xing != std::string_view::npos && bigEndianIn(frame, xing + 4, 4) % 2 == 1)
            frames = bigEndianIn(frame, xing + 8, 4);
        if (frame.find("VBRI") == 36) frames = bigEndianIn(frame, 50, 4);
        return frames > 0 ? msOf(frames * (mpeg1 ? 1152 : 576), rate) : msOf(size - at, bytesPerSecond);
    }
    return std::nullopt;
}

}  // namespace

std::optional<double> declaredSoundMs(const Folder::File& sound) {
    const auto source = sound.open();
    return source ? declaredSoundMs(**source) : std::nullopt;
}

std::optional<double> declaredSoundMs(ByteSource& file) {
    constexpr int kMostId3Tags = 8;
    std::uint64_t start = 0;
    std::string head = readPart(file, 0, kSoundBytesLookedAt);
    for (int i = 0; i < kMostId3Tags && head.starts_with("ID3"); ++i) {
        std::uint64_t size = 0;
        for (std::size_t at = 6; at < 10; ++at) size = size << 7 | (bigEndianIn(head, at, 1) & 0x7F);
        start = std::min(start + 10 + size, file.size());
        head = readPart(file, start, kSoundBytesLookedAt);
    }
    if (head.empty()) return 0;
    if (head.starts_with("OggS")) return oggMs(head, file);
    if (head.starts_with("RIFF")) return wavMs(head, file.size() - start);
    if (head.starts_with("fLaC")) return flacMs(head);
    return mp3Ms(head, file.size() - start);
}

}  // namespace koolkey
