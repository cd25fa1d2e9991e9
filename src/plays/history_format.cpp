#include "plays/history_format.h"

#include <map>

namespace koolkey {
namespace {

constexpr std::uint32_t kSummaryLayout = 2;
constexpr std::size_t kLeastKnownOsrBytes = 29;
constexpr std::size_t kLeastMessageBytes = 5;
constexpr int kDeepestStoredMessage = 4;
constexpr std::size_t kLeastIndexedPlayBytes = 26;
constexpr std::size_t kIndexedPassageBytes = 33;
// Far beyond any real play, and small enough that sums cannot overflow.
constexpr std::size_t kMostIndexedPassages = 2000;
constexpr std::int32_t kMostInPassage = 1'000'000;
constexpr float kLargestIndexedFigure = 1e6F;

Pattern readIndexedPattern(FieldReader& in) {
    const auto index = in.number<std::uint8_t>();
    in.require(index < kPatternCount);
    return kPatterns[index % kPatternCount];
}

template <class Number>
Number readBetween(FieldReader& in, Number least, Number most) {
    const auto value = in.number<Number>();
    in.require(value >= least && value <= most);
    return value;
}

Passage readPassage(FieldReader& in) {
    Passage passage{.pattern = readIndexedPattern(in),
                    .rating = readBetween(in, 1 / kLargestIndexedFigure, kLargestIndexedFigure),
                    .bpm = readBetween(in, 0.0F, kLargestIndexedFigure),
                    .judged = readBetween(in, 1, kMostInPassage),
                    .accuracy = readBetween(in, 0.0F, 100.0F)};
    for (HandPresses& hand : passage.hands)
        hand = {readBetween(in, 0, kMostInPassage),
                readBetween(in, -kLargestIndexedFigure, kLargestIndexedFigure)};
    return passage;
}

void readEvidence(FieldReader& in, Play& play) {
    play.summary.fromOsu = in.number<std::uint8_t>() != 0;
    play.version = in.number<std::uint32_t>();
    play.evidence.rating = readBetween(in, 0.0F, kLargestIndexedFigure);
    play.evidence.main = readIndexedPattern(in);
    play.evidence.passages.resize(in.count(kIndexedPassageBytes));
    in.require(play.evidence.passages.size() <= kMostIndexedPassages);
    for (Passage& passage : play.evidence.passages) passage = readPassage(in);
}

void writeEvidence(FieldWriter& out, const Play& play) {
    out.number<std::uint8_t>(play.summary.fromOsu ? 1 : 0).number(play.version);
    out.number(play.evidence.rating).number(play.evidence.main).count(play.evidence.passages.size());
    for (const Passage& passage : play.evidence.passages) {
        out.number(passage.pattern).number(passage.rating).number(passage.bpm);
        out.number(passage.judged).number(passage.accuracy);
        for (const HandPresses& hand : passage.hands) out.number(hand.count).number(hand.meanError);
    }
    out.number(play.evidence.stallCost);
}

template <class ReadSummary>
Play readStoredPlay(StoredFormat::Opened& file, const ReadSummary& readSummary) {
    Play play{.id = file.fields.number<PlayId>()};
    readSummary(file.fields, play);
    readEvidence(file.fields, play);
    if (file.version >= 2) play.evidence.stallCost = readBetween(file.fields, -100.0F, 100.0F);
    return play;
}

template <class ReadSummary>
std::optional<std::vector<Play>> decodePlays(const StoredFormat& format, std::string_view bytes,
                                             const ReadSummary& readSummary) {
    std::optional<StoredFormat::Opened> file = format.open(bytes);
    if (!file) return std::nullopt;
    FieldReader& in = file->fields;
    std::vector<Play> plays;
    for (std::size_t left = in.count(kLeastIndexedPlayBytes); left > 0 && !in.failed(); --left)
        plays.push_back(readStoredPlay(*file, readSummary));
    if (in.failed() || !in.atEnd()) return std::nullopt;
    return plays;
}

auto historySummaryReader(const std::string& root) {
    return [root](FieldReader& in, Play& play) {
        if (in.number<std::uint8_t>() != 0) play.file = root;
        play.file += in.text();
        play.player = in.text();
        play.ownByOsu = in.number<std::uint8_t>() != 0;
        play.deleted = in.number<std::uint8_t>() != 0;
        play.summary = readPlaySummary(in, kSummaryLayout);
    };
}

void writeMessage(FieldWriter& out, const Message& message) {
    out.number<std::uint8_t>(message.isKey() ? 1 : 0).text(message.keyOrText());
    if (!message.isKey()) return;
    out.count(message.slots().size());
    for (const Message& slot : message.slots()) writeMessage(out, slot);
}

Message readMessage(FieldReader& in, int depth = 0) {
    in.require(depth < kDeepestStoredMessage);
    const bool isKey = in.number<std::uint8_t>() != 0;
    const std::string_view text = in.text();
    if (!isKey) return Message::verbatim(text);
    std::vector<Message> slots;
    for (std::size_t left = in.count(kLeastMessageBytes); left > 0 && !in.failed(); --left)
        slots.push_back(readMessage(in, depth + 1));
    in.require(slots.size() <= Message::kMostSlots);
    return {text, std::move(slots)};
}

void writeOsrIndex(FieldWriter& out, const OsrIndex& index) {
    out.count(index.size());
    for (const auto& [stamp, osr] : index) {
        writeMessage(out.number(stamp).number(osr.map), osr.refusal);
        out.text(osr.player).number(osr.play);
    }
}

OsrIndex readOsrIndex(FieldReader& in) {
    OsrIndex index;
    for (std::size_t left = in.count(kLeastKnownOsrBytes); left > 0; --left) {
        KnownOsr& osr = index[in.number<std::uint64_t>()];
        osr = {in.number<Md5>(), readMessage(in), std::string(in.text()), in.number<std::uint64_t>()};
    }
    return index;
}

}  // namespace

// Raise its third field when the same .osr would give another entry, or the key of a refusal changes.
const CacheFormat<OsrIndex> kOsrCache{"osu-replays.index", {"KoolkeyX", 2}, 1, writeOsrIndex, readOsrIndex};

std::string encodeHistory(PlaySpan plays, const std::string& root) {
    FieldWriter out = kHistoryFormat.begin();
    out.count(plays.size());
    for (const SharedPlay& play : plays) {
        const bool inside = play->file.starts_with(root);
        out.number(play->id)
            .number<std::uint8_t>(inside ? 1 : 0)
            .text(play->file.substr(inside ? root.size() : 0));
        out.text(play->player)
            .number<std::uint8_t>(play->ownByOsu ? 1 : 0)
            .number<std::uint8_t>(play->deleted ? 1 : 0);
        writePlaySummary(out, play->summary);
        writeEvidence(out, *play);
    }
    return StoredFormat::finish(std::move(out));
}

std::optional<std::vector<Play>> decodeHistory(std::string_view bytes, const std::string& root) {
    return decodePlays(kHistoryFormat, bytes, historySummaryReader(root));
}

std::vector<Play> salvageHistory(std::string_view damaged, const std::string& root) {
    std::vector<Play> plays;
    const auto readSummary = historySummaryReader(root);
    kHistoryFormat.salvage(damaged, [&](StoredFormat::Opened& item) {
        Play play = readStoredPlay(item, readSummary);
        // Zeros are the most common damage, and read as a play without a map or without notes.
        item.fields.require(play.id != 0 && play.summary.map != MapKey{} &&
                            play.summary.score.counts != Score().counts);
        if (!item.fields.failed()) plays.push_back(std::move(play));
    });
    return plays;
}

std::optional<std::vector<Play>> decodePlayIndex(std::string_view bytes) {
    return decodePlays(kPlayIndexFormat, bytes, [](FieldReader& in, Play& play) {
        Result<Replay> replay = decodeReplay(in.text());
        in.require(static_cast<bool>(replay));
        if (replay) play.summary = std::move(replay->summary);
    });
}

bool migrateOsuPlayIndex(std::string_view bytes, std::vector<Play>& plays, OsrIndex& index) {
    std::optional<StoredFormat::Opened> file = kOsuPlayIndexFormat.open(bytes);
    if (!file) return false;
    FieldReader& in = file->fields;
    in.number<std::uint32_t>();  // It is the version of the judging, which each play's own version replaces.
    std::map<std::pair<MapKey, std::int64_t>, std::size_t> places;
    for (std::size_t place = 0; place < plays.size(); ++place) {
        const PlaySummary& summary = plays[place].summary;
        if (summary.fromOsu) places[{summary.map, summary.playedAt}] = place;
    }
    std::map<std::uint64_t, PlaySummary> unmatched;
    for (std::size_t left = in.count(kLeastKnownOsrBytes); left > 0 && !in.failed(); --left) {
        KnownOsr& osr = index[in.number<std::uint64_t>()];
        osr = {in.number<Md5>()};
        in.text();  // A refusal was kept in English. The next scan finds it again.
        if (in.number<std::uint8_t>() == 0) continue;
        osr.play = in.number<std::uint64_t>();
        const PlaySummary& summary = unmatched[osr.play] = readPlaySummary(in, kSummaryLayout);
        if (const auto place = places.find({summary.map, summary.playedAt}); place != places.end())
            plays[place->second].id = osr.play;
    }
    if (in.failed() || !in.atEnd()) return false;
    for (const Play& play : plays) unmatched.erase(play.id);
    for (auto& [id, summary] : unmatched) {
        summary.fromOsu = true;  // It gets its names when its map is found.
        plays.push_back({.id = id, .summary = summary});
    }
    return true;
}

}  // namespace koolkey
