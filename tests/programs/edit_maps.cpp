// edit_maps FOLDER [OUT]: counts the problems that the editor finds in the .osu files of a folder, with their
// music if that is there. With OUT, it also edits each at random, and writes it there beside a list of its
// notes.
#include <cstdio>
#include <map>

#include "audio/track.h"
#include "base/json.h"
#include "base/text.h"
#include "chart/formats.h"
#include "chart/set_sounds.h"
#include "editor/random_edits.h"
#include "editor/review.h"
#include "support/standard_files.h"

using namespace koolkey;

namespace {

bool writeEditedAtRandom(const std::string& bytes, unsigned seed, const std::filesystem::path& file) {
    EditSession session(bytes);
    std::mt19937 random(seed);
    for (int edit = 0; edit < 40; ++edit) test::editAtRandom(session, random);
    std::string list;
    for (const EditNote& note : session.notes())
        list += std::to_string(note.start) + ',' + std::to_string(note.lane) + ',' +
                std::to_string(note.end) + '\n';
    return test::standardFiles().write(file, session.text().bytes()) &&
           test::standardFiles().write(std::filesystem::path(file).replace_extension(".csv"), list);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2 && argc != 3) {
        std::fputs("Usage: edit_maps FOLDER [OUT]\n", stderr);
        return 2;
    }
    unsigned maps = 0;
    int heard = 0;
    int silent = 0;
    std::map<std::string, std::pair<int, int>> mapsAndProblems;
    std::map<std::string, std::shared_ptr<const SongFeatures>> songs;
    for (const Folder all = Folder::onDisk(test::standardFiles(), pathFromUtf8(argv[1]));
         const Folder::File& file : all.files()) {
        if (!endsWithIgnoringCase(file.name, ".osu")) continue;
        const Result<std::string> bytes = file.read(kLargestMapBytes);
        if (!bytes || !formatToTry(file.name).read(*bytes).front().chart) continue;
        const OsuText text(*bytes);
        std::optional<Hearing> hearing;
        if (const Folder::File* music = findMusic(
                all, {.audioFile = file.name.substr(0, file.name.rfind('/') + 1) + text.info().audioFile})) {
            if (!songs.contains(music->name)) {
                const auto decoder = openSound(*music, {});
                const auto features =
                    decoder ? listen(**decoder, [](double) { return true; }) : decoder.error();
                songs = {{music->name, features ? *features : nullptr}};
            }
            if (songs[music->name]) hearing.emplace(songs[music->name], text.grid());
        }
        std::map<std::string, int> counts;
        for (const Problem& problem : findProblems(text, hearing ? &*hearing : nullptr))
            ++counts[describe(problem).keyOrText()];
        for (const auto& [kind, count] : counts) {
            ++mapsAndProblems[kind].first;
            mapsAndProblems[kind].second += count;
        }
        ++maps;
        heard += hearing ? 1 : 0;
        silent += counts.empty() ? 1 : 0;
        if (argc == 3 && !writeEditedAtRandom(*bytes, maps, pathFromUtf8(argv[2]) / file.path.filename()))
            return 1;
    }
    JsonWriter json;
    json.beginObject()
        .field("maps", static_cast<int>(maps))
        .field("with_music", heard)
        .field("without_problems", silent);
    for (const auto& [kind, counts] : mapsAndProblems)
        json.field(kind + ".maps", counts.first).field(kind, counts.second);
    std::puts(json.endObject().text().c_str());
    return 0;
}
