// print_cues SONG: for tools/fit-listening, a line for each slot of the song's grid with its time, the length
// of its beat, and its cues.
// print_cues SONG counts: for tools/fit-counting, a line for each count with its seconds, BPM and cues.
#include <cstdio>

#include "maker/listening/counting.h"
#include "maker/listening/steps.h"
#include "support/standard_files.h"

namespace {

// Long segments are also printed in parts, since short ones must be counted too.
void printCounts(const koolkey::SongFeatures& song) {
    using namespace koolkey::listening;
    const PulseFitter fitter(song);
    for (const PulseSegment& segment : steadyPulses(song, fitter)) {
        if (segment.span.count() < 15) continue;
        std::vector<Seconds> spans{segment.span};
        for (int first = segment.span.first;
             segment.span.count() > 45 && first + 25 <= segment.span.end && spans.size() < 7; first += 22)
            spans.push_back({first, first + 25});
        for (const Seconds span : spans) {
            for (const Count& count : countsOf(song, fitter, {segment.pulse, span})) {
                std::printf("%d %d %.3f", span.first, span.end, 60000 / count.pulse.beatMs);
                for (const float cue : count.cues) std::printf(" %.3f", cue);
                std::printf("\n");
            }
        }
    }
}

}  // namespace

int main(int count, char** arguments) {
    using namespace koolkey;
    if (count != 2 && count != 3) return 2;
    auto source = test::standardFiles().open(pathFromUtf8(arguments[1]));
    const auto music = source ? openAudio(std::move(*source), {}) : source.error();
    const auto song = music ? listen(**music, [](double) { return true; }) : music.error();
    if (!song) {
        std::fprintf(stderr, "%s\n", song.error().message.english().c_str());
        return 1;
    }
    if (count == 3) {
        printCounts(**song);
        return 0;
    }
    const SongAnalysis analysis = analyseSong(**song);
    for (const listening::GridSlot& slot : listening::slotsOf(**song, analysis, TempoChoice::AsHeard)) {
        std::printf("%.3f %.3f", slot.ms, slot.cueBeatMs);
        for (const float cue : listening::cuesOf(**song, slot)) std::printf(" %.3f", cue);
        std::printf("\n");
    }
    return 0;
}
