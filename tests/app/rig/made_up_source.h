#pragma once

#include "base/folder_walk.h"
#include "base/text.h"
#include "library/song_source.h"
#include "store/fixtures.h"
#include "support/system.h"

namespace koolkey::test {

constexpr int kBenchSets = 10'000;
constexpr int kBenchMapsInSet = 4;

// Maps in memory, so that making them takes no time on the disk.
class MadeUpSource final : public SongSource {
public:
    // That many in a hundred sets also have a Japanese title and artist.
    explicit MadeUpSource(int japanesePercent = 0)
        : background_(embedded().folder("maps/" + embedded().setNames().front()).find("bg.jpg")->bytes) {
        std::mt19937 random(1);
        const auto word = [&random] {
            std::string text;
            for (auto left = 2 + random() % 3; left > 0; --left)
                (text += "kstnhmyrwg"[random() % 10]) += "aiueo"[random() % 5];
            return text + ' ';
        };
        for (int set = 0; set < kBenchSets; ++set) {
            MapSketch map{
                .title = word() + word() + word(), .artist = word() + word(), .moreMetadata = "Tags:"};
            for (int tag = 0; tag < 40; ++tag) map.moreMetadata += word();
            if (set % 100 < japanesePercent) {
                map.moreMetadata += "\nTitleUnicode:" + japanese(random, 10);
                map.moreMetadata += "\nArtistUnicode:" + japanese(random, 5);
            }
            for (const char* version : {"Easy", "Normal", "Hard", "Insane"}) {
                map.version = version;
                map.gapMs = 20 + static_cast<int>(random() % 300);
                texts.push_back(map.text());
            }
        }
    }

    std::vector<std::string> texts;

    std::string root() const override { return std::string("made-up:") + kFolderSeparator; }
    Result<std::vector<FolderEntry>> list(const std::string& folder) const override {
        const bool top = folder == root();
        std::vector<FolderEntry> entries(top ? kBenchSets : kBenchMapsInSet);
        for (std::size_t i = 0; i < entries.size(); ++i)
            entries[i] = {std::to_string(i) + (top ? "" : ".osu"), top};
        if (!top) entries.push_back({.name = "song.ogg", .size = 1});  // An empty one is no music.
        return entries;
    }
    Folder::File file(const std::string& folder, const std::string& name) const override {
        if (name == "song.ogg") return {name, {}, "music"};
        return {
            name, {}, texts[std::stoul(folder.substr(root().size())) * kBenchMapsInSet + std::stoul(name)]};
    }
    Folder open(const std::string& folder) const override {
        std::vector<Folder::File> files{{"bg.png", {}, background_}};
        for (int i = 0; i < kBenchMapsInSet; ++i) files.push_back(file(folder, std::to_string(i) + ".osu"));
        return Folder(files);
    }

private:
    // Kana, and as many different kanji as are in common use.
    static std::string japanese(std::mt19937& random, int length) {
        std::u32string text;
        while (std::ssize(text) < length)
            text += static_cast<char32_t>(random() % 2 == 0 ? U'\u3042' + random() % 80
                                                            : U'\u4E00' + random() % 2136 * 9);
        return toUtf8(text);
    }

    std::string_view background_;
};

}  // namespace koolkey::test
