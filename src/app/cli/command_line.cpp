#include "app/cli/command_line.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "play/mods.h"
#include "workshop/song_set.h"

namespace koolkey {

const char* const kUsage =
    R"(Koolkey plays the 4-key maps of osu!mania, StepMania, Etterna, Quaver and Malody.

  koolkey                 Open song select.
  koolkey MAP             Play a .osu, .sm, .ssc, .qua or .mc file.
  koolkey MAP --edit      Open it in the editor.
  koolkey SONG...         Make maps of an MP3, Ogg, FLAC or WAV file, and select them.
  koolkey PATH...         Import an archive of maps or a skin, add a song folder, or watch a .kkr or .osr.
  --chart N               Wherever a map is taken: the file's chart N, from 0.

For this run only:
  --autoplay              Let the game play.
  --rate R                0.5 to 2.0, in steps of 0.05.
  --mirror                Flip the lanes.
  --skin DIR              An osu! skin's folder, or bars, circles or arrows.
  --fps N                 Frame limit; 0 is unlimited.
  --size WxH              Window size, such as 1280x720.
  --offset MS             Audio offset. If your mean error is +20, give 20.
  --no-sync               Do not bring maps in step with their music.
  --data-dir DIR          Keep settings, scores and imported songs there.
  --result FILE           With a map or replay: play it, write the result as JSON and exit.

Without a window (these take --rate and --mirror):
  --inspect [--notes] [--sync] PATH...       Print one JSON line a chart; --sync measures its lag.
  MAP --judge KEYS.csv                       Judge lines of time_ms,lane,down; "auto" is autoplay.
  MAP --judge PLAY.osr                       Judge the keys of an osu! replay, under its own mods.
  MAP --export-audio OUT.wav [--music-only]  Write what autoplay sounds like; takes --skin.
  MAP --snapshot MS OUT.png                  Draw autoplay's frame; takes --size and --skin.
  --import PATH...                           Import archives, charts with their files, and songs.
  --make-maps SONG FOLDER                    Write four maps of the song, and its music, into the folder.
                                             The song may be a .osu file, whose timing is then used.
      [--take N] [--tempo double|half]       With other lanes, or at another tempo than the one heard.
      [--lean PATTERN]                       stream, jumpstream, handstream, jack, chordjack, tech or holds.
      [--rating N] [--bpm N]                 One map of that rating, 2 to 20; at a BPM of your own.
      [--no-holds] [--short]                 Without holds; ending with a phrase after about two minutes.
  --profile [FOLDER...]                      Print your skills and what to play next; takes more songs.

  --benchmark [MAP]       Print speed figures as JSON.
  --help, --version

Exit codes: 0 done; 1 an input was refused; 2 wrong usage.)";

namespace {

// The command line is English in every language.
Error usageError(std::string_view sentence) {
    return {Message::verbatim(sentence)};
}

using Values = std::span<const std::string>;

struct Option {
    std::string_view name;
    std::size_t valueCount;
    std::string_view takes;
    bool (*read)(CommandLine&, Values);  // False for a bad value.
    Command selects = Command::Play;
};

std::optional<int> integerWithin(std::string_view text, int least, int most) {
    const auto value = parseInteger(text);
    if (!value || *value < least || *value > most) return std::nullopt;
    return static_cast<int>(*value);
}

bool readRate(CommandLine& line, Values values) {
    line.rate = parseRate(values[0]);
    return line.rate.has_value();
}

bool readSize(CommandLine& line, Values values) {
    const std::string text = foldCase(values[0]);
    const auto parts = split(text, 'x');
    const auto width = integerWithin(parts.front(), 320, 7680);
    const auto height = integerWithin(parts.back(), 240, 4320);
    if (parts.size() != 2 || !width || !height) return false;
    line.size = Size{*width, *height};
    return true;
}

template <auto Member, int Least, int Most>
bool readInteger(CommandLine& line, Values values) {
    line.*Member = integerWithin(values[0], Least, Most);
    return (line.*Member).has_value();
}

template <auto Member, int Least, int Most>
bool readNumber(CommandLine& line, Values values) {
    const auto value = parseNumber(values[0]);
    line.*Member = value;
    return value && *value >= Least && *value <= Most;
}

bool readTempoChoice(CommandLine& line, Values values) {
    line.tempo = foldCase(values[0]);
    return line.tempo == "double" || line.tempo == "half";
}

bool readLean(CommandLine& line, Values values) {
    line.lean = values[0];
    return parsePattern(values[0]).has_value();
}

bool readOffset(CommandLine& line, Values values) {
    // The mean error on the results screen has a fraction.
    const auto ms = parseNumber(values[0]);
    if (!ms || std::abs(*ms) > 1000) return false;
    line.offsetMs = static_cast<int>(std::lround(*ms));
    return true;
}

bool readSnapshot(CommandLine& line, Values values) {
    const auto ms = parseNumber(values[0]);
    line.snapshotMs = ms.value_or(0);
    line.outputFile = values[1];
    return ms && std::abs(*ms) < 1e9;
}

template <auto Member>
bool readFlag(CommandLine& line, Values /*values*/) {
    line.*Member = true;
    return true;
}

template <auto Member>
bool readPath(CommandLine& line, Values values) {
    line.*Member = values[0];
    return !values[0].empty();
}

constexpr Option kOptions[] = {
    {"--help", 0, "", nullptr, Command::Help},
    {"-h", 0, "", nullptr, Command::Help},
    {"/?", 0, "", nullptr, Command::Help},
    {"--version", 0, "", nullptr, Command::Version},
    {"--inspect", 0, "", nullptr, Command::Inspect},
    {"--import", 0, "", nullptr, Command::Import},
    {"--make-maps", 0, "", nullptr, Command::MakeMaps},
    {"--take", 1, "a whole number from 1 to 9999", readInteger<&CommandLine::take, 1, Recipe::kLastTake>},
    {"--tempo", 1, "double or half", readTempoChoice},
    {"--lean", 1, "stream, jumpstream, handstream, jack, chordjack, tech or holds", readLean},
    {"--rating", 1, "a number from 2 to 20",
     readNumber<&CommandLine::rating, Recipe::kLeastRating, Recipe::kMostRating>},
    {"--bpm", 1, "a number from 30 to 480",
     readNumber<&CommandLine::bpm, Recipe::kLeastBpm, Recipe::kMostBpm>},
    {"--no-holds", 0, "", readFlag<&CommandLine::noHolds>},
    {"--short", 0, "", readFlag<&CommandLine::shortCut>},
    {"--profile", 0, "", nullptr, Command::Profile},
    {"--benchmark", 0, "", nullptr, Command::Benchmark},
    {"--judge", 1, "a file of keys, or auto", readPath<&CommandLine::keysFile>, Command::Judge},
    {"--export-audio", 1, "a file to write", readPath<&CommandLine::outputFile>, Command::ExportAudio},
    {"--snapshot", 2, "a time in milliseconds and a file to write", readSnapshot, Command::Snapshot},
    {"--edit", 0, "", readFlag<&CommandLine::edit>},
    {"--autoplay", 0, "", readFlag<&CommandLine::autoplay>},
    {"--mirror", 0, "", readFlag<&CommandLine::mirror>},
    {"--no-sync", 0, "", readFlag<&CommandLine::noSync>},
    {"--sync", 0, "", readFlag<&CommandLine::sync>},
    {"--chart", 1, "a whole number from 0", readInteger<&CommandLine::chart, 0, 1'000'000>},
    {"--notes", 0, "", readFlag<&CommandLine::notes>},
    {"--music-only", 0, "", readFlag<&CommandLine::musicOnly>},
    {"--rate", 1, "a rate from 0.5 to 2.0, in steps of 0.05", readRate},
    {"--fps", 1, "a whole number from 0 to 10000", readInteger<&CommandLine::framesPerSecond, 0, 10'000>},
    {"--offset", 1, "milliseconds from -1000 to 1000", readOffset},
    {"--size", 1, "a size from 320x240 to 7680x4320", readSize},
    {"--skin", 1, "a folder", readPath<&CommandLine::skin>},
    {"--data-dir", 1, "a folder", readPath<&CommandLine::dataFolder>},
    {"--result", 1, "a file to write", readPath<&CommandLine::resultFile>},
};

Status checkCombination(const CommandLine& line, const std::string& commandName) {
    const std::size_t paths = line.paths.size();
    if (line.notes && line.command != Command::Inspect) return usageError("--notes goes with --inspect.");
    if (line.sync && line.command != Command::Inspect) return usageError("--sync goes with --inspect.");
    if (line.chart && (paths == 0 || line.command == Command::Import || line.command == Command::MakeMaps ||
                       line.command == Command::Profile))
        return usageError("--chart goes with a map.");
    if (line.musicOnly && line.command != Command::ExportAudio)
        return usageError("--music-only goes with --export-audio.");
    if (line.resultFile && (line.command != Command::Play || paths != 1))
        return usageError("--result goes with one map to play.");
    if ((line.take || line.tempo || line.lean) && line.command != Command::MakeMaps)
        return usageError("--take, --tempo and --lean go with --make-maps.");
    if ((line.rating || line.bpm || line.noHolds || line.shortCut) && line.command != Command::MakeMaps)
        return usageError("--rating, --bpm, --no-holds and --short go with --make-maps.");
    if (line.bpm && line.tempo) return usageError("--bpm and --tempo do not go together.");
    if (line.noHolds && line.lean && parsePattern(*line.lean) == Pattern::Holds)
        return usageError("--no-holds and --lean holds do not go together.");
    if (line.edit && (paths != 1 || line.command != Command::Play || line.resultFile || line.autoplay))
        return usageError("--edit needs exactly one map, and does not play it.");
    switch (line.command) {
        case Command::MakeMaps:
            if (paths != 2 || line.paths[1].empty())
                return usageError("--make-maps needs a song and a folder.");
            if (line.rate || line.mirror) return usageError("--make-maps does not take --rate or --mirror.");
            break;
        case Command::Inspect:
        case Command::Import:
            if (paths == 0) return usageError(commandName + " needs at least one path.");
            break;
        case Command::Judge:
        case Command::ExportAudio:
        case Command::Snapshot:
            if (paths != 1) return usageError(commandName + " needs exactly one map.");
            break;
        case Command::Benchmark:
            if (paths > 1) return usageError("--benchmark takes one map at most.");
            break;
        default: break;
    }
    return {};
}

}  // namespace

Result<CommandLine> parseCommandLine(std::span<const std::string> arguments) {
    CommandLine line;
    std::string commandName;
    while (!arguments.empty()) {
        const std::string& argument = arguments.front();
        arguments = arguments.subspan(1);
        const Option* option = std::ranges::find(kOptions, argument, &Option::name);
        if (option == std::end(kOptions)) {
            // A map's name may start with a dash, but it has an extension.
            const bool looksLikeOption =
                argument.starts_with("--") ||
                (argument.starts_with('-') && argument.find('.') == std::string::npos);
            if (looksLikeOption) return usageError("There is no option " + argument + ".");
            line.paths.push_back(argument);
            continue;
        }
        if (option->selects == Command::Help || option->selects == Command::Version)
            return CommandLine{option->selects};

        const Values values = arguments.first(std::min(option->valueCount, arguments.size()));
        const bool complete =
            values.size() == option->valueCount &&
            std::ranges::none_of(values, [](const std::string& value) { return value.starts_with("--"); });
        if (!complete || (option->read && !option->read(line, values))) {
            return usageError(argument + " takes " + std::string(option->takes) + ".");
        }
        arguments = arguments.subspan(values.size());
        if (option->selects == Command::Play) continue;
        if (!commandName.empty())
            return usageError(commandName.append(" and ").append(argument).append(" do not go together."));
        line.command = option->selects;
        commandName = argument;
    }
    if (const Status fits = checkCombination(line, commandName); !fits) return fits.error();
    return line;
}

ChartPlace chartOf(const FileSystem& files, const CommandLine& line) {
    return chartAtPath(files, pathFromUtf8(line.paths.front()), line.chart);
}

}  // namespace koolkey
