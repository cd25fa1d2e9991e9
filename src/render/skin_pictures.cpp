#include "render/skin_pictures.h"

#include <span>

#include "base/text.h"
#include "render/image_file.h"

namespace koolkey {
namespace {

constexpr int kLongestSide = 2048;
constexpr int kTallestBody = 4096;
constexpr std::size_t kMostFrameFiles = 1000;
constexpr std::size_t kMostFrames = 60;

// A tall body loses its lower part, and anything else that is too large is scaled down.
ImageCut cutToLimits(Size whole, bool isBody) {
    const Rect part{0, 0, whole.width, isBody ? std::min(whole.height, kTallestBody) : whole.height};
    const double zoom =
        std::min(1.0, 1.0 * kLongestSide / (isBody ? part.width : std::max(part.width, part.height)));
    return {part, {std::max(1, roundToInt(part.width * zoom)), std::max(1, roundToInt(part.height * zoom))}};
}

std::string withoutPictureEnding(std::string_view name) {
    for (const std::string_view ending : {".png", ".jpg", "@2x"}) {
        if (endsWithIgnoringCase(name, ending)) name.remove_suffix(ending.size());
    }
    return std::string(name);
}

// osu! has these itself, so a skin may name one without holding it.
bool comesWithOsu(std::string_view name) {
    const std::string stem = foldCase(withoutPictureEnding(name));
    for (const std::string kind : {"1", "2", "s"}) {
        for (const char* part : {"", "h", "l", "t"}) {
            if (stem == "mania-note" + kind + part) return true;
        }
        if (stem == "mania-key" + kind || stem == "mania-key" + kind + "d") return true;
    }
    constexpr std::array<std::string_view, 12> kOthers{
        "mania-stage-left", "mania-stage-right", "mania-stage-hint", "mania-stage-light",
        "lightingn",        "lightingl",         "mania-hit0",       "mania-hit50",
        "mania-hit100",     "mania-hit200",      "mania-hit300",     "mania-hit300g"};
    return std::ranges::count(kOthers, stem) > 0;
}

}  // namespace

const Folder::File* SkinPictures::fileOf(const std::string& name) const {
    for (const char* ending : {"@2x.png", "@2x.jpg", ".png", ".jpg"}) {
        if (const Folder::File* file = folder_.find(name + ending)) return file;
    }
    return nullptr;
}

SkinPictures::Files SkinPictures::filesOf(const std::string& name, Use use) const {
    const std::string stem = withoutPictureEnding(name);
    Files files;
    while (use != Use::Still && files.size() < kMostFrameFiles) {
        const Folder::File* frame = fileOf(stem + "-" + std::to_string(files.size()));
        if (!frame) break;
        files.push_back(frame);
    }
    if (const Folder::File* plain = files.empty() ? fileOf(stem) : nullptr) files.push_back(plain);
    return files;
}

Picture SkinPictures::decodeFirst(const Files& all, Use use) {
    Files files(std::min(all.size(), kMostFrames));
    for (std::size_t i = 0; i < files.size(); ++i) files[i] = all[i * all.size() / files.size()];
    if (pixelsDecoded_ > pixelBudget_) {
        warn(msg("skin.picture_left_out", files.front()->name));
        return {};
    }
    Picture picture{.framesDrawn = all.size()};
    for (auto file = files.begin(); file != files.end(); ++file) {
        const std::string_view name = (*file)->name;
        Result<Image> first = loadImage(graphics_, **file, [&](Size whole) {
            const ImageCut cut = cutToLimits(whole, use == Use::HoldBody);
            picture.cropped = cut.part.height < whole.height;
            const int density = endsWithIgnoringCase(name.substr(0, name.rfind('.')), "@2x") ? 2 : 1;
            picture.unitsPerPixel = whole.width / (cut.size.width * kSkinPixelsPerUnit * density);
            return cut;
        });
        if (!first) {
            warn(named((*file)->name, first.error().message));
            continue;
        }
        pixelsDecoded_ += first->bounds().area();
        const auto frames = std::make_shared<std::vector<Image>>();
        frames->push_back(std::move(*first));
        picture.frames = frames;
        if (file + 1 != files.end()) unfinished_.push_back({frames, Files(file, files.end()), use});
        return picture;
    }
    return {};
}

// Decodes up to `count` frames in all, evenly spread.
void SkinPictures::decodeLater(const Unfinished& animation, std::size_t count) {
    if (count < animation.files.size()) {
        warn(msg("skin.animation_shortened", animation.files.front()->name));
    }
    for (std::size_t i = 1; i < count; ++i) {
        const Folder::File& file = *animation.files[i * animation.files.size() / count];
        Result<Image> frame = loadImage(
            graphics_, file, [&](Size whole) { return cutToLimits(whole, animation.use == Use::HoldBody); });
        if (frame) {
            pixelsDecoded_ += frame->bounds().area();
            animation.frames->push_back(std::move(*frame));
        } else {
            warn(named(file.name, frame.error().message));
        }
    }
}

void SkinPictures::addFrames() {
    for (Unfinished& animation : unfinished_) {
        for (const Folder::File* file : std::span(animation.files).subspan(1)) {
            const Result<Size> whole = imageSize(graphics_, *file);
            if (!whole) continue;
            const Size kept = cutToLimits(*whole, animation.use == Use::HoldBody).size;
            animation.largestFrame = std::max(animation.largestFrame, Rect::of(kept).area());
        }
    }
    // Each may take an equal share. The modest go first, and leave the rest of theirs to the others.
    std::ranges::stable_sort(unfinished_, {}, &Unfinished::pixelsWanted);
    const std::int64_t limit = std::min(pixelsDecoded_ + pixelBudget_ / 2, pixelBudget_);
    for (std::int64_t waiting = std::ssize(unfinished_); const Unfinished& animation : unfinished_) {
        const std::int64_t share = (limit - pixelsDecoded_) / waiting--;
        const std::int64_t pixels = std::clamp<std::int64_t>(share, 0, animation.pixelsWanted());
        decodeLater(animation, 1 + static_cast<std::size_t>(pixels / animation.largestFrame));
    }
    unfinished_.clear();
}

Picture SkinPictures::find(const std::string& name, Use use) {
    const Files files = filesOf(name, use);
    if (files.empty()) return {};
    const auto [entry, isNew] = decoded_.try_emplace({files.front(), use});
    if (isNew) entry->second = decodeFirst(files, use);
    return entry->second;
}

Picture SkinPictures::find(const std::string& named, const std::string& usual, Use use) {
    if (isAbsent(named, use)) warn(msg("skin.picture_missing", named));
    return find(named.empty() ? usual : named, use);
}

bool SkinPictures::isAbsent(const std::string& named, Use use) const {
    return !named.empty() && filesOf(named, use).empty() && !comesWithOsu(named);
}

void SkinPictures::warn(const Message& sentence) {
    if (std::ranges::count(*warnings_, sentence) == 0) warnings_->push_back(sentence);
}

}  // namespace koolkey
