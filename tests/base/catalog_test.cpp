#include "base/catalog.h"

#include "support/harness.h"

namespace koolkey {
namespace {

std::string warningsOfMerging(Catalog& catalog, std::string_view file) {
    Warnings warnings;
    catalog.merge(file, warnings);
    std::string text;
    for (const Message& warning : warnings) text += warning.english() + '\n';
    return text;
}

}  // namespace

TEST("catalogue: slots go in any order, take messages, and what they hold stays text") {
    const Catalog catalog("a.b = {1} before {0}, {1}\na.c = {0} map|{0} maps");
    CHECK_EQ(catalog.format(msg("a.b", "{1}|x", msg("a.c", 1))), "1 map before {1}|x, 1 map");
    CHECK_EQ(catalog.format(msg("a.c", 21)), "21 maps");
    CHECK_EQ(catalog.format(Message::verbatim("a.c")), "a.c");
    CHECK_EQ(catalog.format(msg("file.empty")), "The file is empty.");
}

TEST("catalogue: a message is translated when it is shown, and its English stays") {
    const Message fault = named("a.osu", msg("file.empty"));
    LanguageWatch watch;
    useCatalog(std::make_shared<Catalog>("file.empty = 파일이 비어 있습니다."));
    CHECK(watch.changed() && !watch.changed());
    CHECK_EQ(fault.translated(), "a.osu: 파일이 비어 있습니다.");
    CHECK_EQ(fault.english(), "a.osu: The file is empty.");
    useCatalog(nullptr);
    CHECK_EQ(fault.translated(), fault.english());
}

TEST("catalogue: a translation is taken as people type it, and its last line for a key counts") {
    Catalog catalog("file.gone = kept");
    CHECK_EQ(warningsOfMerging(catalog,
                               "# A note\r\n\r\nfile.empty=first\r  File.Empty\t\u00A0=\u3000 a = b # c \t\n"
                               "file.gone =\nimport.left_out = {1} ({0})"),
             "");
    CHECK_EQ(catalog.format(msg("file.empty")), "a = b # c");
    CHECK_EQ(catalog.format(msg("file.gone")), "kept");
    CHECK_EQ(catalog.format(msg("import.left_out", 1, "why")), "why (1)");
}

TEST("catalogue: a bad line is skipped, with its number and its fault") {
    Catalog catalog;
    CHECK_EQ(warningsOfMerging(catalog,
                               "file.empty: x\n\nfile.emty = x\r\nfault.named = {0} {2}\nfile.empty = {0}\n"
                               "file.empty = \xC6\xC4\xC0\xCF\nfile.gone = fine"),
             "Line 1 is skipped. It must have the form \"key = text\".\n"
             "Line 3 is skipped. The game has no text called \"file.emty\".\n"
             "Line 4 is skipped. It must have these slots and no others: {0} {1}\n"
             "Line 5 is skipped. It must have no slots.\n"
             "Line 6 is skipped. It is not UTF-8. Save the file as UTF-8.\n");
    CHECK(catalog.lines() == Catalog::Lines{{"file.gone", "fine"}});

    std::string junk;
    for (int line = 0; line < 1000; ++line) junk += "x\n";
    CHECK(warningsOfMerging(catalog, junk).ends_with("text\".\nWarnings not listed: 980.\n"));
}

}  // namespace koolkey
