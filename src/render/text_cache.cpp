#include "render/text_cache.h"

#include <limits>
#include <tuple>

#include <map>
#include "base/text.h"
#include "base/utf32.h"

namespace koolkey {
namespace {

constexpr int kAnyWidth = std::numeric_limits<int>::max();
// This is more than any screen shows, so that a title of megabytes costs no more than a long one.
constexpr std::size_t kLongestText = 4096;
constexpr std::size_t kBytesPerGeneration = std::size_t{3} << 20;
constexpr double kCapitalHeight = 0.70;  // It is a share of the em.

std::u32string printable(std::string_view text) {
    std::u32string characters = toUtf32(text.substr(0, kLongestText));
    std::ranges::replace_if(characters, [](char32_t character) { return character < U' '; }, U' ');
    return characters;
}

std::size_t charactersWithin(std::span<const int> ends, int limit) {
    return static_cast<std::size_t>(std::ranges::upper_bound(ends, limit) - ends.begin());
}

// The first line takes at least one character.
std::size_t charactersOnLine(std::u32string_view text, std::span<const int> ends, int limit) {
    const std::size_t fitting = charactersWithin(ends, limit);
    if (fitting == text.size()) return fitting;
    const std::size_t space = text.rfind(U' ', fitting);
    if (space != std::u32string_view::npos && space > 0) return space;
    return std::max<std::size_t>(fitting, 1);
}

}  // namespace

// Lines move to `recent` when used. When that is full, it becomes `older` and the rest is forgotten.
struct TextCache::State {
    struct Line {
        std::u32string characters;
        int width = 0;
        Mask mask;  // It is drawn when first needed.

        std::size_t bytes() const { return 2 * sizeof(Line) + 4 * characters.size() + mask.coverage.size(); }
    };
    using Lines = std::map<std::tuple<Font, int, std::string>, Line, std::less<>>;

    std::unique_ptr<Typesetter> typesetter;
    Lines recent;
    Lines older;
    std::size_t recentBytes = 0;

    int widthOf(std::u32string_view characters, Font font) {
        return characters.empty() ? 0 : typesetter->extents(characters, font).back();
    }

    Line set(std::string_view text, Font font, int maxWidth) {
        std::u32string characters = printable(text);
        if (maxWidth != kAnyWidth) {
            const std::u32string ellipsis = U"\u2026";
            const int room = maxWidth - widthOf(ellipsis, font);
            characters.resize(charactersWithin(typesetter->extents(characters, font), room));
            while (characters.ends_with(U' ')) characters.pop_back();
            if (room >= 0) characters += ellipsis;
        }
        const int width = widthOf(characters, font);
        return {std::move(characters), width};
    }

    // The line lives until the next call.
    Line& line(std::string_view text, Font font, int maxWidth) {
        if (recentBytes > kBytesPerGeneration) {
            older.swap(recent);
            recent.clear();
            recentBytes = 0;
        }
        text = text.substr(0, kLongestText);
        const std::tuple key{font, maxWidth, text};
        if (const auto found = recent.find(key); found != recent.end()) return found->second;
        const auto old = older.find(key);
        const auto added = old != older.end() ? recent.insert(older.extract(old)).position
                                              : recent.emplace(key, set(text, font, maxWidth)).first;
        recentBytes += added->second.bytes() + text.size();
        return added->second;
    }
};

TextCache::TextCache(std::unique_ptr<Typesetter> typesetter) : state_(std::make_unique<State>()) {
    state_->typesetter = std::move(typesetter);
}

TextCache::~TextCache() = default;

int TextCache::width(std::string_view text, Font font) {
    return state_->line(text, font, kAnyWidth).width;
}



Rect TextCache::draw(const Canvas& canvas, std::string_view text, const Rect& box, Font font, Color color,
                     Align align) {
    State::Line& line = state_->line(text, font, width(text, font) <= box.width ? kAnyWidth : box.width);
    const int spare = box.width - line.width;
    const int x = box.x + (align == Align::Left ? 0 : (align == Align::Center ? spare / 2 : spare));
    const Rect taken{x, box.y, line.width, box.height};
    if (line.characters.empty() || canvas.clip().empty()) return taken;
    if (line.mask.coverage.empty()) {
        line.mask = state_->typesetter->draw(line.characters, font, line.width);
        state_->recentBytes += line.mask.coverage.size();
    }
    const int baseline = box.y + roundToInt((box.height + kCapitalHeight * font.pixels) / 2);
    canvas.fillMask(line.mask, x - Typesetter::marginOf(font), baseline - Typesetter::baselineOf(font),
                    color);
    return taken;
}

std::vector<std::string> TextCache::wrap(std::string_view text, Font font, int maxWidth) {
    std::vector<std::string> lines;
    text = text.substr(0, kLongestText);
    while (!text.empty()) {
        const std::u32string paragraph = printable(takeLine(text));
        const std::vector<int> ends = state_->typesetter->extents(paragraph, font);
        if (paragraph.empty()) lines.emplace_back();
        for (std::size_t start = 0; start < paragraph.size();) {
            const std::u32string_view rest = std::u32string_view(paragraph).substr(start);
            const int limit = maxWidth + (start == 0 ? 0 : ends[start - 1]);
            const std::size_t count = charactersOnLine(rest, std::span(ends).subspan(start), limit);
            lines.push_back(toUtf8(rest.substr(0, count)));
            start = paragraph.find_first_not_of(U' ', start + count);
        }
    }
    return lines;
}

int TextCache::drawWrapped(const Canvas& canvas, std::string_view text, const Rect& box, Font font,
                           Color color, Align align) {
    Rect place{box.x, box.y, box.width, font.lineHeight()};
    for (const std::string& line : wrap(text, font, box.width)) {
        if (place.bottom() > box.bottom() && place.y > box.y) break;
        draw(canvas, line, place, font, color, align);
        place.y += place.height;
    }
    return place.y - box.y;
}

}  // namespace koolkey
