#pragma once

#include "app/rig/rig.h"
#include "chart/parse_osu.h"
#include "editor/edit_files.h"
#include "editor/random_edits.h"
#include "sync/drummed_song.h"

namespace koolkey::test {

// It has a note on each beat from 500 ms to 4 s, in the second lane first. Its drums are on every half beat.
struct EditRig : Rig {
    explicit EditRig(bool withDrums = false) {
        writeAll(original, song.text());
        writeAll(original.parent_path() / "song.ogg", withDrums ? drumsFor({.notes = 66}, 19) : "");
        start({utf8(original), "--edit"}).wait(0);
        REQUIRE(title() == "Editing Band - Song [Own]");
    }

    std::vector<std::filesystem::path> copies() const {
        std::vector<std::filesystem::path> maps;
        for (const Folder all = Folder::onDisk(standardFiles(), dataFile("songs"));
             const Folder::File& file : all.files()) {
            if (file.name.ends_with(".osu")) maps.push_back(file.path);
        }
        return maps;
    }

    std::string saved() {
        press(Action::Save);
        REQUIRE(copies().size() == 1);
        return readAll(copies().front());
    }

    // Gives such as "500/1 750-1000/3 ", for the notes that begin in the span.
    std::string notes(TimeSpan span = {0, 1000}) {
        std::string text;
        for (const EditNote& note : notesOfChart(*parseOsu(saved()))) {
            if (note.start < span.from || note.start > span.to) continue;
            text += std::to_string(note.start) +
                    (note.end > note.start ? '-' + std::to_string(note.end) : "") + '/' +
                    std::to_string(note.lane) + ' ';
        }
        return text;
    }

    // It is for a cursor at the first note.
    static Point at(int lane, int ms) { return {211 + 36 * lane, 250 - (ms - 500) / 10}; }

    const MapSketch song{.version = "Own", .notes = 8, .gapMs = 500};
    const std::filesystem::path original = scratch / "theirs/a.osu";
};

}  // namespace koolkey::test
