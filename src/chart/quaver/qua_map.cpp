#include "qua_map.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "chart/quaver/quaver.h"

namespace koolkey {
namespace {

// Up to this limit, products stay finite and a number fits an int.
constexpr double kLargestQuaNumber = 2e9;

constexpr std::pair<std::string_view, std::string ChartInfo::*> kQuaTexts[] = {
    {"Title", &ChartInfo::title},         {"Artist", &ChartInfo::artist},
    {"Creator", &ChartInfo::creator},     {"DifficultyName", &ChartInfo::version},
    {"Source", &ChartInfo::source},       {"Tags", &ChartInfo::tags},
    {"AudioFile", &ChartInfo::audioFile}, {"BackgroundFile", &ChartInfo::backgroundFile},
};

class QuaParser {
public:
    QuaParser(YamlCursor& yaml, LineLog& log) : yaml_(yaml), log_(log) {}

    QuaMap read() {
        yaml_.forEachKey([&](Word key) {
            valid_ = true;
            const char* line = yaml_.line();
            if (readList(key)) return;
            readSetting(key);
            if (!valid_) log_.warn(line, "quaver.bad_value");
        });
        map_.info.tags = joinWords(map_.info.tags, genre_);
        return std::move(map_);
    }

private:
    double anyNumber() {
        const std::optional<double> value = yaml_.number();
        if (!value) valid_ = false;
        return value && !std::isnan(*value) ? *value : 0;
    }
    double number() { return std::clamp(anyNumber(), -kLargestQuaNumber, kLargestQuaNumber); }
    int integer() { return static_cast<int>(number()); }

    // Tells which of two words the value is. Each may also be written as its number, 0 or 1.
    bool isSecondOf(std::string_view first, std::string_view second) {
        const std::string text = yaml_.text();
        const Word word{text};
        if (word.is(second) || text == "1") return true;
        if (!word.is(first) && text != "0" && !text.empty()) valid_ = false;
        return false;
    }
    bool flag() { return isSecondOf("false", "true"); }

    int meter() {
        const std::string text = yaml_.text();
        const double beats = Word{text}.is("Triple") ? 3 : parseNumber(text).value_or(0);
        return beats >= 1 ? static_cast<int>(std::min(beats, kLargestQuaNumber)) : 4;
    }

    std::uint8_t hitSoundBits() {
        const std::string text = yaml_.text();
        std::int64_t bits = parseInteger(text).value_or(0);
        for (const std::string_view name : split(text, ',')) {
            int bit = 1;
            for (const std::string_view kind : {"Normal", "Whistle", "Finish", "Clap"}) {
                if (Word{name}.is(kind)) bits |= bit;
                bit *= 2;
            }
        }
        return static_cast<std::uint8_t>(bits & 15);
    }

    // `readKey` fills one item, which is skipped if any of its values is not valid.
    template <class Item, class ReadKey>
    void readItems(std::vector<Item>& items, ReadKey readKey) {
        const bool wasValid = valid_;
        yaml_.forEachItem([&](bool hasKeys) {
            const char* line = yaml_.line();
            Item item{};
            if constexpr (requires { item.line; }) item.line = line;
            valid_ = true;
            if (hasKeys) yaml_.forEachKey([&](Word key) { readKey(key, item); });
            if (!valid_) return log_.warn(line, "quaver.bad_item");
            items.push_back(std::move(item));
            if (items.size() > kMostQuaItems)
                yaml_.fail(Refusal::TooLarge, pastLimit("quaver.too_many_items", kMostQuaItems));
        });
        valid_ = wasValid;
    }

    void readMultipliers(std::vector<TimedValue>& points) {
        readItems(points, [&](Word key, TimedValue& point) {
            if (key.is("StartTime")) point.time = number();
            if (key.is("Multiplier")) point.value = number();
        });
    }

    void readSamples(std::vector<QuaSample>& samples) {
        readItems(samples, [&](Word key, QuaSample& sample) {
            if (key.is("StartTime")) sample.time = number();
            if (key.is("Sample")) sample.sample = integer();
            if (const int volume = key.is("Volume") ? integer() : 0; volume > 0)
                sample.volume = std::min(volume, 100);
        });
    }

    void readNoteKey(Word key, QuaNote& note) {
        if (key.is("StartTime")) {
            note.start = number();
        } else if (key.is("Lane")) {
            note.lane = integer();
        } else if (key.is("KeySounds")) {
            note.firstKeySound = static_cast<std::uint32_t>(map_.keySounds.size());
            readSamples(map_.keySounds);
            note.keySoundCount = static_cast<std::uint32_t>(map_.keySounds.size()) - note.firstKeySound;
        } else if (key.is("EndTime")) {
            note.end = number();
        } else if (key.is("HitSound")) {
            note.hitSoundBits = hitSoundBits();
        } else if (key.is("Type")) {
            note.mine = isSecondOf("Normal", "Mine");
        } else if (key.is("TimingGroup")) {
            note.ownScroll = true;
        }
    }

    // The field has one scroll, so only the group that is merged into all others is read.
    void readGroups() {
        if (!yaml_.enterMap()) return;
        yaml_.forEachKey([&](Word group) {
            if (!group.is("$Global") || !yaml_.enterMap()) return;
            yaml_.forEachKey([&](Word key) {
                if (key.is("ScrollVelocities")) readMultipliers(map_.globalVelocities);
                if (key.is("ScrollSpeedFactors")) readMultipliers(map_.globalFactors);
            });
        });
    }

    bool readList(Word list) {
        if (list.is("HitObjects")) {
            readItems(map_.notes, [&](Word key, QuaNote& note) { readNoteKey(key, note); });
        } else if (list.is("TimingPoints")) {
            readItems(map_.tempos, [&](Word key, QuaTempo& tempo) {
                if (key.is("StartTime")) tempo.time = number();
                if (key.is("Bpm")) tempo.bpm = anyNumber();
                if (key.is("Signature")) tempo.meter = meter();
                if (key.is("Hidden")) tempo.hidden = flag();
            });
        } else if (list.is("SliderVelocities")) {
            readMultipliers(map_.velocities);
        } else if (list.is("ScrollSpeedFactors")) {
            readMultipliers(map_.factors);
        } else if (list.is("CustomAudioSamples")) {
            readItems(map_.sampleFiles, [&](Word key, std::string& file) {
                if (key.is("Path")) file = oneLine(yaml_.text(), kLongestFileName);
            });
        } else if (list.is("SoundEffects")) {
            readSamples(map_.effects);
        } else if (list.is("TimingGroups")) {
            readGroups();
        } else {
            return false;
        }
        return true;
    }

    void readSetting(Word key) {
        ChartInfo& info = map_.info;
        for (const auto& [name, member] : kQuaTexts) {
            if (key.is(name)) info.*member = yaml_.text();
        }
        if (key.is("Genre")) genre_ = yaml_.text();
        // The description is not shown, but a quoted one can have lines that look like keys.
        if (key.is("Description")) yaml_.text();
        if (key.is("SongPreviewTime"))
            info.previewTime = static_cast<Millis>(std::clamp(number(), -1.0, kLatestMapTime));
        if (key.is("Mode")) map_.mode = yaml_.text();
        if (key.is("QuaVersion")) map_.version = number();
        if (key.is("HasScratchKey")) map_.hasScratchKey = flag();
        if (key.is("BPMDoesNotAffectScrollVelocity")) map_.bpmLeavesScroll = flag();
        if (key.is("InitialScrollVelocity")) map_.firstVelocity = number();
        if (key.is("StartTime") || key.is("Lane") || key.is("EndTime"))
            yaml_.failHere("quaver.uneven_indent");
    }

    YamlCursor& yaml_;
    LineLog& log_;
    QuaMap map_;
    std::string genre_;
    bool valid_ = true;
};

}  // namespace

QuaMap readQuaMap(YamlCursor& yaml, LineLog& log) {
    QuaMap map = QuaParser(yaml, log).read();
    if (!yaml.atEnd()) yaml.failHere("quaver.short_indent");
    return map;
}

}  // namespace koolkey
