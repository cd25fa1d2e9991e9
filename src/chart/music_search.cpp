#include "chart/music_search.h"

#include <algorithm>
#include <map>
#include <set>

#include "chart/reading.h"
#include "chart/set_sounds.h"
#include "chart/sound_length.h"

namespace koolkey {
namespace {

constexpr std::string_view kMusicExtensions[] = {".mp3", ".ogg", ".wav", ".flac", ".oga"};
// A set may hold thousands of key sounds, and each measurement opens a file.
constexpr std::size_t kMostMusicCandidates = 64;

struct MusicChoice {
    std::string name;
    Message warning;
};

std::string foldedStemOf(std::string_view name) {
    return foldCase(name.substr(0, name.rfind('.')));
}

// A wrong code page spares a name's ASCII letters, so this counts those that two names share at their ends.
std::size_t likenessOfNames(std::string_view one, std::string_view other) {
    const auto asciiOf = [](std::string_view name) {
        std::string stem = foldedStemOf(name);
        std::erase_if(stem, [](char byte) { return (byte & 0x80) != 0 || byte == '?' || byte == '_'; });
        return stem;
    };
    const std::string a = asciiOf(one);
    const std::string b = asciiOf(other);
    const auto shared = (std::ranges::mismatch(a, b).in1 - a.begin()) +
                        (std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
    return 2 * static_cast<std::size_t>(shared) + (isPlainName(one) == isPlainName(other) ? 1 : 0);
}

// Searches for the music of the charts that give one name for it.
class MusicSearch {
public:
    MusicSearch(const Folder& set, std::string written, std::span<Chart* const> charts)
        : set_(set), written_(std::move(written)) {
        for (const Chart* chart : charts) {
            lastEnd_ = std::max(lastEnd_, chart->lastEnd());
            for (const SoundName& sound : chart->sounds) {
                if (!sound.file.empty()) keySounds_.insert(findSoundFile(set, sound.file));
            }
        }
    }

    MusicChoice choose(MusicGuess guess) {
        if (std::optional<std::string> name = underOtherExtension()) return {std::move(*name), {}};
        const bool mayGuess =
            guess == MusicGuess::Always ? !written_.empty() || keySounds_.empty() : !isPlainName(written_);
        const std::string wanted = oneLine(written_);
        if (const Folder::File* file = mayGuess ? likeliest(guess) : nullptr) {
            return {file->name, written_.empty() ? msg("map.music_unnamed_guessed", file->name)
                                                 : msg("map.music_missing_guessed", wanted, file->name)};
        }
        if (!tooShort_) return {written_, {}};
        // The name stays for the play's own warning, unless findMusic() would take the clip for it.
        return {findMusic(set_, {.audioFile = written_}) ? "" : written_,
                written_.empty() ? msg("map.music_unnamed_too_short", tooShort_->name)
                                 : msg("map.music_missing_too_short", wanted, tooShort_->name)};
    }

private:
    bool lastsLongEnough(const Folder::File& file, double msIfUnknown) {
        const bool enough = declaredSoundMs(file).value_or(msIfUnknown) >= lastEnd_;
        if (!enough && !tooShort_) tooShort_ = &file;
        return enough;
    }

    std::optional<std::string> underOtherExtension() {
        if (written_.empty()) return std::nullopt;
        const std::size_t dot = written_.find_last_of("./\\");
        const std::string bare =
            dot != std::string::npos && written_[dot] == '.' ? written_.substr(0, dot) : written_;
        std::vector<std::string> names;
        for (const std::string& stem : {written_, bare}) {
            for (const std::string_view extension : kMusicExtensions)
                names.push_back(stem + std::string(extension));
        }
        names.push_back(bare);
        for (const std::string& name : names) {
            const Folder::File* file = set_.find(name);
            if (!file || !lastsLongEnough(*file, lastEnd_)) continue;
            // A storyboard and an export go by the name as written, so that stays if it leads to the file.
            return file == findMusic(set_, {.audioFile = written_}) ? written_ : name;
        }
        return std::nullopt;
    }

    struct Candidate {
        const Folder::File* file = nullptr;
        std::size_t likeness = 0;
        std::string order;
    };

    // The likeliest come first, and equals in StepMania's order: by name, but an intro last.
    std::vector<Candidate> candidates() const {
        const bool garbled = !isPlainName(written_);
        const auto depth =
            std::ranges::count_if(written_, [](char byte) { return byte == '/' || byte == '\\'; });
        std::vector<Candidate> found;
        for (const Folder::File& file : set_.files()) {
            const auto ownDepth = std::ranges::count(file.name, '/');
            if (!endsWithAny(file.name, kMusicExtensions) || keySounds_.contains(&file) ||
                file.name.substr(file.name.rfind('/') + 1).starts_with("._") ||
                (ownDepth > 0 && (!garbled || ownDepth != depth)))
                continue;
            const std::string folded = foldCase(file.name);
            found.push_back({&file, garbled ? likenessOfNames(written_, file.name) : 0,
                             (folded.starts_with("intro") ? '1' : '0') + folded});
        }
        std::ranges::sort(found, [](const Candidate& a, const Candidate& b) {
            return a.likeness != b.likeness ? a.likeness > b.likeness : a.order < b.order;
        });
        found.resize(std::min(found.size(), kMostMusicCandidates));
        return found;
    }

    const Folder::File* likeliest(MusicGuess guess) {
        std::optional<Candidate> best;
        for (const Candidate& each : candidates()) {
            if (best && (guess == MusicGuess::Always || each.likeness < best->likeness)) break;
            if (!lastsLongEnough(*each.file, 0)) continue;
            // A set of these formats may hold several songs, and silence is better than another's music.
            if (best) return tooShort_ = nullptr;
            best = each;
        }
        return best ? best->file : nullptr;
    }

    const Folder& set_;
    std::string written_;
    Millis lastEnd_ = 0;
    std::set<const Folder::File*> keySounds_;
    const Folder::File* tooShort_ = nullptr;
};

}  // namespace

bool isPlainName(std::string_view name) {
    return std::ranges::none_of(name, [](char byte) { return (byte & 0x80) != 0 || byte == '?'; });
}

void replaceMissingMusic(std::span<FileChart> charts, const Folder& set, MusicGuess guess) {
    std::map<std::string, std::vector<Chart*>> chartsByMusic;
    for (FileChart& each : charts) {
        if (each.chart && !set.find(each.chart->info.audioFile))
            chartsByMusic[each.chart->info.audioFile].push_back(&*each.chart);
    }
    for (const auto& [written, sharing] : chartsByMusic) {
        const MusicChoice choice = MusicSearch(set, written, sharing).choose(guess);
        for (Chart* chart : sharing) {
            chart->info.audioFile = choice.name;
            if (!choice.warning.empty()) chart->warnings.push_back(choice.warning);
        }
    }
}

}  // namespace koolkey
