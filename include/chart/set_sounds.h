#pragma once

#include "base/folder.h"
#include "chart/chart.h"

// These find a chart's sounds among the files of its set.
namespace koolkey {

// Both return null if the file is missing.
const Folder::File* findMusic(const Folder& set, const ChartInfo& info);
const Folder::File* findSoundFile(const Folder& folder, const std::string& name);

// Tells one music file from another by its size and a few pieces of it. Returns 0 if it is missing or empty.
std::uint64_t musicHashOf(const Folder::File* music);
std::uint64_t musicHashOf(ByteSource& music);

// Tells whether the notes play so many of the set's files that those must be the music.
bool isKeySounded(const Chart& chart, const Folder& set);

}  // namespace koolkey
