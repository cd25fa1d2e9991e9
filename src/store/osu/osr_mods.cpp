#include "osr_mods.h"

#include <algorithm>

#include "archive/lzma.h"
#include "chart/json_cursor.h"
#include "store/osu/osu_score.h"

namespace koolkey {
namespace {

constexpr double kDoubleTimeSpeed = 1.5;
constexpr double kHalfTimeSpeed = 0.75;

struct LazerMod {
    std::string acronym;
    std::optional<double> speed;
    std::optional<double> overallDifficulty;
};

constexpr std::pair<std::string_view, std::uint32_t> kLazerModBits[] = {
    {"EZ", kOsuEasy},     {"HR", kOsuHardRock}, {"DT", kOsuFaster},   {"NC", kOsuFaster},
    {"HT", kOsuHalfTime}, {"DC", kOsuHalfTime}, {"AT", kOsuAutoplay}, {"CN", kOsuAutoplay},
    {"SV2", kOsuScoreV2}, {"MR", kOsuMirror}};

constexpr std::pair<std::string_view, std::string_view> kRefusedLazerMods[] = {
    {"RD", "Random"},  {"DS", "Dual Stages"}, {"IN", "Invert"},        {"NR", "No Release"},
    {"WU", "Wind Up"}, {"WD", "Wind Down"},   {"AS", "Adaptive Speed"}};

void setOsrSpeed(OsrMods& mods, double speed) {
    mods.osu.speed = std::clamp(speed, Rate::kSlowest / 100.0, Rate::kFastest / 100.0);
    mods.ours.rate = Rate::nearest(mods.osu.speed);
}

LazerMod readLazerMod(JsonCursor& json) {
    LazerMod mod;
    json.forEachMember([&](Word name) {
        if (name.is("acronym")) mod.acronym = json.text();
        if (!name.is("settings")) return;
        json.forEachMember([&](Word setting) {
            if (setting.is("speed_change")) mod.speed = json.number();
            if (setting.is("overall_difficulty")) mod.overallDifficulty = json.number();
        });
    });
    return mod;
}

Result<OsrMods> modsOfLazerList(const std::vector<LazerMod>& list) {
    std::uint32_t bits = 0;
    for (const LazerMod& mod : list) {
        for (const auto& [acronym, name] : kRefusedLazerMods) {
            if (mod.acronym == acronym) return Error{msg("replay.other_mod", name)};
        }
        for (const auto& [acronym, bit] : kLazerModBits) bits |= mod.acronym == acronym ? bit : 0;
    }
    OsrMods mods = modsOfBits(bits);
    for (const LazerMod& mod : list) {
        if (mod.speed) setOsrSpeed(mods, *mod.speed);
        if (mod.overallDifficulty)
            mods.osu.overallDifficulty = std::clamp(*mod.overallDifficulty, -15.0, 15.0);
        if (mod.acronym == "CL") mods.osu.classic = true;
        if (mod.acronym == "HO") mods.ours.noHolds = true;
        if (mod.acronym == "CS") mods.ours.noScrollChanges = true;
    }
    return mods;
}

}  // namespace

OsrMods modsOfBits(std::uint32_t bits) {
    const auto has = [bits](OsuModBit bit) { return (bits & bit) != 0; };
    OsrMods mods{.ours = {.mirror = has(kOsuMirror)},
                 .osu = {.hardRock = has(kOsuHardRock), .easy = has(kOsuEasy), .scoreV2 = has(kOsuScoreV2)},
                 .autoplay = has(kOsuAutoplay)};
    if (has(kOsuHalfTime)) setOsrSpeed(mods, kHalfTimeSpeed);
    if (has(kOsuFaster)) setOsrSpeed(mods, kDoubleTimeSpeed);
    return mods;
}

Result<OsrMods> modsOfLazerJson(std::string_view packed) {
    const Result<std::string> text = unpackLzma(packed, kMegabyte);
    if (!text) return Error{msg("replay.mods_unreadable", text.error().message)};
    LineLog unused(*text);
    JsonCursor json(*text, unused);
    std::vector<LazerMod> list;
    json.forEachMember([&](Word name) {
        if (name.is("mods")) json.forEachElement([&] { list.push_back(readLazerMod(json)); });
    });
    if (json.fault()) return Error{msg("replay.mods_damaged")};
    return modsOfLazerList(list);
}

}  // namespace koolkey
