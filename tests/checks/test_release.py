"""The release zip, as a player gets it."""

import json
import os
import re
import struct
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("KOOLKEY_MINGW", ROOT / "build/mingw")).resolve()
VERSION = re.search(r"project\(Koolkey VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
MAP = ROOT / "maps/Koolkey - Afterglow/Koolkey - Afterglow (Koolkey) [Hard].osu"

# All are in System32 on every edition of Windows 10 and 11, and none of them is for networking.
WINDOWS_DLLS = {"advapi32", "avrt", "bcrypt", "comdlg32", "dwmapi", "gdi32", "imm32", "kernel32", "msacm32",
                "msimg32", "msvcrt", "ole32", "oleaut32", "psapi", "shell32", "shlwapi", "user32",
                "windowscodecs", "winmm"}
ICON_GROUP, VERSION_INFO, MANIFEST = 14, 16, 24


def contents(folder):
    return {path: path.stat().st_mtime_ns for path in [folder, *folder.rglob("*")]}


class Release(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name)
        subprocess.run(["cpack", "--config", BUILD / "CPackConfig.cmake", "-B", cls.scratch],
                       check=True, stdout=subprocess.DEVNULL)
        name = f"koolkey-{VERSION}-windows"
        with zipfile.ZipFile(cls.scratch / f"{name}.zip") as archive:
            archive.extractall(cls.scratch / "리듬 게임")
        cls.folder = cls.scratch / "리듬 게임" / name
        subprocess.run(["chmod", "-R", "a=rX", cls.folder], check=True)
        cls.addClassCleanup(subprocess.run, ["chmod", "-R", "u+w", cls.folder], check=True)
        cls.exe = cls.folder / "koolkey.exe"
        cls.headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", cls.exe], text=True)

    def run_game(self, *arguments):
        before = contents(self.folder)
        done = subprocess.run(["wine", self.exe, *arguments], cwd=self.folder, capture_output=True,
                              encoding="utf-8", timeout=120)
        self.assertEqual(done.returncode, 0, done.stderr)
        # Permissions do not stop root, so this is what shows that the folder need not be writable.
        self.assertEqual(contents(self.folder), before)
        return done.stdout

    def test_holds_the_exe_the_manual_and_the_licence(self):
        manual = {path.relative_to(ROOT) for path in (ROOT / "docs").rglob("*") if path.is_file()}
        resources = ROOT / "resources"
        manual |= {"docs" / path.relative_to(resources) for path in (resources / "languages").rglob("*.txt")}
        packed = {path.relative_to(self.folder) for path in self.folder.rglob("*") if path.is_file()}
        self.assertEqual(packed, manual | {Path("koolkey.exe"), Path("README.md"), Path("LICENSE.txt")})

    def test_readme_chains_no_commands(self):
        # The PowerShell that Windows ships has neither operator.
        self.assertNotRegex((self.folder / "README.md").read_text(encoding="utf-8"), r"&&|\|\|")

    def test_exe_is_under_twelve_megabytes(self):
        self.assertLess(self.exe.stat().st_size, 12_000_000)

    def test_exe_imports_only_windows_own_dlls(self):
        imported = set(re.findall(r"dll name: (\S+)\.dll", self.headers.lower()))
        self.assertIn("kernel32", imported)
        self.assertEqual(imported - WINDOWS_DLLS, set())

    def test_exe_opens_no_console(self):
        self.assertRegex(self.headers, r"Subsystem\s+0+2\s")

    def test_exe_asks_for_subsystem_six(self):
        self.assertRegex(self.headers, r"MajorSubsystemVersion\s+6\s+MinorSubsystemVersion\s+0\s")

    def test_exe_holds_no_time_of_linking(self):
        image = self.exe.read_bytes()
        header, = struct.unpack_from("<I", image, 0x3C)
        self.assertEqual(struct.unpack_from("<I", image, header + 8), (0,))

    def test_exe_has_its_icon_version_and_manifest(self):
        kinds = {int(kind, 16) for kind in re.findall(r"^\w+ {3}Entry: ID: (\w+),", self.headers, re.M)}
        self.assertLessEqual({ICON_GROUP, VERSION_INFO, MANIFEST}, kinds)
        image = self.exe.read_bytes()
        icon = (ROOT / "resources/koolkey.ico").read_bytes()
        size, offset = struct.unpack_from("<II", icon, 14)
        self.assertTrue(icon[offset:offset + size] in image)
        self.assertTrue(VERSION.encode("utf-16-le") in image)
        self.assertTrue(b"PerMonitorV2" in image)

    def test_prints_its_version(self):
        self.assertIn(VERSION, self.run_game("--version"))

    def test_inspects_a_map(self):
        report = json.loads(self.run_game("--inspect", MAP))
        self.assertEqual((report["title"], report["version"]), ("Afterglow", "Hard"))

    def test_draws_a_frame(self):
        picture = self.scratch / "화면.png"
        self.run_game(MAP, "--snapshot", "35000", picture, "--size", "800x600")
        with Image.open(picture) as frame:
            self.assertEqual(frame.size, (800, 600))
            self.assertGreater(len(set(frame.getdata())), 100)
