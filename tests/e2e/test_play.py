"""A map on the command line, played with real keys."""

import signal
import time

from game_case import LANE_KEYS, GameCase, hits, maps, sleep_until, tolerating_stalls, xdotool


class Play(GameCase):
    @tolerating_stalls
    def test_presses_are_judged_in_their_lanes_at_their_times_even_at_five_frames_a_second(self):
        path = self.write_set(maps.streams(1000, 5000), "리듬 ゲーム")
        game = self.start(path.relative_to(self.folder), "--result", "result.json", "--fps", 5,
                          folder=self.folder)
        first_note = self.wait_for_first_note(game)
        self.assertIn("A 리듬 ゲーム", game.title())
        lanes = [3, 0, 3, 2, 1, 3, 2, 1, 3, 2]
        sent = []
        for number, lane in enumerate(lanes):
            sleep_until(first_note + 0.6 + 0.23 * number)
            sent.append(1000 * self.desktop.set_key(LANE_KEYS[lane], True))
            time.sleep(0.05)
            self.desktop.set_key(LANE_KEYS[lane], False)
        result = self.result_of(game)
        self.assertEqual([hit["lane"] for hit in hits(result)], lanes)
        self.assertEqual(result["counts"]["miss"], 41 * 4 - len(lanes))
        lags = sorted(hit["note_ms"] + hit["error_ms"] - at for hit, at in zip(hits(result), sent))
        # A frame lasts 200 ms. The two least and the two most late are left to the machine.
        self.assertLess(lags[-3] - lags[2], 25)

    @tolerating_stalls
    def test_a_stall_and_its_underrun_are_reported_when_they_happened(self):
        game = self.start(self.write_set(maps.streams(1000, 5000)), "--result", self.result_file)
        sleep_until(self.wait_for_first_note(game) + 0.7)
        pressed = self.desktop.set_key("a", True)
        time.sleep(0.8)
        self.desktop.set_key("a", False)
        stopped = time.monotonic()
        game.process.send_signal(signal.SIGSTOP)
        time.sleep(0.5)
        game.process.send_signal(signal.SIGCONT)
        result = self.result_of(game)
        self.assertEqual(len(hits(result)), 1)
        (press,) = hits(result)
        began = press["note_ms"] + press["error_ms"] + 1000 * (stopped - pressed)
        for kind in ("key_gap", "frame", "underrun"):
            times = [stall["time_ms"] for stall in result["timing"]["stalls"]
                     if stall["kind"] == kind and stall["length_ms"] > 300]
            self.assertEqual(len(times), 1, result["timing"])
            self.assertTrue(began - 100 < times[0] < began + 700, (kind, began, times))
        self.assertGreater(result["timing"]["judgements_affected"], 0)

    @tolerating_stalls
    def test_losing_focus_pauses_and_keys_count_only_after_resuming(self):
        game = self.start(self.write_set(maps.streams(1000, 4000)), "--result", self.result_file)
        sleep_until(self.wait_for_first_note(game) + 0.6)
        self.desktop.tap("a")
        xdotool("windowminimize", game.window)
        game.wait_for("Paused")
        game.restore()
        time.sleep(0.3)
        self.desktop.tap("s")
        game.go("Escape", "Playing")
        time.sleep(2)
        self.desktop.tap("l")
        self.assertEqual([hit["lane"] for hit in hits(self.result_of(game))], [0, 2])

    def test_minimising_leaves_no_gdi_objects_behind(self):
        def count_after(times):
            for _ in range(times):
                xdotool("windowminimize", "--sync", game.window)
                game.wait_for("Paused")
                time.sleep(0.2)
                xdotool("windowactivate", "--sync", game.window)
                time.sleep(0.2)
            return game.object_counts()["gdi_objects"]

        game = self.start(self.write_set(maps.streams(1000, 9000)))
        game.wait_for("Playing")
        before = count_after(2)
        self.assertEqual(count_after(8), before)

    def test_without_its_music_or_a_sound_card_a_map_plays_in_silence_and_says_why(self):
        path = maps.write_map(self.folder / "set", [(500, 900, 0), (700, 700, 1)], audio="lost.mp3")
        game = self.start(path, "--autoplay", "--result", self.result_file,
                          environment={"WINEDLLOVERRIDES": "winealsa.drv,winepulse.drv=d"})
        self.assertEqual(self.result_of(game)["counts"]["kool"], 3)
        self.assertIn("lost.mp3", game.errors())
        self.assertIn("sound", game.errors())

    def test_a_script_is_told_of_a_bad_map_without_a_window(self):
        path = self.folder / "empty.osu"
        path.touch()
        game = self.start(path, "--result", self.result_file, environment={"DISPLAY": ""})
        self.assertEqual(game.exit_code(), 1)
        self.assertRegex(game.errors(), "empty.osu: .*empty")
        self.assertFalse(self.result_file.exists())
