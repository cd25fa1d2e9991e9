"""From song select, as a player who double-clicks."""

import shutil
import time

from game_case import EXE, SONG_SELECT, GameCase, maps, sleep_until, tolerating_stalls, wait_until


class Evening(GameCase):
    @tolerating_stalls
    def test_the_exe_alone_welcomes_a_new_player_and_plays_a_starter_song_on_enter(self):
        alone = self.folder / "빈 폴더"
        alone.mkdir()
        game = self.start(exe=shutil.copy(EXE, alone), folder=alone, first_run=True)
        game.wait_for("Welcome")
        game.go("Return", "Lesson")
        self.desktop.tap("F12")
        wait_until(lambda: any(self.data.glob("screenshots/* Lesson.png")), lambda: "F12 saved no picture.")
        game.go("Escape", SONG_SELECT)
        time.sleep(0.5)
        self.assertIn("[Easy]", game.go("Return", "Playing"))
        game.go("Escape", "Paused")
        self.desktop.close_window(game.window)
        self.assertEqual(game.exit_code(), 0)
        self.assertEqual(game.errors(), "")
        self.assertEqual([path.name for path in alone.iterdir()], ["koolkey.exe"])

    @tolerating_stalls
    def test_typed_keys_find_a_map_and_a_rebound_lane_scores_on_it(self):
        self.write_set([note for note in maps.streams(1000, 2500) if note[2] == 0])
        self.write_set(maps.streams(1000, 2500), "decoy")
        (self.data / "settings.txt").write_text("version = 1\nkey[lane1] = D\n")
        game = self.start()
        game.wait_for(SONG_SELECT)
        wait_until((self.data / "songs.index").exists, lambda: "The songs were not scanned.")
        self.desktop.tap(*"rig", "space", *"set")
        self.assertIn("A set", game.go("Return", "Playing"))
        sleep_until(self.wait_for_first_note(game) + 0.4)
        self.desktop.tap("d", "d", "d")
        self.assertRegex(game.wait_for("Results: "), r"Results: [1-9]\d+ points")
        game.go("Return", SONG_SELECT)
        self.desktop.tap("Escape", "Escape", "Escape")
        self.assertEqual(game.exit_code(), 0)
        self.assertEqual(len(self.replays()), 1)
