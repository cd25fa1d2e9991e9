#include "workshop/song_set.h"

#include <algorithm>

#include "archive/zip.h"
#include "audio/codecs/block_decoder.h"
#include "base/picture_size.h"
#include "base/text.h"
#include "chart/formats.h"
#include "chart/osu/osu_outline.h"
#include "chart/set_sounds.h"
#include "workshop/new_files.h"

namespace koolkey {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPlayedSongEndings[] = {".mp3", ".ogg", ".oga", ".flac", ".wav"};
constexpr std::pair<std::string_view, std::string_view> kForeignSongEndings[] = {{".m4a", "AAC/MP4"},
                                                                                 {".m4b", "AAC/MP4"},
                                                                                 {".mp4", "AAC/MP4"},
                                                                                 {".aac", "AAC"},
                                                                                 {".opus", "Opus"},
                                                                                 {".wma", "WMA"},
                                                                                 {".aif", "AIFF"},
                                                                                 {".aiff", "AIFF"},
                                                                                 {".aifc", "AIFF"},
                                                                                 {".alac", "ALAC"},
                                                                                 {".ape", "APE"},
                                                                                 {".wv", "WavPack"},
                                                                                 {".mpc", "Musepack"},
                                                                                 {".tta", "TTA"},
                                                                                 {".dsf", "DSD"},
                                                                                 {".webm", "WebM/Matroska"},
                                                                                 {".mka", "WebM/Matroska"},
                                                                                 {".mid", "MIDI"},
                                                                                 {".midi", "MIDI"},
                                                                                 {".caf", "CAF"},
                                                                                 {".au", "AU"},
                                                                                 {".ac3", "AC-3"},
                                                                                 {".mp2", "MPEG layer II"},
                                                                                 {".amr", "AMR"},
                                                                                 {".spx", "Speex"}};

// Where each step begins, as a share of the work.
constexpr double kListeningFrom = 0.04;
constexpr double kComposingFrom = 0.82;
constexpr double kWritingFrom = 0.95;

Error workStopped() {
    return {msg("fault.stopped")};
}

// Empty for any other file.
std::string_view formatByEnding(const fs::path& path) {
    for (const auto& [ending, format] : kForeignSongEndings) {
        if (endsWithIgnoringCase(utf8(path), ending)) return format;
    }
    return {};
}

Result<std::unique_ptr<Decoder>> openSongFile(const FileSystem& disk, const fs::path& file,
                                              const SystemCodecs& codecs) {
    auto source = disk.open(file);
    if (!source) return source.error();
    if ((*source)->size() == 0) return Error{msg("file.empty")};
    if ((*source)->size() > kMostUnpackedBytes) return Error{msg("file.over_2_gb")};
    auto music = openAudio(std::move(*source), codecs);
    const std::string_view format = formatByEnding(file);
    if (!music && !format.empty() && !codecs.openMedia) return unsupportedAudio(format);
    return music;
}

Result<SongAnalysis> hearSong(const FileSystem& disk, const Song& song, const Recipe& recipe,
                              const SystemCodecs& codecs, const Progress& watch, Warnings& warnings) {
    const auto music = openSongFile(disk, song.file, codecs);
    if (!music) return music.error();
    const auto features = listen(**music, [&watch](double share) {
        return watch(kListeningFrom + share * (kComposingFrom - kListeningFrom));
    });
    if (!features) return features.error();
    if (!(*music)->warning().empty()) warnings.push_back((*music)->warning());
    if (!watch(kComposingFrom)) return workStopped();
    // A tempo that the player asks for goes before the mapper's.
    AnalysisOptions options = song.mapper;
    options.tempo = recipe.tempo;
    options.bpm = recipe.bpm;
    if (recipe.tempo != TempoChoice::AsHeard || recipe.bpm != 0) options.timing.clear();
    return analyseSong(**features, options);
}

// The composer knows only that it had too little to go by.
Error refusalOfSong(Error error, const SongAnalysis& analysis, bool damaged) {
    constexpr double kShortClipMs = 10'000;
    if (analysis.lengthMs < kShortClipMs)
        error = {msg("making.too_short", formatFixed(analysis.lengthMs / 1000, 1))};
    if (damaged) error.message = twoSentences(error.message, msg("file.cut_or_damaged"));
    return error;
}

Status addComposedMaps(SongSetFiles& set, const SongAnalysis& analysis, const SongNames& names,
                       const Recipes& recipes) {
    set.bpm = analysis.bpm;
    set.confidence = analysis.confidence;
    set.steady = analysis.steady;
    for (const std::optional<Recipe>& recipe : {std::optional(recipes.first), recipes.second}) {
        if (!recipe) continue;
        Result<std::vector<ComposedMap>> maps = composeMaps(analysis, names, *recipe);
        if (!maps) return refusalOfSong(maps.error(), analysis, !set.warnings.empty());
        for (ComposedMap& map : *maps) {
            set.recipes[mapKeyOf(map.text)] = *recipe;
            set.warnings.insert(set.warnings.end(), map.warnings.begin(), map.warnings.end());
            set.maps.push_back(std::move(map));
        }
    }
    if (recipes.second) std::ranges::stable_sort(set.maps, {}, &ComposedMap::stars);
    if (!set.steady) set.warnings.push_back(msg("making.no_steady_beat"));
    return {};
}

Result<Song> readMappedSong(const FileSystem& disk, const fs::path& map, const SystemCodecs& codecs,
                            const Progress& watch) {
    const Result<std::string> bytes = disk.read(map, kLargestMapBytes);
    if (!bytes) return bytes.error();
    Song guided;
    const ChartInfo info = followMapper(guided, *bytes);
    if (guided.mapper.moments.empty()) return Error{msg("map.no_notes")};
    const Folder set = Folder::onDisk(disk, absolutePath(map).parent_path());
    const Folder::File* music = findMusic(set, info);
    if (!music || formatOfFile(music->name)) return Error{msg("making.music_missing")};

    Result<Song> song = readSong(disk, music->path, codecs, watch);
    if (!song) return named(music->name, song.error());
    song->mapper = std::move(guided.mapper);
    SongTags& tags = song->tags;
    if (!info.title.empty()) tags.title = info.title;
    if (!info.artist.empty()) tags.artist = info.artist;
    song->titleUnicode = info.titleUnicode;
    song->artistUnicode = info.artistUnicode;
    const Folder::File* background = set.find(info.backgroundFile, {".jpg", ".png", ".jpeg"});
    if (Result<std::string> picture = background ? background->read(kLargestTag) : Error{};
        picture && declaredPixelCount(*picture) > 0) {
        tags.coverExtension = picture->starts_with("\x89PNG") ? ".png" : ".jpg";
        tags.cover = std::move(*picture);
    }
    return song;
}

}  // namespace

WorkStep workStepAt(double share) {
    if (share < kComposingFrom) return share < kListeningFrom ? WorkStep::Reading : WorkStep::Listening;
    return share < kWritingFrom ? WorkStep::Composing : WorkStep::Writing;
}

bool isSongFile(const fs::path& path) {
    const auto endsIt = [name = utf8(path)](std::string_view ending) {
        return endsWithIgnoringCase(name, ending);
    };
    return std::ranges::any_of(kPlayedSongEndings, endsIt) || !formatByEnding(path).empty();
}

ByteStream watched(ByteStream stream, std::uint64_t size, Progress watch) {
    return [stream = std::move(stream), size, watch = std::move(watch)](const ByteSink& sink) {
        std::uint64_t done = 0;
        return stream([&](std::string_view piece) {
            const double share = static_cast<double>(done) / static_cast<double>(std::max(size, done + 1));
            done += piece.size();
            return watch(share) ? sink(piece) : workStopped();
        });
    };
}

ChartInfo followMapper(Song& song, std::string_view osuBytes) {
    const Result<std::string> text = decodeText(std::string(osuBytes));
    if (!text) return {};
    OsuOutline outline = outlineOsu(*text);
    for (const TempoPoint& tempo : outline.tempos)
        song.mapper.timing.push_back({tempo.time, tempo.beatMs, tempo.meter});
    // A slider's end is played too, but a hold's is only let go.
    const FileChart read = std::move(formatToTry(".osu").read(osuBytes).front());
    const bool endsSound = !read.chart && read.why == Refusal::OtherMode;
    for (const OsuWrittenNote& note : outline.notes) {
        song.mapper.moments.push_back(note.start);
        if (endsSound && note.end > note.start) song.mapper.moments.push_back(note.end);
    }
    return std::move(outline.info);
}

Result<Song> readSong(const FileSystem& disk, const fs::path& file, const SystemCodecs& codecs,
                      const Progress& watch) {
    if (endsWithIgnoringCase(utf8(file), ".osu")) return readMappedSong(disk, file, codecs, watch);
    if (const auto music = openSongFile(disk, file, codecs); !music) return music.error();
    auto source = disk.open(file);
    if (!source) return source.error();
    const Result<StreamSum> sum = sumOf(watched(disk.stream(file), (*source)->size(), [&watch](double share) {
        return watch(share * kListeningFrom);
    }));
    if (!sum) return sum.error();
    Song song{file, *sum, readSongTags(std::move(*source), codecs.decodeCodePage)};
    completeFromName(song.tags, utf8(file.stem()));
    completeWithStandIns(song.tags);
    return song;
}

Result<SongSetFiles> composeSongSet(const Song& song, const Recipes& recipes, const SongNames& names,
                                    const SystemCodecs& codecs, const FileSystem& disk,
                                    const Progress& watch) {
    SongSetFiles set;
    const Result<SongAnalysis> analysis = hearSong(disk, song, recipes.first, codecs, watch, set.warnings);
    if (!analysis) return analysis.error();
    if (const Status composed = addComposedMaps(set, *analysis, names, recipes); !composed)
        return composed.error();
    if (!watch(kWritingFrom)) return workStopped();
    return set;
}

Result<SongSetFiles> makeSongSet(const Song& song, const Recipes& recipes, const fs::path& folder,
                                 const SystemCodecs& codecs, const FileSystem& disk, const Progress& watch) {
    SongSetFiles set;
    const Result<SongAnalysis> analysis = hearSong(disk, song, recipes.first, codecs, watch, set.warnings);
    if (!analysis) return analysis.error();

    NewFiles files(folder, disk);
    if (const Status opened = files.open(); !opened) return opened.error();
    const auto mayWrite = [&watch](double share) { return watch(kWritingFrom + share * (1 - kWritingFrom)); };
    set.music = files.add("audio" + std::string(song.tags.musicExtension),
                          watched(disk.stream(song.file), song.sum.size, mayWrite), song.sum);
    if (!song.tags.cover.empty())
        set.cover = files.add("cover" + std::string(song.tags.coverExtension), song.tags.cover);
    const SongNames names{song.tags.title,    song.titleUnicode, song.tags.artist,
                          song.artistUnicode, set.music,         set.cover};
    if (const Status composed = addComposedMaps(set, *analysis, names, recipes); !composed)
        return composed.error();
    for (ComposedMap& map : set.maps) map.fileName = files.add(map.fileName, map.text);
    if (!mayWrite(0)) return workStopped();
    if (const Status written = files.write(); !written) return written.error();
    set.written = files.written();
    return set;
}

}  // namespace koolkey
