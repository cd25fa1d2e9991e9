#include "workshop/osz.h"

#include <map>

#include "archive/zip_writer.h"
#include "audio/frames.h"
#include "audio/mixdown.h"
#include "audio/track.h"
#include "base/text.h"
#include "chart/loaded_map.h"
#include "chart/osu/osu_outline.h"
#include "chart/set_sounds.h"
#include "library/chosen_names.h"
#include "store/replace_file.h"

namespace koolkey {
namespace {

constexpr std::uint64_t kWavFrameBytes = 2 * sizeof(std::int16_t);

// As many frames as the header states, even if a damaged file gives fewer.
Status streamAsWav(Decoder& music, const ByteSink& sink) {
    constexpr std::int64_t kFramesAtOnce = 32 * 1024;
    const std::int64_t length = music.length();
    music.seek(0);
    Status taken = sink(mixWavHeader(length));
    std::vector<float> stereo;
    std::vector<std::int16_t> pcm;
    for (std::int64_t done = 0; done < length && taken; done += kFramesAtOnce) {
        stereo.assign(2 * std::min(length - done, kFramesAtOnce), 0.0F);
        music.read(stereo);
        pcm.resize(stereo.size());
        std::ranges::transform(stereo, pcm.begin(), toPcm);
        taken = sink({reinterpret_cast<const char*>(pcm.data()), pcm.size() * sizeof(std::int16_t)});
    }
    return taken;
}

std::string withOsuField(std::string_view text, std::string_view field, const std::string& value) {
    std::string changed;
    while (!text.empty()) {
        const std::string_view line = takeLine(text);
        const bool isField = trim(line.substr(0, line.find(':'))) == field;
        changed += isField ? std::string(field) + ": " + value : std::string(line);
        changed += "\r\n";
    }
    return changed;
}

class OszContent {
public:
    OszContent(const Folder& set, const SystemCodecs& codecs, const Progress& watch)
        : set_(set), codecs_(codecs), watch_(watch) {}

    Status addMap(const std::string& fileName) {
        const Result<SharedMap> map = loadMap(chartInSet(set_, fileName));
        if (!map) return map.error();
        const ChartInfo& info = (*map)->chart.info;
        const Folder::File* music = findMusic(set_, info);
        if (!music) return named(fileName, Error{msg("making.music_missing")});
        Result<std::string> text = set_.find(fileName)->read(kLargestMapBytes);
        if (text) text = decodeText(std::move(*text));
        if (!text) return named(fileName, text.error());
        const Result<std::string> musicName = addMusic(*music);
        if (!musicName) return named(music->name, musicName.error());
        for (const auto& [name, file] : filesUsedByOsu(*text, set_)) {
            if (name != music->name) files_[name] = streamOf(file);
        }
        if (*musicName != info.audioFile) *text = withOsuField(*text, "AudioFilename", *musicName);
        if (const std::optional<ChosenNames> names = ChosenNames::read(set_.find(ChosenNames::kFileName))) {
            ChartInfo renamed = info;
            names->applyTo(renamed);
            *text = withOsuField(withOsuField(*text, "Title", renamed.title), "TitleUnicode",
                                 renamed.titleUnicode);
            *text = withOsuField(withOsuField(*text, "Artist", renamed.artist), "ArtistUnicode",
                                 renamed.artistUnicode);
        }
        files_[fileName] = streamOfBytes(std::move(*text));
        return {};
    }

    ByteStream archive() const {
        std::vector<NamedStream> files;
        files.reserve(files_.size());
        for (const auto& [name, bytes] : files_) files.push_back({name, bytes});
        return watched(zipStream(std::move(files)), musicBytes_, watch_);
    }

    SavedOsz outcome;

private:
    static ByteStream streamOf(const Folder::File& file) {
        return file.path.empty() ? streamOfBytes(std::string(file.bytes)) : file.disk->stream(file.path);
    }

    // Returns its name in the archive.
    Result<std::string> addMusic(const Folder::File& file) {
        auto source = file.open();
        if (!source) return source.error();
        musicBytes_ = (*source)->size();
        std::string name = file.name;
        ByteStream bytes = streamOf(file);
        if (const SongTags tags = readSongTags(std::move(*source), nullptr);
            tags.isForeign || tags.musicExtension == ".flac") {
            auto opened = openSound(file, codecs_);
            if (!opened) return opened.error();
            const std::shared_ptr<Decoder> music = atTempo(std::move(*opened), {});
            name = name.substr(0, name.rfind('.')) + ".wav";
            bytes = [music](const ByteSink& sink) { return streamAsWav(*music, sink); };
            musicBytes_ = music->length() * kWavFrameBytes;
            outcome.musicBecameWav = true;
        }
        // It is read once before anything of it is written, and that can be stopped too.
        files_[name] = watched(std::move(bytes), 0, [this](double) { return watch_(0); });
        return name;
    }

    const Folder& set_;
    const SystemCodecs& codecs_;
    const Progress& watch_;
    std::map<std::string, ByteStream> files_;
    std::uint64_t musicBytes_ = 0;
};

}  // namespace

Result<SavedOsz> saveOsz(const Folder& set, const std::vector<std::string>& mapFiles,
                         const std::filesystem::path& archive, const SystemCodecs& codecs,
                         const FileSystem& disk, const Progress& watch) {
    double furthest = 0;
    const Progress onwards = [&](double share) { return watch(furthest = std::max(furthest, share)); };
    OszContent content(set, codecs, onwards);
    for (const std::string& file : mapFiles) {
        if (const Status added = content.addMap(file); !added) return added.error();
    }
    const Status saved = replaceFile(disk, absolutePath(archive), content.archive());
    return saved ? Result<SavedOsz>(content.outcome) : saved.error();
}

}  // namespace koolkey
