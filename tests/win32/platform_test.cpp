#include <windows.h>

#include <chrono>
#include <future>

#include "base/files.h"
#include "support/harness.h"
#include "support/portable_platform.h"
#include "win32/handles.h"
#include "win32/windows_platform.h"
#include "win32/windows_system_info.h"

using namespace koolkey;
using namespace koolkey::test;

TEST("platform: a listing has names, sizes and times") {
    const ScratchFolder scratch;
    const FileSystem& files = windowsFiles();
    REQUIRE(files.write(scratch / "노래.osu", "12345"));
    writeAll(scratch / "sub/inner", "");
    const auto entries = files.list(scratch.path());
    REQUIRE(entries && entries->size() == 2);
    const auto now = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
    for (const FolderEntry& entry : *entries) {
        CHECK_EQ(entry.name, entry.isFolder ? "sub" : "노래.osu");
        CHECK(entry.isFolder || entry.size == 5);
        CHECK_NEAR(static_cast<double>(entry.created), static_cast<double>(now), 600);
    }
    CHECK(!files.list(scratch / "missing"));
}

TEST("platform: a move replaces a file, and renames a folder") {
    const ScratchFolder scratch;
    const FileSystem& files = windowsFiles();
    writeAll(scratch / "a/new", "new");
    writeAll(scratch / "a/old", "old");
    CHECK(files.move(scratch / "a/new", scratch / "a/old"));
    CHECK(files.move(scratch / "a", scratch / "b"));
    CHECK_EQ(readAll(scratch / "b/old"), "new");
    CHECK(!files.move(scratch / "b/new", scratch / "b/old"));
}

TEST("platform: a lock is had only after its holder lets go") {
    const ScratchFolder scratch;
    const FileSystem& files = windowsFiles();
    auto first = files.lock(scratch / "lock");
    REQUIRE(first);
    auto second =
        std::async(std::launch::async, [&] { return static_cast<bool>(files.lock(scratch / "lock")); });
    CHECK(second.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout);
    first->reset();
    CHECK(second.get());
}

TEST("platform: a shared file is read while its owner writes it, and can still be renamed") {
    const ScratchFolder scratch;
    writeAll(scratch / "file", "0123456789");
    UniqueHandle owner =
        ownFile(CreateFileW((scratch / "file").c_str(), GENERIC_READ | GENERIC_WRITE,
                            FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr));
    REQUIRE(owner);
    const auto file = windowsFiles().open(scratch / "file");
    REQUIRE(file);
    owner.reset();
    CHECK(MoveFileW((scratch / "file").c_str(), (scratch / "moved").c_str()));
    std::string bytes(5, '-');
    CHECK_EQ((*file)->size(), 10);
    CHECK_EQ((*file)->readAt(7, bytes), 3);
    CHECK_EQ(bytes, "789--");
    CHECK(!windowsFiles().open(scratch / "file"));
}

TEST("files: a path of over 259 characters is written, listed, read, moved and removed") {
    const ScratchFolder scratch;
    const FileSystem& files = windowsFiles();
    const std::filesystem::path top = scratch.path() / std::string(150, 'a');
    const std::filesystem::path folder = top / std::string(150, 'b');
    REQUIRE(files.createFolder(folder) && files.write(folder / "one", "12345"));
    REQUIRE(files.move(folder / "one", folder / "." / "two"));
    CHECK_EQ(files.list(folder)->at(0).name, "two");
    CHECK_EQ(*files.read(folder / "two", 5), "12345");
    CHECK(files.isSameFile(folder / "two", folder / ".." / folder.filename() / "two"));
    CHECK(files.remove(folder / "two") && files.remove(folder) && files.remove(top));
}

TEST("files: what is not there is told from what cannot be read") {
    const ScratchFolder scratch;
    const FileSystem& files = windowsFiles();
    const auto lock = files.lock(scratch / "held");
    CHECK(files.read(scratch / "absent", 1).error().notFound && files.list(scratch / "a/b").error().notFound);
    CHECK(!files.read(scratch / "held", 1).error().notFound);
    CHECK_CONTAINS(files.read(scratch.path(), 1).error().message, "folder");
}

TEST("files: a name with half a surrogate pair comes back as it was") {
    const std::filesystem::path path = std::wstring{L'a', wchar_t{0xD83D}, L'b'};
    CHECK(pathFromUtf8(utf8(path)) == path);
}

TEST("platform: MD5 is that of RFC 1321, as is the tests' own") {
    const Md5 abc{0x90, 0x01, 0x50, 0x98, 0x3C, 0xD2, 0x4F, 0xB0,
                  0xD6, 0x96, 0x3F, 0x7D, 0x28, 0xE1, 0x7F, 0x72};
    CHECK(windowsPlatform().md5("abc") == abc);
    for (const std::size_t size : {0, 55, 56, 64, 1000}) {
        CHECK(windowsPlatform().md5(std::string(size, 'x')) == md5ForTests(std::string(size, 'x')));
    }
}

TEST("platform: code page 932 is decoded, with a second byte that equals a backslash") {
    CHECK_EQ(windowsPlatform().decodeCodePage("\x95\x5C\x8C\xA9.ogg", CodePage::ShiftJis), "表見.ogg");
    if (GetACP() == 1252) CHECK_EQ(windowsPlatform().decodeCodePage("\xE9\x82", CodePage::System), "é‚");
    if (GetOEMCP() == 437) CHECK_EQ(windowsPlatform().decodeCodePage("\xE9\x82", CodePage::SystemOem), "Θé");
}

TEST("computer: the registry, the usual folders and the drives are told") {
    const SystemInfo computer = windowsSystemInfo();
    const std::string key = R"(SOFTWARE\Microsoft\Windows\CurrentVersion)";
    CHECK(is_directory(pathFromUtf8(computer.registry(RegistryRoot::Machine, key, "ProgramFilesDir"))));
    CHECK_EQ(computer.registry(RegistryRoot::User, R"(Software\Koolkey\No such key)", ""), "");
    CHECK(computer.roamingData / "Koolkey" == defaultDataFolder());
    CHECK(computer.isAtHand(computer.programFilesX86));
    CHECK(!computer.isAtHand(LR"(\\server\share)") && !computer.isAtHand("Songs"));
    for (wchar_t letter = L'A'; letter <= L'Z'; ++letter) {
        if ((GetLogicalDrives() >> (letter - L'A') & 1) == 0)
            CHECK(!computer.isAtHand(letter + std::wstring(L":/Songs")));
    }
}
