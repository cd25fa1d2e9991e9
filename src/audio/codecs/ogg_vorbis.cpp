#include <algorithm>

#include "audio/codecs/block_decoder.h"
#include "audio/codecs/formats.h"
#include "audio/codecs/ogg.h"
#include "audio/vorbis/synthesis.h"

namespace koolkey {
namespace {

constexpr std::pair<std::string_view, std::string_view> kOtherOggCodecs[] = {
    {"OpusHead", "Opus"}, {"\177FLAC", "Ogg FLAC"}, {"Speex", "Speex"}};

class OggVorbisDecoder final : public BlockDecoder {
public:
    // The reader stands on the page where the headers end.
    OggVorbisDecoder(OggReader reader, std::shared_ptr<const vorbis::Setup> setup)
        : BlockDecoder(setup->sampleRate),
          reader_(std::move(reader)),
          setup_(std::move(setup)),
          synthesis_(*setup_),
          firstPageOffset_(reader_.page().offset) {
        findOrigin();
        length_ = std::max<std::int64_t>(reader_.lastGranule() - origin_, 0);
    }

    std::int64_t length() const override { return length_; }

private:
    struct FrameCount {
        int previousSize = 0;  // It is 0 until a packet has held sound.
        std::int64_t frames = 0;
        std::int64_t ofLastPacket = 0;
    };

    void countFramesOnPage(FrameCount& count) const {
        for (const std::string& packet : reader_.packets()) {
            const int size = setup_->blockSizeOf(packet);
            if (size == 0) continue;
            count.ofLastPacket = count.previousSize ? (count.previousSize + size) / 4 : 0;
            count.frames += count.ofLastPacket;
            count.previousSize = size;
        }
    }

    // A stream that was cut from a longer one starts off granule 0, but its first frame is still time 0.
    void findOrigin() {
        FrameCount count;
        bool startIsDamaged = false;
        do {
            const OggPage& page = reader_.page();
            if (reader_.lostPagesBefore() && page.offset != firstPageOffset_) {
                startIsDamaged = startIsDamaged || reader_.skippedBytesBefore();
                // A recording of a broadcast goes from the headers straight to a late page.
                if (!startIsDamaged && count.previousSize == 0) firstPageOffset_ = page.offset;
            }
            countFramesOnPage(count);
            if (page.granule == OggPage::kNoGranule || count.frames == 0) continue;
            // On the last page, a low granule trims the end instead.
            const std::int64_t start =
                std::max(page.granule, page.last ? count.frames : page.granule) - count.frames;
            if (startIsDamaged) {
                firstFrame_ = start;
            } else {
                // The standard drops all frames before granule 0. But libvorbis, and BASS with it, learns of
                // them only at this page's last packet, and drops what it can of that one.
                droppedAtAnchor_ = std::clamp<std::int64_t>(-start, 0, count.ofLastPacket);
                origin_ = start + droppedAtAnchor_;
            }
            firstAnchorOffset_ = page.end();
            return;
        } while (reader_.nextPage());
    }

    void restartBefore(std::int64_t frame) override {
        const std::uint64_t found = frame > 0 ? reader_.bisect(firstPageOffset_, frame + origin_) : 0;
        const bool fromStart = found < firstAnchorOffset_ || found == firstPageOffset_;
        reader_.moveTo(fromStart ? firstPageOffset_ : found);
        synthesis_.reset();
        nextPacket_ = 0;
        nextFrame_ = fromStart ? std::optional(firstFrame_) : std::nullopt;
    }

    bool turnPage() {
        if (!reader_.nextPage()) {
            if (reader_.endsInBrokenPage()) warn(msg(kAudioCutShort));
            return false;
        }
        nextPacket_ = 0;
        if (reader_.lostPagesBefore()) {
            warn(msg(kAudioDamaged));
            synthesis_.reset();
            nextFrame_.reset();
        }
        if (nextFrame_) return true;
        // Count back from the granule, so that the sound keeps its time.
        FrameCount count;
        countFramesOnPage(count);
        if (count.previousSize != 0 && reader_.page().granule >= 0) {
            nextFrame_ = reader_.page().granule - origin_ - count.frames;
        } else {
            nextPacket_ = reader_.packets().size();
        }
        return true;
    }

    bool decodeBlock(Block& block) override {
        while (nextPacket_ == reader_.packets().size()) {
            if (!turnPage()) return false;
        }
        synthesis_.decode(reader_.packets()[nextPacket_++], block.stereo);
        makeSamplesSafe(block.stereo);
        foldToStereo(block.stereo, setup_->channels, SpeakerOrder::Vorbis);
        const OggPage& page = reader_.page();
        if (page.end() == firstAnchorOffset_ && nextPacket_ == reader_.packets().size()) {
            const std::int64_t dropped =
                std::min<std::int64_t>(2 * droppedAtAnchor_, std::ssize(block.stereo));
            block.stereo.erase(block.stereo.begin(), block.stereo.begin() + dropped);
        }
        block.start = *nextFrame_;
        nextFrame_ = block.end();
        if (page.last && page.granule >= 0 && block.end() > page.granule - origin_) {
            block.stereo.resize(2 * std::max<std::int64_t>(page.granule - origin_ - block.start, 0));
        }
        return true;
    }

    OggReader reader_;
    std::shared_ptr<const vorbis::Setup> setup_;
    vorbis::Synthesis synthesis_;
    std::uint64_t firstPageOffset_;
    std::uint64_t firstAnchorOffset_ = 0;  // Pages before this one may hold headers, and cannot be sought to.
    std::int64_t droppedAtAnchor_ = 0;
    std::int64_t origin_ = 0;      // A granule less this is a frame.
    std::int64_t firstFrame_ = 0;  // Where the first decoded frame belongs.
    std::int64_t length_ = 0;
    std::size_t nextPacket_ = 0;
    std::optional<std::int64_t> nextFrame_;  // After a seek or a loss, only a granule can tell it.
};

// A file may hold several streams side by side, whose first pages all come at the start.
Result<OggPage> findVorbisStream(ByteWindow& bytes) {
    Error error{msg("audio.ogg_damaged")};
    for (auto page = findOggPage(bytes, 0, 1); page && page->first;
         page = findOggPage(bytes, page->end(), page->end() + 1)) {
        const std::string_view content = bytes.at(page->offset, page->size);
        const std::size_t body = OggPage::kHeaderSize + byteAt(content, OggPage::kHeaderSize - 1);
        if (hasTextAt(content, body, vorbis::kIdentificationMark)) return *page;
        for (const auto& [mark, name] : kOtherOggCodecs) {
            if (hasTextAt(content, body, mark)) error = unsupportedAudio(name);
        }
    }
    return error;
}

Result<std::unique_ptr<Decoder>> openVorbisLink(ByteWindow bytes) {
    const auto firstPage = findVorbisStream(bytes);
    if (!firstPage) return firstPage.error();
    OggReader reader(std::move(bytes), firstPage->serial);
    std::string identification;
    // Between the two lie the comments, which are not needed, and so may be damaged.
    while (reader.nextPage()) {
        for (const std::string& packet : reader.packets()) {
            if (packet.starts_with(vorbis::kIdentificationMark)) identification = packet;
            if (!packet.starts_with(vorbis::kSetupMark)) continue;
            auto setup = vorbis::Setup::parse(identification, packet);
            if (!setup) return setup.error();
            return std::make_unique<OggVorbisDecoder>(std::move(reader), std::move(*setup));
        }
        if (reader.page().granule > 0) break;
    }
    return Error{msg(vorbis::kDamagedHeaders)};
}

}  // namespace

Result<std::unique_ptr<Decoder>> openOggVorbis(ByteWindow bytes) {
    std::vector<std::uint64_t> edges = findOggLinks(bytes, kMostJoinedSounds);
    const std::size_t links = edges.size();
    edges.push_back(bytes.size());
    return openJoined(links, [bytes = std::move(bytes), edges = std::move(edges)](std::size_t link) {
        return openVorbisLink(bytes.part(edges[link], edges[link + 1]));
    });
}

}  // namespace koolkey
