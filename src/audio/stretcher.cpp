// The output is a chain of pieces copied from the source, each cut where its waveform best continues the
// one before and cross-faded with it. A piece with an attack in it is pinned to that attack's time, and no
// other piece may touch an attack, so none is doubled, dropped or smeared.
#include "audio/track.h"

#include "audio/transients.h"

namespace koolkey {
namespace {

constexpr std::int64_t kLongestPiece = framesIn(30);
constexpr std::int64_t kCrossFade = framesIn(8);
// The span searched holds a whole cycle of anything above 45 Hz.
constexpr std::int64_t kFreeSearch = framesIn(11);
constexpr std::int64_t kPinnedSearch = framesIn(2);
constexpr std::int64_t kComparedFrames = 640;
constexpr std::int64_t kCoarseStep = 4;
// This much is left unaltered around an attack.
constexpr std::int64_t kBeforeAttack = framesIn(5);
constexpr std::int64_t kAfterAttack = framesIn(30);
// No piece comes from further than this from its ideal place.
constexpr std::int64_t kPieceReach = framesIn(150);
// This much is made and discarded before a seek's target, so that an attack right on it is pinned too.
constexpr std::int64_t kRunUp = framesIn(100);
constexpr std::int64_t kFarAway = std::int64_t{1} << 40;

// A piece to be cut: it starts in the source between `first` and `last`, ideally at `ideal`.
struct PiecePlan {
    std::int64_t first = 0;
    std::int64_t last = 0;
    std::int64_t ideal = 0;
    std::int64_t length = 0;
};

struct PieceMatch {
    std::int64_t start = 0;
    float likeness = 0;  // Normalised correlation.
};

std::int64_t keptAfterAttack(std::int64_t gapToNext) {
    return std::min(kAfterAttack, gapToNext / 3);
}

float bothChannelsDot(const float* a, const float* b) {
    const StereoSum sum = stereoDot(a, b, kComparedFrames);
    return sum.left + sum.right;
}

class Stretcher final : public Decoder {
public:
    Stretcher(std::unique_ptr<Decoder> source, Rate rate) : window_(std::move(source)), rate_(rate) {
        seek(0);
    }

    int sampleRate() const override { return kMixRate; }
    std::int64_t length() const override { return toOutput(window_.source().length()); }

    std::size_t read(std::span<float> stereo) override {
        const std::int64_t from = position_;
        std::int64_t until = from + std::ssize(stereo) / 2;
        while (position_ < until) {
            while (position_ >= pieceEnd_) cutPiece();
            if (window_.end()) until = std::clamp(toOutput(*window_.end()), position_, until);
            const std::int64_t count = std::min(until, pieceEnd_) - position_;
            std::copy_n(piece_.end() - 2 * (pieceEnd_ - position_), 2 * count,
                        stereo.begin() + 2 * (position_ - from));
            position_ += count;
        }
        warn(window_.source().warning());
        return position_ - from;
    }

    void seek(std::int64_t frame) override {
        position_ = frame;
        pieceEnd_ = frame - kRunUp;
        continuation_ = toSource(pieceEnd_);
        window_.restart(continuation_ - kPieceReach);
        finder_.restart(continuation_ - kPieceReach);
        attacks_.clear();
        lastAttack_ = -kFarAway;
    }

private:
    std::int64_t toSource(std::int64_t frame) const { return frame * rate_.percent / 100; }
    std::int64_t toOutput(std::int64_t frame) const { return frame * 100 / rate_.percent; }
    std::int64_t nextAttack() const { return attacks_.empty() ? kFarAway : attacks_.front(); }
    // Returns where the piece that holds the next attack starts in the output.
    std::int64_t nextPin() const { return toOutput(nextAttack()) - kBeforeAttack - kCrossFade; }

    void passAttack() {
        lastAttack_ = attacks_.front();
        attacks_.pop_front();
    }

    void cutPiece() {
        window_.forgetBefore(std::min(continuation_, toSource(pieceEnd_) - kPieceReach));
        finder_.scanTo(toSource(pieceEnd_) + kPieceReach, window_, attacks_);
        while (nextPin() < pieceEnd_) passAttack();
        const PiecePlan plan = nextPin() == pieceEnd_ ? planPinnedPiece() : planFreePiece();
        const PieceMatch match = bestMatch(plan);
        piece_.assign(window_.at(match.start), window_.at(match.start + plan.length));
        fadeFromContinuation(match.likeness);
        continuation_ = match.start + plan.length;
        pieceEnd_ += plan.length;
    }

    PiecePlan planPinnedPiece() {
        passAttack();
        const std::int64_t ideal = lastAttack_ - kBeforeAttack - kCrossFade;
        const std::int64_t length = kCrossFade + kBeforeAttack + keptAfterAttack(nextAttack() - lastAttack_);
        return {ideal - kPinnedSearch, ideal + kPinnedSearch, ideal, std::min(length, nextPin() - pieceEnd_)};
    }

    PiecePlan planFreePiece() const {
        const std::int64_t calmFrom = lastAttack_ + keptAfterAttack(nextAttack() - lastAttack_);
        const std::int64_t calmUntil = nextAttack() - kBeforeAttack - kCrossFade;
        const std::int64_t longest = std::clamp((calmUntil - calmFrom) / 2, kCrossFade, kLongestPiece);
        const std::int64_t toFill = nextPin() - pieceEnd_;
        const std::int64_t length = toFill / ((toFill + longest - 1) / longest);
        const std::int64_t middle = (length + kCrossFade) / 2;
        const std::int64_t ideal = toSource(pieceEnd_ + middle) - middle;
        const std::int64_t last =
            std::min(std::max(ideal, calmFrom + kFreeSearch) + kFreeSearch, calmUntil - length);
        const std::int64_t first = std::clamp(calmFrom, last - 2 * kFreeSearch, last);
        return {first, last, std::clamp(ideal, first, last), length};
    }

    PieceMatch bestMatch(const PiecePlan& plan) const {
        if (continuation_ >= plan.first && continuation_ <= plan.last) return {continuation_, 1};
        constexpr float kSilence = 1e-9F;
        const float* wanted = window_.at(continuation_);
        const float wantedSize = std::sqrt(bothChannelsDot(wanted, wanted) + kSilence);
        PieceMatch best{plan.ideal, -1};
        const auto consider = [&](std::int64_t start) {
            const float* offered = window_.at(start);
            const float size = std::sqrt(bothChannelsDot(offered, offered) + kSilence);
            const float likeness = bothChannelsDot(wanted, offered) / (wantedSize * size);
            if (likeness > best.likeness) best = {start, likeness};
        };
        consider(plan.ideal);
        for (std::int64_t start = plan.first; start <= plan.last; start += kCoarseStep) consider(start);
        const std::int64_t last = std::min(plan.last, best.start + kCoarseStep - 1);
        for (std::int64_t start = std::max(plan.first, best.start - kCoarseStep + 1); start <= last;
             ++start) {
            consider(start);
        }
        return best;
    }

    void fadeFromContinuation(float likeness) {
        const std::int64_t frames = std::min<std::int64_t>(kCrossFade, std::ssize(piece_) / 2);
        const float* old = window_.at(continuation_);
        const float unlike = 1 - std::clamp(likeness, 0.0F, 1.0F);
        for (std::int64_t frame = 0; frame < frames; ++frame) {
            const float along = (static_cast<float>(frame) + 0.5F) / static_cast<float>(frames);
            const float in = along * along * (3 - 2 * along);
            // Unlike sounds partly cancel, which would be heard as a dip at every joint.
            const float lift = 1 / std::sqrt(1 - 2 * unlike * in * (1 - in));
            for (const std::int64_t i : {2 * frame, 2 * frame + 1}) {
                piece_[i] = lift * (old[i] + in * (piece_[i] - old[i]));
            }
        }
    }

    DecoderWindow window_;
    Rate rate_;
    TransientFinder finder_;
    std::deque<std::int64_t> attacks_;  // These source frames are not yet played.
    std::int64_t lastAttack_ = 0;
    std::vector<float> piece_;
    std::int64_t pieceEnd_ = 0;      // It is an output frame.
    std::int64_t continuation_ = 0;  // The source frame that follows the piece.
    std::int64_t position_ = 0;
};

}  // namespace

std::unique_ptr<Decoder> stretched(std::unique_ptr<Decoder> source, Rate rate) {
    if (rate == Rate{}) return source;
    return std::make_unique<Stretcher>(std::move(source), rate);
}

}  // namespace koolkey
