#include "base/text.h"

#include <random>
#include "base/json.h"
#include "base/time.h"

#include "support/harness.h"

using namespace koolkey;
using namespace std::string_literals;

TEST("a part is found wherever find finds it") {
    std::mt19937 random(1);
    const auto letters = [&random](std::size_t count) {
        std::string text(count, ' ');
        for (char& letter : text) letter = "ab\xE5"[random() % 3];
        return text;
    };
    for (int i = 0; i < 5000; ++i) {
        const std::string text = letters(random() % 70);
        const std::string part = letters(random() % 7);
        CHECK(containsText(text, part) == (text.find(part) != std::string::npos));
        CHECK(containsText(text, text.substr(random() % (text.size() + 1))));
    }
}

TEST("a byte order mark names the encoding and is removed") {
    CHECK_EQ(*decodeText("\xEF\xBB\xBF한"), "한");
    CHECK_EQ(*decodeText("\xFF\xFE\x5C\xD5x\0"s), "한x");
    CHECK_EQ(*decodeText("\xFE\xFF\xD5\x5C\0x"s), "한x");
    CHECK_EQ(*decodeText("plain"), "plain");
}

TEST("lines end in LF, CRLF or CR") {
    std::string_view rest = "a\nb\r\nc\r\rd";
    for (const std::string_view line : {"a", "b", "c", "", "d"}) CHECK_EQ(takeLine(rest), line);
    CHECK(rest.empty());
}

TEST("a number is the whole text") {
    CHECK_EQ(parseInteger(" +12 "), 12);
    CHECK_EQ(parseNumber("-1.5e2"), -150.0);
    for (const char* bad : {"", "1x", "+-1", "nan", "inf", "1,5"}) CHECK(!parseNumber(bad));
    CHECK(!parseInteger("1.5"));
}

TEST("case folds beyond ASCII") {
    CHECK_EQ(foldCase("ÉŁΩЯＡ한Z"), "éłωяａ한z");
}

TEST("numbers are formatted for players") {
    CHECK_EQ(formatFixed(-0.01, 1), "0.0");
    CHECK_EQ(formatSigned(1.25, 2), "+1.25");
    CHECK_EQ(formatSigned(0.01, 0), "0");
    CHECK_EQ(formatGrouped(-123456), "-123,456");
    CHECK_EQ(formatMinutes(187'900), "3:07");
}

TEST("JSON keeps any text as text") {
    JsonWriter json;
    json.beginObject().field("a", "\"\\\n\xFF한\U0001F3B5").field("b", 55.0).key("c").beginArray();
    json.value(1).value(std::optional<int>()).value(true).endArray().endObject();
    CHECK_EQ(json.text(),
             "{\"a\": \"\\\"\\\\\\u000a\uFFFD한\U0001F3B5\", \"b\": 55.0, \"c\": [1, null, true]}");
}

TEST("a rate rounds half up, before time 0 too") {
    CHECK_EQ(Rate{200}.realTime(1001), 501);
    CHECK_EQ(Rate{200}.realTime(-1001), -500);
    CHECK_EQ(Rate{150}.realTime(-1000), -667);
    CHECK_EQ(Rate{55}.stepped(-3).percent, 50);
}

TEST("text: letters that a Mac stores apart are joined, and half a surrogate pair survives") {
    CHECK_EQ(composed("\u1112\u1161\u11AB カ\u3099 e\u0301"), "한 ガ é");
    CHECK_EQ(composed("ﾏ ㄱ Ａ"), "ﾏ ㄱ Ａ");
    CHECK_EQ(composed("a\xED\xA0\x80"), "a\xED\xA0\x80");
    CHECK_EQ(foldCase("A\xED\xA0\x80"), "a\xED\xA0\x80");
}
