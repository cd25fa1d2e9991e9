#pragma once

#include <map>
#include <string>

#include "render/skin.h"

namespace koolkey {

// Finds an osu! skin's pictures by its naming rules, and decodes each once, within a memory budget.
class SkinPictures {
public:
    enum class Use { Still, Animated, HoldBody };

    // Frames after the first may take half of `pixelBudget`, and only what the pictures leave of it.
    SkinPictures(Graphics graphics, Folder folder, Warnings& warnings, std::int64_t pixelBudget)
        : graphics_(std::move(graphics)),
          folder_(std::move(folder)),
          warnings_(&warnings),
          pixelBudget_(pixelBudget) {}

    // Returns null if there is no such file, or if it cannot be read, which is a warning. An animation has
    // only its first frame until addFrames().
    Picture find(const std::string& name, Use use);
    // Returns the picture that skin.ini names, with a warning if it is absent; or, if it names none, the
    // usual one.
    Picture find(const std::string& named, const std::string& usual, Use use);
    // Returns whether skin.ini names a picture that neither the skin nor osu! itself has.
    bool isAbsent(const std::string& named, Use use) const;
    // Call it once every picture is found. It shares what is left of the budget between the animations.
    void addFrames();
    void warn(const Message& sentence);

private:
    using Files = std::vector<const Folder::File*>;

    // This is an animation that waits for its later frames.
    struct Unfinished {
        std::shared_ptr<std::vector<Image>> frames;
        Files files;  // They start with that of the first frame.
        Use use = Use::Animated;
        std::int64_t largestFrame = 1;  // It is in pixels.

        std::int64_t pixelsWanted() const { return largestFrame * (std::ssize(files) - 1); }
    };

    const Folder::File* fileOf(const std::string& name) const;
    Files filesOf(const std::string& name, Use use) const;
    Picture decodeFirst(const Files& all, Use use);
    void decodeLater(const Unfinished& animation, std::size_t count);

    Graphics graphics_;
    Folder folder_;
    Warnings* warnings_;
    std::int64_t pixelBudget_;
    std::map<std::pair<const Folder::File*, Use>, Picture> decoded_;
    std::vector<Unfinished> unfinished_;
    std::int64_t pixelsDecoded_ = 0;
};

}  // namespace koolkey
