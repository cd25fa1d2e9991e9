#pragma once

#include <map>

#include "base/hash.h"
#include "realm_writer.h"
#include "store/fixtures.h"

namespace koolkey::test {

// A data folder of osu!lazer.
struct LazerSketch {
    struct File {
        std::string name;
        std::string bytes;
        // These count for a .osu file.
        bool hidden = false;
        float keys = 4;
        std::string ruleset = "mania";

        // Lazer's is SHA-256, but nothing checks that.
        std::string hash() const { return md5Text(bytes) + md5Text(bytes + '.'); }
    };
    struct Owner {
        char id = 0;  // Each of its 16 bytes.
        std::vector<File> files;
        bool deleted = false;
        std::string name;  // Of a skin.
        bool builtIn = false;
    };

    std::vector<Owner> sets;
    std::vector<Owner> skins;
    std::map<std::string, std::vector<std::string>> collections;
    std::uint64_t commit = 1;
    std::function<void(RealmWriter&)> addTables = [](RealmWriter&) {};

    static std::string md5Text(const std::string& bytes) { return digestText(md5ForTests(bytes)); }

    std::string database(bool streaming = false) const {
        using Numbers = RealmWriter::Numbers;
        RealmWriter out;
        RealmWriter::Texts names, hashes, mapHashes, rulesets;
        Numbers fileRows, mapRows, hidden;
        std::vector<float> keys;
        for (const auto* owners : {&sets, &skins}) {
            RealmWriter::Texts ids, ownerNames;
            Numbers deleted, builtIn;
            std::vector<Numbers> files, maps;
            for (const Owner& owner : *owners) {
                ids.emplace_back(16, owner.id);
                ownerNames.push_back(owner.name);
                deleted.push_back(owner.deleted);
                builtIn.push_back(owner.builtIn);
                files.emplace_back();
                maps.emplace_back();
                for (const File& file : owner.files) {
                    files.back().push_back(fileRows.emplace_back(names.size()));
                    names.push_back(file.name);
                    hashes.push_back(file.hash());
                    if (!file.name.ends_with(".osu")) continue;
                    maps.back().push_back(mapRows.emplace_back(keys.size()));
                    mapHashes.push_back(hashes.back());
                    hidden.push_back(file.hidden);
                    keys.push_back(file.keys);
                    rulesets.push_back(file.ruleset);
                }
            }
            out.table(
                owners == &sets ? "BeatmapSet" : "Skin", ids.size(),
                {out.uuids("ID", ids), out.texts("Name", ownerNames), out.bools("DeletePending", deleted),
                 out.times("DateAdded", Numbers(ids.size(), 1'700'000'000)), out.linkLists("Files", files),
                 out.linkLists("Beatmaps", maps), out.bools("Protected", builtIn)});
        }
        out.table("File", hashes.size(), {out.texts("Hash", hashes)});
        out.table("RealmNamedFileUsage", names.size(),
                  {out.links("File", fileRows), out.texts("Filename", names)});
        out.table("Beatmap", keys.size(),
                  {out.texts("Hash", mapHashes), out.bools("Hidden", hidden), out.links("Ruleset", mapRows),
                   out.links("Difficulty", mapRows)});
        out.table("Ruleset", keys.size(), {out.texts("ShortName", rulesets)});
        out.table("BeatmapDifficulty", keys.size(), {out.floats("CircleSize", keys)});
        RealmWriter::Texts titles;
        std::vector<RealmWriter::Texts> members;
        for (const auto& [title, md5s] : collections) {
            titles.push_back(title);
            members.push_back(md5s);
        }
        if (!titles.empty())
            out.table("BeatmapCollection", titles.size(),
                      {out.texts("Name", titles), out.textLists("BeatmapMD5Hashes", members)});
        addTables(out);
        return out.finish(commit, streaming);
    }

    void writeTo(const std::filesystem::path& folder) const {
        writeAll(folder / "client.realm", database());
        for (const auto* owners : {&sets, &skins}) {
            for (const Owner& owner : *owners) {
                for (const File& file : owner.files) {
                    const std::string hash = file.hash();
                    writeAll(folder / "files" / hash.substr(0, 1) / hash.substr(0, 2) / hash, file.bytes);
                }
            }
        }
    }
};

// One of each thing that a library can hold. Its database is the fuzzer's seed.
inline LazerSketch variedLazer() {
    const auto map = [](const char* title, const char* version) {
        return MapSketch{.title = title, .version = version, .notes = 4}.text();
    };
    LazerSketch lazer;
    lazer.sets = {{'\x11',
                   {{"easy.osu", map("Song", "Easy")},
                    {"A name that is too long for a short text.osu", map("Song", "Hard")},
                    {"hidden.osu", map("Song", "Hidden"), true},
                    {"7k.osu", map("Song", "Seven"), false, 7},
                    {"taiko.osu", map("Song", "Taiko"), false, 4, "taiko"},
                    {"SONG.OGG", "music"},
                    {"sb/노래.png", "picture"}}},
                  {'\x22', {{"gone.osu", map("Deleted", "Easy")}}, true},
                  {'\x33', {{"other.osu", map("Other", "Easy")}}}};
    lazer.skins = {{'\x44', {}, false, "Built in"},
                   {'\x55', {{"skin.ini", "old"}}, true, "Deleted"},
                   {'\xAB', {}, false, "Circles"}};
    for (int i = 0; i < 12; ++i)
        lazer.skins.back().files.push_back({std::to_string(i) + ".png", std::to_string(i)});
    lazer.collections = {
        {"練習",
         {LazerSketch::md5Text(map("Song", "Hard")), LazerSketch::md5Text("not installed"), "no digest"}},
        {"Empty", {}}};
    return lazer;
}

}  // namespace koolkey::test
