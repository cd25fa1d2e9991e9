#include <random>

#include "app/rig/installed_osu.h"
#include "app/rig/rig.h"
#include "library/zip_sketch.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

namespace fs = std::filesystem;

// One song of a player's, and what they have made of it.
struct LivedSong {
    MapSketch map;
    std::string music;
    fs::path folder;
    bool imported = false;
    std::size_t plays = 0;
    bool favourite = false;
    bool collected = false;
    int offset = 0;

    MapKey key() const { return mapKeyOf(map.text()); }
};

// A player who does one thing after another by the dice, and remembers what must still be there.
class RandomLife {
public:
    explicit RandomLife(unsigned seed) : dice_(seed) {
        // The first two have the same names.
        songs_ = {{{.title = "Track 01", .notes = 10}, "one", game_.scratch / "Mine/a"},
                  {{.title = "Track 01", .notes = 12, .gapMs = 300}, "other", game_.scratch / "Mine/b"},
                  {{.title = "Of osu", .notes = 14, .gapMs = 200}, "music", osu() / "Songs/0", false, 1},
                  {{.title = "Imported", .notes = 16, .gapMs = 220}, "packed", {}, true}};
        const MapSketch& played = songs_[2].map;
        installOsu(game_, {played.text()}, {{md5ForTests(played.text()), osrFramesOf(edgesFor(played))}});
        for (LivedSong& song : songs_) write(song);
        game_.start().app().sources.addFolder(utf8(game_.scratch / "Mine"), false);
        game_.app().collections.change({Collections::Change::Kind::Make, 1, "Mine"});
        settle();
    }

    void step() {
        LivedSong& song = songs_[dice_() % songs_.size()];
        const unsigned choice = dice_() % 14;
        if (choice < 5) {
            if (isThere(song)) use(song, choice);
        } else {
            const bool closed = dice_() % 3 == 0;
            if (closed) game_.close();
            if (closed && dice_() % 2 == 0) deleteCaches();
            changeFiles(song, choice - 5);
            if (closed) game_.start();
        }
        const std::map<fs::path, std::string> before = playersFiles();
        settle();
        check();
        CHECK(playersFiles() == before);
    }

private:
    fs::path osu() const { return game_.scratch / "osu!"; }
    static bool isThere(const LivedSong& song) { return fs::exists(song.folder / "map.osu"); }

    void settle() {
        Services& app = game_.app();
        app.sources.rescan();
        app.history.refresh();
        game_.wait(1).waitFor([&] { return !app.tracker.working() && !app.coach.working(); }).wait(1);
    }

    void write(LivedSong& song) {
        if (!song.imported) {
            writeAll(song.folder / "map.osu", song.map.text());
            writeAll(song.folder / "song.ogg", song.music);
            return;
        }
        writeAll(game_.scratch / "set.osz", zipOf({{"map.osu", song.map.text()}, {"song.ogg", song.music}}));
        song.folder = Importer(game_.environment.data).import(game_.scratch / "set.osz")->folder;
        writeAll(song.folder / "notes.txt", "mine");
        notes_.insert(song.folder / "notes.txt");
    }

    void use(LivedSong& song, unsigned choice) {
        Services& app = game_.app();
        const SongList::Place place = app.library.songs()->find(song.key()).value();
        const SharedMap map = *place.set->load(*place.map);
        if (choice < 2) {
            app.history.add({{.map = song.key(), .playedAt = ++counter_}, edgesFor(song.map)}, map);
            ++song.plays;
        } else if (choice == 2) {
            song.favourite = !song.favourite;
            std::set<std::string>& favourites = app.preferences.settings().favourites;
            if (favourites.erase(place.set->key) == 0) favourites.insert(place.set->key);
        } else if (choice == 3) {
            app.preferences.settings().setOffsets[map->setKey()] = song.offset = 1 + ++counter_ % 90;
        } else {
            song.collected = true;
            app.collections.change({Collections::Change::Kind::Add, 1, "", {song.key()}});
        }
    }

    // Takes a folder away, or brings it back.
    void toggle(const fs::path& folder, const std::string& name) const {
        const fs::path away = game_.scratch / ("away " + name);
        if (fs::exists(away) ? fs::exists(folder.parent_path()) : fs::exists(folder))
            fs::exists(away) ? fs::rename(away, folder) : fs::rename(folder, away);
    }

    void changeFiles(LivedSong& song, unsigned choice) {
        const std::string word = std::to_string(++counter_);
        if (choice == 0) return toggle(osu(), "osu");
        if (choice == 1 && !song.imported) return toggle(song.folder, std::to_string(&song - songs_.data()));
        if (!isThere(song)) return;
        if (choice < 4 && !song.imported) {
            const fs::path parent = choice == 2 ? song.folder.parent_path() : game_.scratch / "Mine";
            fs::rename(song.folder, parent / word);
            song.folder = parent / word;
            return;
        }
        if (choice == 4) song.map.moreMetadata += "Tags:" + word + '\n';
        if (choice == 5) ++song.map.notes;
        if (choice == 6) song.map.title += '!';
        if (choice == 7) song.map.version += '+';
        if (choice == 8) song.music += word;
        write(song);
    }

    void deleteCaches() const {
        for (const fs::directory_entry& entry : fs::directory_iterator(game_.environment.data.root())) {
            if (entry.path().extension() == ".index") fs::remove(entry.path());
        }
    }

    std::map<fs::path, std::string> playersFiles() const {
        std::map<fs::path, std::string> files;
        for (const fs::path& root : {game_.scratch / "Mine", osu(), game_.environment.data.songs()}) {
            const Folder all = Folder::onDisk(standardFiles(), root);
            for (const Folder::File& file : all.files()) files[file.path] = readAll(file.path);
        }
        return files;
    }

    void check() {
        Services& app = game_.app();
        const Settings& settings = app.preferences.settings();
        const PlayList& plays = *app.history.plays();
        std::size_t allPlays = 0;
        for (const LivedSong& song : songs_) {
            allPlays += song.plays;
            if (!isThere(song)) continue;
            const std::optional<SongList::Place> place = app.library.songs()->find(song.key());
            REQUIRE(place);
            CHECK_EQ(plays.of(song.key()).size() + plays.asideOf(song.key()).size(), song.plays);
            CHECK_EQ(settings.favourites.contains(place->set->key), song.favourite);
            CHECK_EQ(settings.setOffsetOf((*place->set->load(*place->map))->setKey()).value_or(0),
                     song.offset);
            CHECK_EQ(app.collections.current()->own.at(1).maps.contains(song.key()), song.collected);
        }
        CHECK_EQ(plays.all().size(), allPlays);
        for (const SharedPlay& play : plays.all()) CHECK(play->version != 0);
        for (const fs::path& file : notes_) CHECK_EQ(readAll(file), "mine");
        CHECK_EQ(game_.warnings(), "");
    }

    Rig game_;
    std::mt19937 dice_;
    std::vector<LivedSong> songs_;
    std::set<fs::path> notes_;
    int counter_ = 0;
};

}  // namespace

TEST("record: a random life of plays, edits, updates, moves and lost caches loses nothing") {
    for (const unsigned seed : {1U, 2U}) {
        RandomLife life(seed);
        for (int step = 0; step < 60; ++step) life.step();
    }
}
