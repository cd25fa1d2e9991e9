#pragma once

#include <functional>

#include "base/folder.h"
#include "base/platform.h"
#include "chart/chart.h"
#include "chart/limits.h"
#include "chart/line_log.h"
#include "chart/map_key.h"

namespace koolkey {

// One 4-key chart of a file, or why it cannot be played. Messages do not name the file.
struct FileChart {
    Result<Chart> chart;
    Refusal why = Refusal::Unreadable;
    MapKey key;
    std::vector<std::string> otherPictures;  // These, such as a banner, are never the background.
    std::string author;                      // It is the chart's own, for a song that names no creator.
};

enum class ChartDetail : std::uint8_t {
    Whole,
    // The chart has its info, key, notes and mines, and may lack all that only a play sees or hears.
    ForListing
};

// A file's text in UTF-8, as a reader gets it. It is never blank.
struct ChartSource {
    std::string text;
    std::function<Folder()> set;  // It lists a folder, so call it only if it is needed.
    ChartDetail detail = ChartDetail::Whole;
    LineLog log{text};
};

// When another sound of the folder may stand in for music that is missing.
enum class MusicGuess : std::uint8_t { IfNameIsGarbled, Always };

// A row of the table that says which reader takes which file.
struct ChartFormat {
    std::string_view name;  // It is the extension, without the dot.
    // A chart that it leaves without a key gets the hash of the file's text.
    std::vector<FileChart> (*parse)(ChartSource& file) = nullptr;
    MusicGuess musicGuess = MusicGuess::IfNameIsGarbled;
    // If set, it fills in what the charts in `file` leave to their folder, such as the background.
    void (*findFiles)(std::span<FileChart> charts, const Folder& set, std::string_view file) = nullptr;
    // Adds what only a play needs from other files. It may be null.
    void (*addSounds)(Chart& chart, const Folder& set) = nullptr;
    // A file of this format is taken for an export if its folder also has a file of the format named here.
    std::string_view exportedFrom;
    // A chart's sounds usually begin this long after its notes, once its MusicStart is applied.
    double usualLagMs = 0;

    // Gives the file's 4-key charts in order, empty ones too, or else one refusal.
    std::vector<FileChart> read(
        std::string_view bytes, std::function<Folder()> set = [] { return Folder(); },
        ChartDetail detail = ChartDetail::Whole) const;
};

// A format that StepMania plays and Koolkey does not. Its songs are listed among those left out.
struct UnreadFormat {
    Refusal why = Refusal::NotAMap;
    std::string_view extensions;
    std::string_view messageKey;
};

constexpr UnreadFormat kUnreadFormats[] = {{Refusal::Dwi, "dwi", "map.format_dwi"},
                                           {Refusal::Sma, "sma", "map.format_sma"},
                                           {Refusal::Ksf, "ksf", "map.format_ksf"},
                                           {Refusal::Bms, "bms bme bml pms", "map.format_bms"}};

// Returns null for any other file.
const UnreadFormat* unreadFormatOf(std::string_view name);
// Goes by the extension. Returns null for a file that holds no charts.
const ChartFormat* formatOfFile(std::string_view name);
// A file that was asked for by name is taken for a .osu unless its extension says otherwise.
const ChartFormat& formatToTry(std::string_view name);
// Returns the indices of the files in one folder that are to be listed, or counted as left out.
std::vector<std::size_t> chartFilesAmong(const std::vector<FolderEntry>& files);

// Reads a file of any format. The result is never empty. `set` is called only if it is needed, and
// `neighbours`, the names of the files beside this one, can spare that.
std::vector<FileChart> readChartFile(const Folder::File& file, const std::function<Folder()>& set,
                                     const Folder& neighbours = {}, ChartDetail detail = ChartDetail::Whole);

}  // namespace koolkey
