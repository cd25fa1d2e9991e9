#include "render/text_cache.h"

#include <limits>
#include <utility>

#include "base/text.h"
#include "render/lettering.h"
#include "render/line_breaks.h"

namespace koolkey {
namespace {

constexpr int kAnyWidth = std::numeric_limits<int>::max();
// This is more than any screen shows, so that a title of megabytes costs no more than a long one.
constexpr std::size_t kLongestText = 4096;
constexpr std::size_t kBytesPerGeneration = std::size_t{3} << 20;
constexpr double kCapitalHeight = 0.70;  // It is a share of the em.

std::u32string printable(std::string_view text) {
    std::u32string characters = toUtf32(composed(text.substr(0, kLongestText)));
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
    for (std::size_t end = fitting; end > 0; --end) {
        if (text[end] == U' ' || mayBreakBetween(text[end - 1], text[end])) return end;
    }
    return std::max<std::size_t>(fitting, 1);
}

}  // namespace

TextCache::TextCache(std::unique_ptr<Typesetter> typesetter)
    : typesetter_(withLettering(std::move(typesetter))) {}

TextCache::Line TextCache::typeset(std::string_view text, Font font, int maxWidth) {
    const auto widthOf = [&](std::u32string_view part) {
        return part.empty() ? 0 : typesetter_->extents(part, font).back();
    };
    std::u32string characters = printable(text);
    if (maxWidth != kAnyWidth) {
        const std::u32string ellipsis = U"\u2026";
        // Widths are rounded up, so one more character may fit than the difference of two says.
        const std::size_t sure =
            charactersWithin(typesetter_->extents(characters, font), maxWidth - widthOf(ellipsis));
        characters.resize(std::min(sure + 1, characters.size()));
        if (widthOf(characters + ellipsis) > maxWidth) characters.resize(sure);
        while (characters.ends_with(U' ')) characters.pop_back();
        if (widthOf(ellipsis) <= maxWidth) characters += ellipsis;
    }
    return {characters, widthOf(characters)};
}

TextCache::Line& TextCache::lineOf(std::string_view text, Font font, int maxWidth) {
    if (language_.changed()) {
        recent_.clear();
        older_.clear();
        recentBytes_ = 0;
    } else if (recentBytes_ > kBytesPerGeneration) {
        older_ = std::exchange(recent_, {});
        recentBytes_ = 0;
    }
    text = text.substr(0, kLongestText);
    const std::tuple key{font, maxWidth, text};
    if (const auto found = recent_.find(key); found != recent_.end()) return found->second;
    const auto old = older_.find(key);
    Line& line = old != older_.end() ? recent_.insert(older_.extract(old)).position->second
                                     : recent_.emplace(key, typeset(text, font, maxWidth)).first->second;
    recentBytes_ += 2 * sizeof(Line) + 4 * line.characters.size() + line.mask.coverage.size() + text.size();
    return line;
}

int TextCache::width(std::string_view text, Font font) {
    return lineOf(text, font, kAnyWidth).width;
}

Rect TextCache::draw(const Canvas& canvas, std::string_view text, const Rect& box, Font font, Color color,
                     Align align) {
    Line& line = lineOf(text, font, width(text, font) <= box.width ? kAnyWidth : box.width);
    const int spare = box.width - line.width;
    const int x = box.x + (align == Align::Left ? 0 : (align == Align::Center ? spare / 2 : spare));
    const Rect taken{x, box.y, line.width, box.height};
    if (line.characters.empty() || canvas.clip().empty()) return taken;
    if (line.mask.coverage.empty()) {
        line.mask = typesetter_->draw(line.characters, font, line.width);
        recentBytes_ += line.mask.coverage.size();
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
        const std::vector<int> ends = typesetter_->extents(paragraph, font);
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

}  // namespace koolkey
