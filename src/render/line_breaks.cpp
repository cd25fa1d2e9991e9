#include "render/line_breaks.h"

#include <string_view>

namespace koolkey {
namespace {

constexpr std::u32string_view kNeverStartsLine =
    U"、。，．・：；？！％）］｝〉》」』】〕〟’”…‥ー〜～ゝゞヽヾ々"
    U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ｡｣､･ｰﾞﾟ!%),.:;?]}";
constexpr std::u32string_view kNeverEndsLine = U"（［｛〈《「『【〔〝‘“｢＋－＃＄￥([{+#$";

bool isWrittenWithoutSpaces(char32_t character) {
    const auto within = [character](char32_t first, char32_t last) {
        return character >= first && character <= last;
    };
    // These are the marks and kana, three blocks of Han characters, and the forms of other widths.
    return within(0x3000, 0x30FF) || within(0x3400, 0x9FFF) || within(0xF900, 0xFAFF) ||
           within(0x20000, 0x3FFFF) || within(0xFF00, 0xFF9F);
}

}  // namespace

bool mayBreakBetween(char32_t before, char32_t after) {
    return (isWrittenWithoutSpaces(before) || isWrittenWithoutSpaces(after)) &&
           kNeverStartsLine.find(after) == std::u32string_view::npos &&
           kNeverEndsLine.find(before) == std::u32string_view::npos;
}

}  // namespace koolkey
