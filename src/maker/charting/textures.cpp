#include <algorithm>
#include <cmath>

#include "rows.h"

namespace koolkey::charting {
namespace {

// Below these ratings, a player has enough to do without jacks, holds among other notes, or chordjacks.
constexpr double kLeastRatingForTextures = 5;
constexpr double kLeastRatingForChordjack = 8;
constexpr double kQuietLoudness = 0.55;

struct PhraseSound {
    Mood mood = Mood::Plain;
    double loudness = 0;
    double climax = 0;
    double rowsPerSecond = 0;
};

PhraseSound soundOfPhrase(const CueSheet& sheet, std::span<const ChartRow> rows) {
    PhraseSound sound{.mood = sheet.measures[rows.front().cue->measure].mood,
                      .rowsPerSecond = rowsPerSecondOf(sheet, rows)};
    const double share = 1 / static_cast<double>(rows.size());
    for (const ChartRow& row : rows) {
        const Measure& measure = sheet.measures[row.cue->measure];
        sound.loudness += share * measure.loudness;
        sound.climax += share * measure.climax;
    }
    return sound;
}

// Returns nothing where the music asks for no pattern, or the level cannot have it.
std::optional<Pattern> textureFor(const ChartRecipe& recipe, const PhraseSound& sound) {
    const bool quiet = sound.loudness < kQuietLoudness;
    if (recipe.lean && !(recipe.noHolds && recipe.lean == Pattern::Holds) &&
        (!quiet || recipe.lean == Pattern::Holds))
        return recipe.lean;
    if (recipe.level.mostRating < kLeastRatingForTextures) return std::nullopt;
    const bool chordjacks = !quiet && recipe.level.mostRating >= kLeastRatingForChordjack;
    switch (sound.mood) {
        case Mood::Running: return Pattern::Stream;
        case Mood::Singing: return recipe.noHolds ? std::nullopt : std::optional(Pattern::Holds);
        case Mood::Repeating: return Pattern::Jack;
        case Mood::Pounding: return chordjacks ? std::optional(Pattern::Chordjack) : std::nullopt;
        case Mood::Plain: break;
    }
    return std::nullopt;
}

// `extra` is the keys of a row beyond the first, on average.
void shareOutKeys(const ChartRecipe& recipe, double extra, double hands, Passage& passage) {
    constexpr double kMostChords = 0.97;
    passage.hands =
        recipe.level.mostKeys < 3 ? 0 : std::clamp(std::max(hands, extra - kMostChords), 0.0, extra / 2);
    passage.chords = std::min(extra - passage.hands, kMostChords);
}

void planPassage(const ChartRecipe& recipe, const PhraseSound& sound, double extra, Passage& passage) {
    // Chords come before jacks, quiet phrases are spared, and jacks and the easier streams stay what they
    // are.
    const double excess = recipe.excessStrain();
    double strain = recipe.strain;
    if (passage.texture == Pattern::Jack ||
        (passage.texture == Pattern::Stream && recipe.level.longestRun != kAnyRun))
        strain = 1.2 * excess;
    // A lean to single notes first takes every sound that there is.
    if (recipe.lean == Pattern::Stream || recipe.lean == Pattern::Jack)
        strain = std::max(2 * excess - 1, 0.0);
    strain *= std::min(1.2 * sound.loudness * sound.loudness, 1.0);
    const auto keys = [&](double least, double most, double hands = 0) {
        const double kept = std::clamp(extra, least, most) + strain;
        shareOutKeys(recipe, kept, std::max(hands, 0.55 * (kept - 0.45)), passage);
    };
    passage.jacks = 0.7 * std::min(excess, strain);
    if (!passage.texture) {
        keys(0, sound.loudness < kQuietLoudness ? 0.15 : std::min(0.075 * recipe.aim, 0.95));
        passage.jacks += std::min(0.02 * recipe.effort, 0.17);
        return;
    }
    switch (*passage.texture) {
        case Pattern::Stream:
            keys(0,
                 recipe.lean ? 0.08 : std::clamp(0.12 * (recipe.aim - sound.rowsPerSecond - 3.5), 0.17, 0.6));
            if (!recipe.lean) passage.jacks += 0.04;
            break;
        case Pattern::Jumpstream:
            shareOutKeys(recipe, std::clamp(extra, 0.35, 0.6) + strain, strain / 3, passage);
            break;
        case Pattern::Handstream: keys(0.55, 0.8, 0.24); break;
        case Pattern::Jack:
            keys(0, std::clamp(0.03 * recipe.effort - 0.1, 0.15, 0.5));
            passage.jacks += 0.6 + recipe.strain / 4;
            passage.longestJack = recipe.strain > 0 ? 4 : 3;
            break;
        case Pattern::Chordjack:
            extra *= 1.35;
            keys(0.8, 1.35);
            passage.jacks += 0.55 + 0.015 * recipe.effort;
            passage.longestJack = 3;
            break;
        case Pattern::Tech:
            keys(0, 0.6);
            passage.jacks += 0.25;
            break;
        case Pattern::Holds:
            keys(0, std::max(0.45, 0.05 * recipe.aim));
            passage.jacks += 0.05;
            break;
    }
}

}  // namespace

std::vector<Passage> passagesOf(const CueSheet& sheet, const ChartRecipe& recipe, const ChartRows& rows) {
    std::vector<Passage> passages;
    std::size_t measure = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        bool opens = i == 0;
        while (measure < rows[i].cue->measure) opens = sheet.measures[++measure].opensPhrase || opens;
        if (opens) passages.push_back({i});
        passages.back().end = i + 1;
    }
    // Chords make up for rows that the song lacks, but not for those that a phrase lacks.
    const double rowsPerSecond = rowsPerSecondOf(sheet, rows);
    const double usual = recipe.keysPerRow() - 1;
    const double lack = std::max(recipe.rowsPerSecond() / rowsPerSecond - 1, 0.0);
    const double songsExtra = usual + std::min(0.6 * lack, usual);
    for (Passage& passage : passages) {
        const PhraseSound sound =
            soundOfPhrase(sheet, std::span(rows).subspan(passage.first, passage.size()));
        const double weight = sound.loudness * sound.loudness * (0.85 + 0.75 * sound.climax);
        passage.texture = textureFor(recipe, sound);
        planPassage(recipe, sound, songsExtra * weight * std::min(rowsPerSecond / sound.rowsPerSecond, 1.0),
                    passage);
        if (passage.chords > 0.8) passage.longestJack = passage.hands > 0.3 ? 5 : 3;
    }
    return passages;
}

}  // namespace koolkey::charting
