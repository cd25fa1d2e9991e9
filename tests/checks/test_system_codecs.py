"""MP3 and WAV as real encoders write them, through Wine's ACM, against ffmpeg."""

import unittest

import numpy as np

from audio_support import AudioCase, as_stereo, ffmpeg, music, run

# Wine's MP3 codec adds up to two steps of noise, even to silence, and other noise after a seek. A shift of
# one sample would be thousands of steps.
DITHER = 2


def reference(path, channels):
    return as_stereo(ffmpeg("-i", path, "-f", "s16le", "-"), channels)


class SystemCodecsTest(AudioCase):
    def lame(self, name, rate, channels, *options, seconds=2):
        source = self.write_wav(music(rate, channels, seconds), rate)
        run("lame", "--quiet", "--resample", rate / 1000, *options, source, self.folder / name)
        return self.folder / name

    def assert_matches_mp3(self, decoded, expected):
        self.assert_matches(decoded, expected, steps=DITHER + 1, seek_steps=2 * DITHER)

    def test_mp3_is_exact_from_the_start_and_after_seeks(self):
        cases = [("cbr", 44100, 2, "-b", 128), ("vbr", 44100, 2, "-V", 2), ("crc", 48000, 2, "-p"),
                 ("thin", 48000, 2, "-b", 32), ("mono", 32000, 1, "-b", 320), ("bare", 44100, 2, "-t"),
                 ("mpeg2", 22050, 1, "-V", 4), ("mpeg2-stereo", 16000, 2, "-b", 64), ("mpeg2.5", 8000, 1)]
        paths = [self.lame(name + ".mp3", *rest) for name, *rest in cases]
        for (name, rate, channels, *_), path, decoded in zip(cases, paths, self.decode(paths, acm=True)):
            with self.subTest(name):
                self.assertEqual(decoded.rate, rate)
                self.assert_matches_mp3(decoded, reference(path, channels))
                self.assertEqual(decoded.stated_length, len(decoded.samples))

    def test_mp3_keeps_time_after_a_ruined_frame(self):
        clean = self.lame("clean.mp3", 48000, 2, "-b", 128, "-t")
        data = bytearray(clean.read_bytes())
        frame_size = 384
        data[20 * frame_size + 4:21 * frame_size] = b"\xff" * (frame_size - 4)
        whole, ruined = self.decode([clean, self.write("ruined.mp3", data)], acm=True)
        self.assertEqual(ruined.samples.shape, whole.samples.shape)
        self.assertLessEqual(np.abs(ruined.samples - whole.samples)[30 * 1152:].max(), 2 * DITHER)

    def test_wav(self):
        cases = [("pcm_" + sample, 44100, 2) for sample in ("u8", "s24le", "s32le", "f32le", "f64le")]
        cases += [(codec, rate, channels) for codec in ("pcm_mulaw", "pcm_alaw", "adpcm_ms", "adpcm_ima_wav")
                  for rate, channels in ((22050, 1), (37800, 2), (96000, 2))]
        paths = [self.folder / "{}-{}-{}.wav".format(*case) for case in cases]
        for rate, channels in {case[1:] for case in cases}:
            outputs = [("-c:a", case[0], path) for case, path in zip(cases, paths) if case[1] == rate]
            ffmpeg("-i", self.write_wav(music(rate, channels, 0.5), rate), *sum(outputs, ()))
        ffmpeg(*sum((("-i", path) for path in paths), ()),
               *sum((("-map", i, "-f", "s16le", f"{path}.raw") for i, path in enumerate(paths)), ()))
        for (codec, rate, channels), path, decoded in zip(cases, paths, self.decode(paths, acm=True)):
            with self.subTest(path.name):
                self.assertEqual(decoded.rate, rate)
                expected = as_stereo(path.with_suffix(".wav.raw").read_bytes(), channels)
                if codec.startswith("adpcm"):
                    # The file states its length, but ffmpeg decodes the last block's padding too.
                    stated = path.read_bytes().partition(b"fact")[2][4:8]
                    expected = expected[:int.from_bytes(stated, "little")]
                # ffmpeg multiplies where the IMA's algorithm shifts and adds, and so drifts within a block.
                self.assert_matches(decoded, expected, steps=100 if codec == "adpcm_ima_wav" else 1)

    def test_mp3_inside_wav(self):
        plain = self.lame("plain.mp3", 44100, 2, "-t")
        ffmpeg("-i", plain, "-c:a", "copy", self.folder / "wrapped.wav")
        decoded = self.decode([self.folder / "wrapped.wav"], acm=True)[0]
        self.assert_matches_mp3(decoded, reference(plain, 2))

    def test_media_foundation_starts_where_ffmpeg_does(self):
        cases = {"aac.m4a": ("aac", "-aac_pns", 0), "alac.m4a": ("alac",), "bare.aac": ("aac", "-aac_pns", 0)}
        paths = [self.folder / name for name in cases]
        ffmpeg("-i", self.write_wav(music(44100, 2, 0.5), 44100),
               *sum((("-c:a", *codec, path) for codec, path in zip(cases.values(), paths)), ()))
        for path, decoded in zip(paths, self.decode(paths, acm=True)):
            with self.subTest(path.name):
                self.assertEqual((decoded.message, decoded.rate), ("", 44100))
                # Wine leaves out the end of the last block. Bare AAC keeps its first, which only primes the
                # decoder and differs between decoders.
                part = slice(1024 if path.suffix == ".aac" else 0, 20000)
                self.assertLessEqual(np.abs(decoded.samples[part] - reference(path, 2)[part]).max(), 3)

    def test_unsupported_formats_are_named_whatever_their_extension(self):
        formats = {"adts": "AAC", "mp4": "AAC/MP4", "asf": "WMA", "aiff": "AIFF",
                   "mp2": "MPEG layer II", "webm": "WebM/Matroska"}
        paths = [self.folder / f"{container}.mp3" for container in formats]
        ffmpeg("-i", self.write_wav(music(48000, 2, 0.3), 48000),
               *sum((("-f", container, path) for container, path in zip(formats, paths)), ()))
        for name, decoded in zip(formats.values(), self.decode(paths)):
            self.assertIn(f"This is {name} ", decoded.message)


if __name__ == "__main__":
    unittest.main()
