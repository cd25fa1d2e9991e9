#include "mc_map.h"

#include <algorithm>
#include <cmath>

#include "chart/malody/malody.h"

namespace koolkey {
namespace {

// Up to this limit, products stay finite and a number fits an int.
constexpr double kLargestMcNumber = 2e9;
constexpr double kSlowestMcBpm = 1e-9;

class McParser {
public:
    McParser(JsonCursor& json, LineLog& log) : json_(json), log_(log) {}

    McMap read() {
        json_.forEachMember([&](Word name) {
            if (name.is("meta")) json_.forEachMember([&](Word each) { readMeta(each); });
            if (name.is("time")) forEachEntry([&] { readTempo(); });
            if (name.is("effect")) forEachEntry([&] { readEffect(); });
            if (name.is("note")) forEachEntry([&] { readNote(); });
        });
        if (!json_.atEnd()) log_.warn(json_.place(), "malody.trailing_text");
        return std::move(map_);
    }

private:
    double number() {
        const std::optional<double> value = json_.number();
        if (!value) valid_ = false;
        return std::clamp(value.value_or(0), -kLargestMcNumber, kLargestMcNumber);
    }

    std::optional<int> setting() {
        valid_ = true;
        const double value = number();
        return valid_ ? std::optional(static_cast<int>(value)) : std::nullopt;
    }

    // [a, b, c] is a + b / c.
    double beat() {
        std::array<double, 3> parts{};
        std::size_t count = 0;
        if (json_.peek() == '[') {
            json_.forEachElement([&] {
                if (count++ < parts.size()) parts[count - 1] = number();
            });
        }
        if (count != parts.size() || (parts[1] != 0 && std::abs(parts[2]) < 1)) valid_ = false;
        return parts[0] + (valid_ && parts[1] != 0 ? parts[1] / parts[2] : 0);
    }

    void readSong(Word name) {
        if (name.is("title")) map_.info.title = json_.text();
        if (name.is("titleorg")) map_.info.titleUnicode = json_.text();
        if (name.is("file") && !json_.takeNull())
            map_.info.audioFile = oneLine(json_.text(), kLongestFileName);
        if (name.is("artist")) map_.info.artist = json_.text();
        if (name.is("artistorg")) map_.info.artistUnicode = json_.text();
    }

    void readMeta(Word name) {
        ChartInfo& info = map_.info;
        if (name.is("creator")) info.creator = json_.text();
        if (name.is("version")) info.version = json_.text();
        if (name.is("background")) info.backgroundFile = json_.text();
        if (name.is("preview"))
            info.previewTime = std::clamp(setting().value_or(-1), -1, static_cast<int>(kLatestMapTime));
        if (name.is("mode")) map_.mode = setting();
        if (name.is("song")) json_.forEachMember([&](Word each) { readSong(each); });
        if (name.is("mode_ext") && json_.peek() == '{') {
            json_.forEachMember([&](Word each) {
                if (each.is("column")) map_.columns = setting();
            });
        }
    }

    template <class ReadEntry>
    void forEachEntry(ReadEntry readEntry) {
        json_.forEachElement([&] {
            const char* line = json_.place();
            valid_ = true;
            readEntry();
            if (!valid_ && !json_.fault()) log_.warn(line, "malody.bad_entry");
            if (std::max({map_.notes.size(), map_.sounds.size(), map_.bpms.size(), map_.scrolls.size(),
                          map_.meters.size()}) > kMostMcItems) {
                json_.fail(Refusal::TooLarge, pastLimit("malody.too_many_entries", kMostMcItems));
            }
        });
    }

    // Returns the entry's beat, and gives `readMember` the other members that have a value.
    template <class ReadMember>
    double readEntryAtBeat(ReadMember readMember) {
        std::optional<double> at;
        json_.forEachMember([&](Word name) {
            if (name.is("beat")) {
                at = beat();
            } else if (!json_.takeNull()) {
                readMember(name);
            }
        });
        if (!at) valid_ = false;
        return at.value_or(0);
    }

    void readTempo() {
        double bpm = 0;
        McDelay delay{json_.place()};
        const double at = readEntryAtBeat([&](Word name) {
            if (name.is("bpm")) bpm = number();
            if (name.is("delay"))
                delay.ms = std::clamp(json_.number().value_or(0), -kLargestMcNumber, kLargestMcNumber);
        });
        if (std::abs(bpm) < kSlowestMcBpm) valid_ = false;
        if (valid_) map_.bpms.push_back({at, bpm});
        delay.beat = at;
        if (valid_ && delay.ms != 0) map_.delays.push_back(delay);
    }

    void readEffect() {
        std::optional<double> scroll;
        double meter = 0;
        const char* line = json_.place();
        const double at = readEntryAtBeat([&](Word name) {
            if (name.is("scroll")) scroll = number();
            if (name.is("sign")) meter = number();
            if (!map_.unreadEffect && (name.is("jump") || name.is("hs") || name.is("sv")))
                map_.unreadEffect = line;
        });
        if (valid_ && scroll) map_.scrolls.push_back({at, *scroll});
        if (valid_ && meter >= 1) map_.meters.push_back({at, meter});
    }

    void readNote() {
        McNote note{json_.place()};
        note.beat = readEntryAtBeat([&](Word name) {
            if (name.is("column")) {
                note.column = static_cast<int>(std::floor(number()));
            } else if (name.is("endbeat")) {
                note.endBeat = beat();
            } else if (name.is("sound")) {
                if (note.sound < 0) map_.sounds.emplace_back();
                note.sound = static_cast<int>(map_.sounds.size()) - 1;
                map_.sounds.back() = oneLine(json_.text(), kLongestFileName);
            } else if (name.is("vol")) {
                note.volume = static_cast<int>(number());
            } else if (name.is("offset")) {
                note.offsetMs = number();
            } else if (name.is("type")) {
                note.playsByItself = number() == 1;
            }
        });
        if (valid_) map_.notes.push_back(note);
    }

    JsonCursor& json_;
    LineLog& log_;
    McMap map_;
    bool valid_ = true;
};

}  // namespace

McMap readMcMap(JsonCursor& json, LineLog& log) {
    return McParser(json, log).read();
}

}  // namespace koolkey
