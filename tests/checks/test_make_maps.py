"""The exe's --make-maps, on music that an encoder has tagged."""

import json
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

from audio_support import AudioCase, ffmpeg
from builds import GAME, ROOT, WINE_ENV


class MakeMapsTest(AudioCase):
    def make(self, song, folder, *options):
        done = subprocess.run(["wine", GAME, "--make-maps", song, self.folder / folder, *options],
                              capture_output=True, stdin=subprocess.DEVNULL, env=WINE_ENV)
        return done.returncode, json.loads(done.stdout)

    def test_an_mp3_gives_four_maps_and_its_json(self):
        song = self.folder / "노래.mp3"
        ffmpeg("-ss", "30", "-t", "20", "-i", next((ROOT / "maps").glob("*Afterglow*/audio.ogg")),
               "-compression_level", "9", "-metadata", 'title=A "b" \\ 봄', "-metadata", "artist=Band", song)
        code, made = self.make(song, "out", "--take", "2")
        self.assertEqual((code, made["title"], made["artist"], made["steady"]),
                         (0, 'A "b" \\ 봄', "Band", True))
        self.assertAlmostEqual(made["bpm"], 122, delta=0.5)
        self.assertCountEqual(made["files"], [path.name for path in (self.folder / "out").iterdir()])
        self.assertEqual(["take 2" in each["version"] for each in made["maps"]], 4 * [True])
        self.assertEqual((self.folder / "out/audio.mp3").read_bytes(), song.read_bytes())

    def test_a_rating_gives_one_map_at_the_players_tempo(self):
        song = self.folder / "song.wav"
        ffmpeg("-ss", "30", "-t", "20", "-i", next((ROOT / "maps").glob("*Afterglow*/audio.ogg")), song)
        code, made = self.make(song, "out", "--rating", "6.5", "--bpm", "61", "--no-holds", "--short")
        self.assertEqual((code, made["bpm"], made["warnings"]), (0, 61, []))
        self.assertEqual([each["version"] for each in made["maps"]], ["Rating 6.5 (61 BPM, no holds, short)"])
        self.assertAlmostEqual(made["maps"][0]["rating"], 6.5, delta=0.65)

    def test_two_songs_made_into_one_folder_at_once_keep_their_own_music(self):
        songs = [self.folder / f"{start}.mp3" for start in (30, 50)]
        for song in songs:
            ffmpeg("-ss", song.stem, "-t", "15", "-i", next((ROOT / "maps").glob("*Afterglow*/audio.ogg")),
                   "-compression_level", "9", song)
        with ThreadPoolExecutor() as pool:
            results = list(pool.map(lambda song: self.make(song, "out"), songs))
        for song, (code, made) in zip(songs, results):
            self.assertEqual(code, 0, made)
            music = next(name for name in made["files"] if name.endswith(".mp3"))
            self.assertEqual((self.folder / "out" / music).read_bytes(), song.read_bytes())
        self.assertEqual(len(list((self.folder / "out").iterdir())), 10)

    def test_another_format_is_named(self):
        code, refused = self.make(self.write("song.mp3", b"....ftypM4A "), "out")
        self.assertEqual((code, refused["ok"]), (1, False))
        self.assertIn("This is AAC", refused["error"])
        self.assertFalse((self.folder / "out").exists())


if __name__ == "__main__":
    unittest.main()
