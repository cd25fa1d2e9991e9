#include "audio/codecs/mp4.h"

#include <algorithm>
#include <charconv>

#include <cmath>
#include "base/text.h"

namespace koolkey {
namespace {

constexpr std::size_t kMp4HeaderSize = 8;
constexpr int kMostMp4Boxes = 4000;
constexpr double kLongestPrimingSeconds = 600;

std::uint64_t wideBigEndianAt(std::string_view bytes, std::size_t offset, bool wide) {
    const std::uint64_t first = bigEndianAt(bytes, offset, 4);
    return wide ? first << 32 | bigEndianAt(bytes, offset + 4, 4) : first;
}

class Mp4Reader {
public:
    explicit Mp4Reader(ByteWindow& bytes) : bytes_(bytes) {}

    Mp4Layout read() {
        Mp4Box movie;
        // If fragments follow samples that the movie lists itself, it gives the length of those alone.
        bool hasFragments = false;
        bool startsUnfragmented = false;
        for (const Mp4Box& box : boxesIn({.end = bytes_.size()})) {
            if (box.type == "moov") movie = box;
            hasFragments = hasFragments || box.type == "moof";
            startsUnfragmented = startsUnfragmented || (box.type == "mdat" && !hasFragments);
            if (box.type == "mdat" && box.end - box.start > layout_.samples.end - layout_.samples.start)
                layout_.samples = box;
        }
        for (const Mp4Box& track : boxesIn(movie)) {
            const Mp4Box media = find(track, "mdia");
            if (track.type != "trak" || !hasTextAt(headOf(find(media, "hdlr")), 8, "soun")) continue;
            media_ = clockOf(find(media, "mdhd"));
            readEdits(find(track, "edts"), clockOf(find(movie, "mvhd")));
            break;
        }
        Mp4Box meta = find(find(movie, "udta"), "meta");
        // QuickTime leaves out the version that comes before this box's children.
        if (!hasTextAt(headOf(meta), 4, "hdlr")) meta.start += 4;
        for (const Mp4Box& item : boxesIn(find(meta, "ilst"))) readItem(item);

        if (std::abs(layout_.primingSeconds) > kLongestPrimingSeconds) layout_.primingSeconds = 0;
        if (media_.duration > 0 && !(hasFragments && startsUnfragmented))
            layout_.lengthSeconds = std::max(media_.seconds(media_.duration) - layout_.primingSeconds, 0.0);
        return std::move(layout_);
    }

private:
    struct Clock {
        std::uint32_t perSecond = 0;
        std::uint64_t duration = 0;

        double seconds(std::uint64_t count) const {
            return perSecond == 0 ? 0 : static_cast<double>(count) / perSecond;
        }
    };

    std::vector<Mp4Box> boxesIn(const Mp4Box& parent) {
        std::vector<Mp4Box> boxes;
        for (std::uint64_t at = parent.start; at + kMp4HeaderSize <= parent.end && boxesLeft_ > 0;
             --boxesLeft_) {
            const std::string_view header = bytes_.at(at, 2 * kMp4HeaderSize);
            const bool wide = bigEndianAt(header, 0, 4) == 1;
            const std::size_t headerSize = wide ? 2 * kMp4HeaderSize : kMp4HeaderSize;
            std::uint64_t size = wideBigEndianAt(header, wide ? kMp4HeaderSize : 0, wide);
            if (size == 0 || size > parent.end - at) size = parent.end - at;
            if (size < headerSize || header.size() < headerSize) break;
            boxes.push_back({std::string(header.substr(4, 4)), at + 4, at + headerSize, at + size});
            at += size;
        }
        return boxes;
    }

    // Gives an empty box if there is none.
    Mp4Box find(const Mp4Box& parent, std::string_view type) {
        const std::vector<Mp4Box> boxes = boxesIn(parent);
        const auto found = std::ranges::find(boxes, type, &Mp4Box::type);
        return found == boxes.end() ? Mp4Box() : *found;
    }

    std::string headOf(const Mp4Box& box) {
        return std::string(bytes_.at(box.start, std::min<std::uint64_t>(box.end - box.start, 64)));
    }

    Clock clockOf(const Mp4Box& header) {
        const std::string head = headOf(header);
        const bool wide = byteAt(head, 0) == 1;
        const std::size_t at = wide ? 20 : 12;
        const std::uint64_t duration = wideBigEndianAt(head, at + 4, wide);
        const bool unknown = duration == (wide ? UINT64_MAX : UINT32_MAX);
        return {bigEndianAt(head, at, 4), unknown ? 0 : duration};
    }

    // Of the list, only its start counts: an optional gap, and the place where the sound begins.
    void readEdits(const Mp4Box& edits, Clock movie) {
        if (edits.type.empty()) return;
        layout_.primingBoxes.push_back(edits);
        const std::string list = headOf(find(edits, "elst"));
        const bool wide = byteAt(list, 0) == 1;
        const std::size_t fieldSize = wide ? 8 : 4;
        for (std::size_t entry = 0; entry < std::min<std::size_t>(bigEndianAt(list, 4, 4), 2); ++entry) {
            const std::size_t at = 8 + entry * (2 * fieldSize + 4);
            const std::uint64_t from = wideBigEndianAt(list, at + fieldSize, wide);
            if (from != (wide ? UINT64_MAX : UINT32_MAX)) {
                layout_.primingSeconds += media_.seconds(from);
                return;
            }
            layout_.primingSeconds -= movie.seconds(wideBigEndianAt(list, at, wide));
        }
    }

    void readItem(const Mp4Box& item) {
        constexpr std::size_t kBeforeValue = 8;
        Mp4Box data = find(item, "data");
        if (data.end - data.start < kBeforeValue) return;
        data.start += kBeforeValue;
        data.type = item.type;
        if (item.type != "----") return layout_.tags.push_back(data);
        if (!headOf(find(item, "name")).ends_with("iTunSMPB")) return;

        // iTunes states the priming as the second of some hexadecimal numbers.
        layout_.primingBoxes.push_back(item);
        const std::string text = headOf(data);
        std::string_view rest = trim(text);
        takePiece(rest, ' ');
        std::uint32_t frames = 0;
        std::from_chars(rest.data(), rest.data() + rest.size(), frames, 16);
        if (layout_.primingSeconds == 0) layout_.primingSeconds = media_.seconds(frames);
    }

    ByteWindow& bytes_;
    Mp4Layout layout_;
    Clock media_;
    int boxesLeft_ = kMostMp4Boxes;
};

}  // namespace

bool isMp4(std::string_view head) {
    return hasTextAt(head, 4, "ftyp");
}

Mp4Layout readMp4Layout(ByteWindow& bytes) {
    return Mp4Reader(bytes).read();
}

}  // namespace koolkey
