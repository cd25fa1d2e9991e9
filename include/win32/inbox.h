#pragma once

#include <filesystem>
#include <vector>

#include "win32/handles.h"

namespace koolkey {

// This is a slot in memory that all copies of the game with one data folder share, through which one hands
// paths to another. An offer is either taken by exactly one copy or withdrawn. If Windows refuses the memory,
// nothing is ever handed over.
class Inbox {
public:
    // Creates the folder.
    explicit Inbox(const std::filesystem::path& dataFolder);

    // Returns whether another copy took them within `patienceMs` of this one's turn to offer. It does not
    // wait if this was the first to open the inbox. The paths arrive absolute.
    bool offer(const std::vector<std::filesystem::path>& paths, DWORD patienceMs);
    // Without an offer it only reads a number, so every frame may call it.
    std::vector<std::filesystem::path> take();

private:
    struct Slot;
    static void unmap(Slot* slot) { UnmapViewOfFile(slot); }

    UniqueHandle memory_;
    Unique<Slot*, unmap> slot_;
    UniqueHandle turn_;
    bool openedFirst_ = true;
};

}  // namespace koolkey
