#include "coach/report_json.h"

#include <algorithm>
#include <cmath>

#include "base/json.h"
#include "coach/ladder.h"

namespace koolkey {
namespace {

std::optional<double> inHundredths(std::optional<double> value) {
    return value ? std::optional(std::round(*value * 100) / 100) : std::nullopt;
}

std::optional<std::string_view> nameOrNull(std::optional<Pattern> pattern) {
    return pattern ? std::optional(patternName(*pattern)) : std::nullopt;
}

void writeSkills(JsonWriter& json, const Skills& skills) {
    json.field("level", inHundredths(skills.level)).key("skills").beginObject();
    for (const Pattern pattern : kPatterns)
        json.field(patternName(pattern), inHundredths(skills.of[patternIndex(pattern)].rating));
    json.endObject().key("limit_not_found").beginArray();
    for (const Pattern pattern : kPatterns) {
        if (skills.of[patternIndex(pattern)].atLeast) json.value(patternName(pattern));
    }
    json.endArray();
}

void writeFalls(JsonWriter& json, const Skills& skills) {
    json.key("falls").beginObject();
    if (skills.fall) json.field("level", fallSentence(*skills.fall).english());
    for (const Pattern pattern : kPatterns) {
        if (const std::optional<Fall>& fall = skills.of[patternIndex(pattern)].fall)
            json.field(patternName(pattern), fallSentence(*fall).english());
    }
    json.endObject();
}

void writeHabit(JsonWriter& json, const std::optional<Habit>& habit) {
    if (!habit) {
        json.value(std::optional<int>());
        return;
    }
    const PlayPart& part = habit->part;
    json.beginObject().field("hand", part.hand ? handName(*part.hand) : "both");
    json.field("pattern", nameOrNull(part.pattern)).field("above_bpm", part.aboveBpm);
    json.field("error_ms", inHundredths(habit->ms))
        .field("summary", habitSentence(*habit).english())
        .endObject();
}

void writeSuggestion(JsonWriter& json, const Suggestion& suggestion, bool next) {
    constexpr std::array kPurposes{"easier", "warm_up", "weakness", "habit", "explore", "push"};
    const SongSet& set = *suggestion.place.set;
    const MapInfo& map = *suggestion.place.map;
    const std::filesystem::path file = set.source->file(set.folder, map.file).path;
    json.beginObject().field("purpose", kPurposes[static_cast<std::size_t>(suggestion.purpose)]);
    json.field("title", set.title).field("artist", set.artist).field("creator", set.creator);
    json.field("version", map.version).field("map", mapKeyText(map.key));
    json.field("path", file.empty() ? std::nullopt : std::optional(utf8(file))).field("chart", map.chart);
    json.field("rate", suggestion.rate.factor()).field("rating", inHundredths(map.rating(suggestion.rate)));
    json.field("pattern", patternName(suggestion.pattern)).field("reason", suggestion.reason.english());
    json.field("next", next).endObject();
}

}  // namespace

std::string profileJson(const CoachReport& report, const Suggestions& suggestions,
                        const CourseRecord& courses) {
    JsonWriter json;
    json.beginObject().field("plays", report.plays.size());
    json.field("osu_plays", std::ranges::count_if(
                                report.plays, [](const SharedPlay& play) { return play->summary.fromOsu; }));
    json.field("plays_without_map", report.playsWithoutMap);
    writeSkills(json, report.skills);
    json.field("weakest_pattern", nameOrNull(report.weakestPattern()));
    writeHabit(json.key("habit"), report.habit);
    json.key("suggestions").beginArray();
    for (std::size_t i = 0; i < suggestions.list.size(); ++i)
        writeSuggestion(json, suggestions.list[i], i == suggestions.next);
    const std::optional<std::size_t> rank = courses.highestRank();
    json.endArray().field("rank", rank ? std::optional(msg(kRanks[*rank].name).english()) : std::nullopt);
    writeFalls(json, report.skills);
    return json.endObject().text();
}

}  // namespace koolkey
