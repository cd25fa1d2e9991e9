#pragma once

#include <algorithm>
#include <cmath>

#include "audio/system_codecs.h"

namespace koolkey::test {

// Behaves as Microsoft's documentation lets a source reader: a seek is not exact, time stamps come in units
// of 100 ns, a read may give no samples, and a codec needs a block to settle. It ignores what the file holds.
struct FakeMedia {
    static constexpr int kRate = 22'050;
    static constexpr int kBlock = 1024;

    static std::int16_t sampleAt(std::int64_t frame) {
        return static_cast<std::int16_t>(frame * 7919 % 30'011);
    }

    std::int64_t frames = 6 * kRate;
    double landsLateBy = 0;      // In seconds; negative is early.
    double stampsWrongBy = 0;    // After a seek, as where the format has no exact times.
    std::int64_t editSkips = 0;  // It drops so many frames if it sees an edit list.
    std::int64_t failsAt = -1;

    SystemCodecs codecs(std::int64_t* blocksRead = nullptr) const {
        return {.openMedia = [*this, blocksRead](const std::shared_ptr<ByteSource>& file) {
            const bool seesEdits = readPart(*file, 0, 4096).find("edts") != std::string::npos;
            return Result<std::unique_ptr<MediaStream>>(open(seesEdits ? editSkips : 0, blocksRead));
        }};
    }

private:
    class Stream;
    std::unique_ptr<MediaStream> open(std::int64_t origin, std::int64_t* blocksRead) const;
};

class FakeMedia::Stream final : public MediaStream {
public:
    Stream(const FakeMedia& how, std::int64_t origin, std::int64_t* blocksRead)
        : how_(how), origin_(origin), next_(origin), blocksRead_(blocksRead) {}

    double seconds() const override { return static_cast<double>(how_.frames) / kRate; }
    bool seek(double to) override {
        next_ = origin_ + std::llround(std::max(to + how_.landsLateBy, 0.0) * kRate) / kBlock * kBlock;
        unsettled_ = sought_ = true;
        return to <= seconds();
    }
    std::optional<MediaBlock> read() override {
        if (next_ >= how_.frames || failed()) return std::nullopt;
        if (++reads_ % 5 == 1) return MediaBlock();
        if (blocksRead_) ++*blocksRead_;
        const double stamp = std::floor(1e7 * static_cast<double>(next_ - origin_) / kRate) / 1e7;
        MediaBlock block{stamp + (sought_ ? how_.stampsWrongBy : 0), kRate, 1, {}};
        for (const std::int64_t end = std::min(next_ + kBlock, how_.frames); next_ < end; ++next_)
            block.samples.push_back(unsettled_ ? std::int16_t{-1} : sampleAt(next_));
        unsettled_ = false;
        return block;
    }
    bool failed() const override { return how_.failsAt >= 0 && next_ >= how_.failsAt; }

private:
    FakeMedia how_;
    std::int64_t origin_;
    std::int64_t next_;
    std::int64_t* blocksRead_;
    int reads_ = 0;
    bool unsettled_ = false;
    bool sought_ = false;
};

inline std::unique_ptr<MediaStream> FakeMedia::open(std::int64_t origin, std::int64_t* blocksRead) const {
    return std::make_unique<Stream>(*this, origin, blocksRead);
}

}  // namespace koolkey::test
