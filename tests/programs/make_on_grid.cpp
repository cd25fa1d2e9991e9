// make_on_grid START:BEAT,... SONG FOLDER: writes a song's four maps on those tempo points, which are in
// milliseconds. For tools/measure-maker.
#include <cstdio>
#include <fstream>

#include "base/text.h"
#include "maker/compose.h"
#include "support/standard_files.h"

int main(int count, char** arguments) {
    using namespace koolkey;
    if (count != 4) return 2;
    AnalysisOptions options;
    for (const std::string_view point : split(arguments[1], ',')) {
        const auto parts = split(point, ':');
        options.timing.push_back(
            {parseNumber(parts.front()).value_or(0), parseNumber(parts.back()).value_or(0)});
    }
    auto source = test::standardFiles().open(pathFromUtf8(arguments[2]));
    const auto music = source ? openAudio(std::move(*source), {}) : source.error();
    const auto song = music ? listen(**music, [](double) { return true; }) : music.error();
    const auto maps =
        song ? composeMaps(analyseSong(**song, options), {.title = "Song", .audioFile = "song.wav"})
             : song.error();
    if (!maps) {
        std::fprintf(stderr, "%s\n", maps.error().message.english().c_str());
        return 1;
    }
    for (const ComposedMap& map : *maps)
        std::ofstream(pathFromUtf8(arguments[3]) / map.fileName, std::ios::binary) << map.text;
    return 0;
}
