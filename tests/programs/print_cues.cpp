// print_cues SONG: for tools/fit-listening, a line for each slot of the song's grid with its time, the length
// of its beat, and its cues.
#include <cstdio>

#include "maker/listening/steps.h"
#include "support/standard_files.h"

int main(int count, char** arguments) {
    using namespace koolkey;
    if (count != 2) return 2;
    auto source = test::standardFiles().open(pathFromUtf8(arguments[1]));
    const auto music = source ? openAudio(std::move(*source), {}) : source.error();
    const auto song = music ? listen(**music, [](double) { return true; }) : music.error();
    if (!song) {
        std::fprintf(stderr, "%s\n", song.error().message.english().c_str());
        return 1;
    }
    const SongAnalysis analysis = analyseSong(**song);
    for (const listening::GridSlot& slot : listening::slotsOf(**song, analysis, TempoChoice::AsHeard)) {
        std::printf("%.3f %.3f", slot.ms, slot.cueBeatMs);
        for (const float cue : listening::cuesOf(**song, slot)) std::printf(" %.3f", cue);
        std::printf("\n");
    }
    return 0;
}
