#include <map>

#include "archive/archive_layout.h"
#include "archive/crc32.h"
#include "base/fields.h"
#include "base/text.h"
#include "support/code_pages.h"
#include "support/harness.h"

namespace koolkey::test {
namespace {

struct NamedEntry {
    std::string name;
    std::string extra;
    std::uint16_t flags = 0;
    std::uint8_t host = 0;
};

std::string extraField(std::uint16_t kind, std::string_view body) {
    return FieldWriter().number(kind).number(static_cast<std::uint16_t>(body.size())).raw(body).take();
}

std::string unicodePath(std::string_view plainName, std::string_view name, std::uint8_t version = 1) {
    return extraField(0x7075, FieldWriter().number(version).number(zipCrc32(plainName)).raw(name).bytes());
}

// The names under which an archive of these empty files is unpacked.
std::string unpackedNames(const std::vector<NamedEntry>& files, std::string_view archive = "a.osz") {
    FieldWriter zip;
    for (const NamedEntry& file : files) {
        zip.raw("PK\1\2").count(std::size_t{file.host} << 8).number(file.flags).raw(std::string(18, '\0'));
        zip.number(static_cast<std::uint16_t>(file.name.size()));
        zip.number(static_cast<std::uint16_t>(file.extra.size()));
        zip.raw(std::string(14, '\0')).raw(file.name).raw(file.extra);
    }
    const auto count = static_cast<std::uint16_t>(files.size());
    const std::size_t size = zip.bytes().size();
    zip.raw("PK\5\6").count(0).number(count).number(count).count(size).count(0).number<std::uint16_t>(0);
    const Result<std::vector<ZipEntry>> entries = listZip(*viewBytes(zip.bytes()));
    REQUIRE(entries);
    const auto isChart = [](std::string_view name) { return name.ends_with(".sm"); };
    std::string names;
    for (const ZipEntry& entry :
         layOutArchive(*entries, codePageOfArchive(archive), decodeForTests, isChart).entries)
        names += entry.name + ' ';
    return names;
}

constexpr const char* kGbkName = "\xB8\xE8.wav";

TEST("zip: an entry takes the name in its Unicode Path field") {
    const std::string path = unicodePath(kGbkName, "歌.wav");
    CHECK_EQ(unpackedNames({{kGbkName, path}}), "歌.wav ");
    CHECK_EQ(unpackedNames({{kGbkName, extraField(0x5455, "time.") + path + extraField(10, "x")}}),
             "歌.wav ");
    CHECK_EQ(unpackedNames({{"_.wav", unicodePath("_.wav", "sb\\한.wav")}, {"map.osu"}}),
             "map.osu sb/한.wav ");
    // It has no say in how the other names are read, nor they in how it is.
    CHECK_EQ(unpackedNames({{kGbkName, path}, {"\x95\x5C.png"}}), "歌.wav 表.png ");
    CHECK_EQ(unpackedNames({{"é.png", unicodePath("é.png", "")}, {"\x95\x5C.png"}}), "é.png 表.png ");
}

TEST("zip: a Unicode Path field that is stale, unknown, cut or needless is ignored") {
    for (const std::string& field :
         {unicodePath("old.wav", "歌.wav"), unicodePath("a.wav", "歌.wav", 2), extraField(0x7075, "\1x"),
          unicodePath("a.wav", "歌.wav").substr(0, 11)}) {
        CHECK_EQ(unpackedNames({{"a.wav", field}}), "a.wav ");
    }
    CHECK_EQ(unpackedNames({{"é.wav", unicodePath("é.wav", "歌.wav"), 1 << 11}}), "é.wav ");
}

TEST("zip: the entry's system and the archive's kind give the code page") {
    for (const char* archive : {"a.osz", "a.OSK", "a.olz"})
        CHECK_EQ(unpackedNames({{"\x95\x5C.ogg"}}, archive), "表.ogg ");
    for (const char* archive : {"a.zip", "a.smzip", "a.mcz", "a.qp"}) {
        CHECK_EQ(unpackedNames({{"Th\x82/a.sm"}, {"Bl\x82\\b.sm"}, {"Thé/歌.ogg", "", 1 << 11}}, archive),
                 "Blé/b.sm Thé/a.sm Thé/歌.ogg ");
    }
    for (const std::uint8_t host : {std::uint8_t{3}, std::uint8_t{19}}) {
        CHECK_EQ(unpackedNames({{"글.wav", "", 0, host}}), "글.wav ");
        CHECK_EQ(unpackedNames({{kGbkName, unicodePath(kGbkName, "歌.wav"), 0, host}}), "歌.wav ");
    }
}

TEST("zip: entries stay distinct, in their folders and with their extensions, whatever their names lose") {
    const auto shapeOf = [](const std::vector<NamedEntry>& files, const char* archive) {
        std::map<std::string, std::string> folders;
        const std::string names = unpackedNames(files, archive);
        for (const std::string_view name : split(trim(names), ' '))
            folders[foldCase(name.substr(0, name.find('/') + 1))] += name.substr(name.rfind('.'));
        std::string shape;
        for (const auto& folder : folders) shape += folder.second + '|';
        return shape;
    };
    for (const char* archive : {"a.osz", "a.zip"}) {
        for (const std::uint8_t host : {std::uint8_t{0}, std::uint8_t{3}}) {
            for (const auto& [one, other] : {std::pair<std::string, std::string>{"A\x82", "A\x90"},
                                             {"\xB0\xA1", "\xB0\xA2"},
                                             {"Song", "song"}}) {
                CHECK_EQ(shapeOf({{one + "/a.ogg", "", 0, host},
                                  {other + "/a.ogg", "", 0, host},
                                  {one + "/a.sm", "", 0, host},
                                  {other + "/a.sm", "", 0, host}},
                                 archive),
                         ".ogg.sm|.ogg.sm|");
            }
            CHECK_EQ(shapeOf({{"\x82.sm", "", 0, host}, {"\x90.sm", "", 0, host}}, archive), ".sm.sm|");
        }
    }
}

TEST("zip: a Unicode Path cannot point outside the folder") {
    CHECK_EQ(unpackedNames({{"a.wav", unicodePath("a.wav", "../a.wav")}, {"map.osu"}}), "map.osu ");
}

}  // namespace
}  // namespace koolkey::test
