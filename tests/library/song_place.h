#pragma once

#include "base/folder_walk.h"
#include "library/song_index.h"
#include "scanning.h"

namespace koolkey::test {

inline SongList listOf(const IndexedFolder& folder) {
    return {{folder.sets.begin(), folder.sets.end()}, {}};
}

struct SongPlace : ScratchData {
    std::vector<SharedSource> sources{folderSource(scratch / "Songs", standardFiles(), true)};

    void put(const std::string& name, const MapSketch& map) const {
        writeAll(scratch / ("Songs/" + name), map.text());
    }

    std::shared_ptr<const SongList> scan() const {
        TestLibrary library(data, builtInSource({}), sources);
        scanned(library);
        return library.songs();
    }

    // Changes the content but neither size nor time, so that only a new reading would show it.
    void swapUnnoticed(const std::string& name, const MapSketch& map) const {
        const std::filesystem::path file = scratch / ("Songs/" + name);
        const auto time = last_write_time(file);
        std::string text = map.text();
        text.resize(file_size(file), '\n');
        writeAll(file, text);
        last_write_time(file, time);
    }
};

}  // namespace koolkey::test
