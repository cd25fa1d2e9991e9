#pragma once

#include <algorithm>
#include <random>

#include "store/data_folder.h"
#include "store/mended_checksum.h"
#include "support/harness.h"
#include "support/portable_platform.h"

namespace koolkey::test {

struct ScratchData {
    ScratchFolder scratch;
    FakeFileSystem files;
    DataFolder data{scratch / "자료 data", portablePlatform(files)};
    mutable FakeFileSystem filling;

    // Gives the same folder, where each write gets half way while `full` is set.
    DataFolder onDiskThatFills(const bool& full) const {
        filling.fillDiskWhile(full);
        return {data.root(), portablePlatform(filling)};
    }
};

// Every file below the folder, sorted, with a bar after each.
inline std::string filesBelow(const std::filesystem::path& folder) {
    std::vector<std::string> names;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, ignored)) {
        if (entry.is_regular_file()) names.push_back(utf8(entry.path()).substr(utf8(folder).size() + 1));
    }
    std::ranges::sort(names);
    std::string text;
    for (const std::string& name : names) text += name + '|';
    std::ranges::replace(text, '\\', '/');
    return text;
}

struct MapSketch {
    std::string title = "Song";
    std::string version = "Easy";
    std::string artist = "Band";
    int notes = 20;
    int gapMs = 250;
    int holdEvery = 0;
    int bpm = 120;
    int keys = 4;
    int mode = 3;
    std::string moreMetadata;

    std::string text() const {
        std::string text =
            "osu file format v14\n[General]\nAudioFilename: song.ogg\nPreviewTime: 1500\nMode: " +
            std::to_string(mode) + "\n[Metadata]\nTitle:" + title + "\nArtist:" + artist +
            "\nCreator:Mapper\nVersion:" + version + '\n' + moreMetadata +
            "\n[Difficulty]\nCircleSize:" + std::to_string(keys) +
            "\n[Events]\n0,0,\"bg.png\",0,0\n[TimingPoints]\n0," + std::to_string(60000 / bpm) +
            ",4,1,0,100,1,0\n[HitObjects]\n";
        for (int i = 1; i <= notes; ++i) {
            const bool hold = holdEvery > 0 && i % holdEvery == 0;
            text += std::to_string(64 + i % 4 * 128) + ",192," + std::to_string(i * gapMs) +
                    (hold ? ",128,0," + std::to_string((i + 1) * gapMs) + ":0:0:0:0:\n" : ",1,0\n");
        }
        return text;
    }
};

inline std::string withRandomDamage(std::string bytes, std::mt19937& random) {
    for (auto changes = 1 + random() % 3; changes > 0; --changes) {
        bytes[random() % bytes.size()] = static_cast<char>(random() % 4 == 0 ? 0xFF : random());
    }
    if (random() % 8 == 0) bytes.resize(4 + random() % (bytes.size() - 4));
    return bytes;
}

}  // namespace koolkey::test
