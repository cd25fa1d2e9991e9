#include <algorithm>

#include "base/picture_size.h"
#include "base/text.h"
#include "chart/reading.h"
#include "chart/stepmania/pack_ini.h"
#include "chart/stepmania/stepmania.h"

namespace koolkey {
namespace {

// With this limit, a song in a folder of photographs is read as quickly as any.
constexpr std::size_t kMostPicturesMeasured = 12;
constexpr std::size_t kPictureBytesMeasured = kMegabyte / 4;

// Returns what Folder::find() takes for a path from a simfile, if the file is there.
std::optional<std::string> foundName(const Folder& set, const std::string& path,
                                     std::initializer_list<std::string_view> extensions = {}) {
    const bool shared = path.starts_with("../") || path.starts_with("..\\");
    std::string name = shared ? Folder::nameAbove(std::string_view(path).substr(3)) : path;
    if (!set.find(name, extensions)) return std::nullopt;
    return name;
}

struct SmCandidate {
    std::string stem;  // In lower case.
    const Folder::File* file = nullptr;
};

// Lists the pictures of the folder itself, in StepMania's order.
std::vector<SmCandidate> picturesOf(const Folder& set) {
    constexpr std::string_view kEndings[] = {".png", ".jpg", ".jpeg", ".gif", ".bmp"};
    std::vector<SmCandidate> found;
    for (const Folder::File& file : set.files()) {
        if (endsWithAny(file.name, kEndings) && !containsText(file.name, "/") &&
            !file.name.starts_with("._")) {
            found.push_back({foldCase(file.name), &file});
        }
    }
    std::ranges::sort(found, {}, &SmCandidate::stem);
    for (SmCandidate& each : found) each.stem.resize(each.stem.rfind('.'));
    return found;
}

bool namesOtherRole(std::string_view stem) {
    const auto holds = [&](std::string_view word) { return containsText(stem, word); };
    return holds("banner") || stem.ends_with(" bn") || holds("jacket") || holds("cdtitle");
}

bool fillsSmScreen(const Folder::File& picture) {
    const auto source = picture.open();
    if (!source) return false;
    const PictureSize size = declaredPictureSize(readPart(**source, 0, kPictureBytesMeasured));
    return size.width >= 320 && size.height >= 240;
}

std::string guessSmBackground(const Folder& set, const std::vector<std::string>& otherPictures) {
    std::vector<SmCandidate> pictures = picturesOf(set);
    for (const SmCandidate& each : pictures) {
        if (containsText(each.stem, "background") || each.stem.ends_with("bg")) return each.file->name;
    }
    std::erase_if(pictures, [](const SmCandidate& each) { return namesOtherRole(each.stem); });
    for (const std::string& name : otherPictures) {
        const Folder::File* taken = set.find(name);
        std::erase_if(pictures, [&](const SmCandidate& each) { return each.file == taken; });
    }
    pictures.resize(std::min(pictures.size(), kMostPicturesMeasured));
    for (const SmCandidate& each : pictures) {
        if (fillsSmScreen(*each.file)) return each.file->name;
    }
    return "";
}

PackIni packAround(const Folder& set) {
    const Folder::File* file = set.find(Folder::nameAbove(kPackIniName));
    if (!file) return {};
    const Result<std::string> bytes = file->read(kLargestPackIniBytes);
    PackIni pack = bytes ? parsePackIni(*bytes) : PackIni{.warnings = {bytes.error().message}};
    pack.warnings = named(file->name, std::move(pack.warnings));
    return pack;
}

// An import ends its folder's name, and any name that it must change, in a tilde and a hash.
std::string withoutImportMarks(std::string name) {
    constexpr std::size_t kFewestDigits = 12;
    for (std::size_t tilde = name.rfind('~'); tilde != std::string::npos && tilde > 0;
         tilde = name.rfind('~')) {
        if (name.size() - tilde <= kFewestDigits ||
            name.find_first_not_of("0123456789abcdef", tilde + 1) != std::string::npos)
            break;
        name = std::string(trim(std::string_view(name).substr(0, tilde)));
    }
    return name;
}

void findSmSounds(Chart& chart, const Folder& set) {
    const auto lookInPack = [&set](std::string& name) {
        if (name.starts_with(".."))
            name = foundName(set, name, {".wav", ".mp3", ".ogg", ".flac", ".oga"}).value_or(name);
    };
    for (SoundName& sound : chart.sounds) lookInPack(sound.file);
    lookInPack(chart.info.audioFile);
}

}  // namespace

void findSimfileFiles(std::span<FileChart> charts, const Folder& set, std::string_view file) {
    const PackIni pack = packAround(set);
    std::optional<std::string> background;
    for (FileChart& each : charts) {
        if (!each.chart) continue;
        ChartInfo& info = each.chart->info;
        findSmSounds(*each.chart, set);
        if (!background) background = foundName(set, info.backgroundFile);
        if (!background) background = guessSmBackground(set, each.otherPictures);
        info.backgroundFile = *background;
        const bool untitled = info.title.empty();
        if (untitled) info.title = set.name();
        if (info.title.empty()) info.title = file.substr(0, file.rfind('.'));
        // Favourites and offsets are stored under this, and a song stays one set whoever made its charts.
        info.setKey = setKeyOf(info.artist, info.title, info.creator);
        if (untitled) info.title = withoutImportMarks(info.title);
        if (info.creator.empty()) info.creator = each.author;
        if (info.titleUnicode.empty()) info.titleUnicode = info.title;
        info.musicStart.laterMs = pack.laterMs;
        each.chart->warnings.insert(each.chart->warnings.end(), pack.warnings.begin(), pack.warnings.end());
    }
}

}  // namespace koolkey
