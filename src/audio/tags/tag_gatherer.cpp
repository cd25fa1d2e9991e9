#include "audio/tags/tag_gatherer.h"

#include <algorithm>

#include "base/picture_size.h"
#include "base/text.h"

namespace koolkey {
namespace {

// Leaves room for padding before the text.
constexpr std::size_t kTagBytesLookedAt = 8 * kLongestTagText;

bool isBlankInTag(char32_t character) {
    return character <= ' ' || (character >= 0x7F && character <= 0xA0) || character == 0x2028 ||
           character == 0x2029;
}

}  // namespace

std::string tidyTagText(std::string_view text) {
    std::string tidy;
    for (text = text.substr(0, kTagBytesLookedAt); !text.empty();) {
        const char32_t character = takeCharacter(text);
        const bool blank = isBlankInTag(character);
        if (character == U'\uFEFF' || (blank && (tidy.empty() || tidy.back() == ' '))) continue;
        const std::size_t before = tidy.size();
        appendCharacter(tidy, blank ? U' ' : character);
        if (tidy.size() <= kLongestTagText) continue;
        tidy.resize(before);
        break;
    }
    return std::string(trim(tidy));
}

std::string TagGatherer::fromSystemCodePage(std::string_view bytes) const {
    if (!decode_) return "";
    const std::string field(bytes.substr(0, std::min(bytes.find('\0'), kTagBytesLookedAt)));
    const std::string text = decode_(field, CodePage::System);
    // A field of fixed size may end in half a character. Another byte then adds no character.
    const bool cut =
        !field.empty() && toUtf16(decode_(field + '\xA1', CodePage::System)).size() == toUtf16(text).size();
    return cut ? decode_(field.substr(0, field.size() - 1), CodePage::System) : text;
}

void TagGatherer::offer(Field field, std::string_view text) {
    std::string& kept =
        field == Field::Title ? tags_.title : (field == Field::Artist ? tags_.artist : albumArtist_);
    if (kept.empty()) kept = tidyTagText(text);
}

void TagGatherer::offerPicture(std::uint32_t kind, std::string_view bytes) {
    constexpr std::uint32_t kFrontCover = 3;
    if (hasFrontCover_ || (kind != kFrontCover && !tags_.cover.empty())) return;
    const bool jpeg = bytes.starts_with("\xFF\xD8");
    if ((!jpeg && !bytes.starts_with("\x89PNG")) || declaredPixelCount(bytes) == 0) return;
    tags_.cover = bytes;
    tags_.coverExtension = jpeg ? ".jpg" : ".png";
    hasFrontCover_ = kind == kFrontCover;
}

SongTags TagGatherer::take() {
    offer(Field::Artist, albumArtist_);
    return std::move(tags_);
}

}  // namespace koolkey
