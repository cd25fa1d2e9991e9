#include "workshop/recipe_book.h"

#include "store/stored_format.h"

namespace koolkey {
namespace {

constexpr StoredFormat kRecipeBookFormat{"KoolkeyM", 2};
constexpr std::uint8_t kRecipeWithoutLean = 0xFF;

std::pair<MapKey, Recipe> readRecipe(StoredFormat::Opened& file) {
    FieldReader& fields = file.fields;
    const MapKey key{fields.number<std::uint64_t>()};
    Recipe recipe;
    recipe.take = fields.number<std::int32_t>();
    recipe.tempo = fields.number<TempoChoice>();
    if (const auto lean = fields.number<std::uint8_t>(); lean < kPatternCount) recipe.lean = kPatterns[lean];
    if (file.version >= 2) {
        recipe.rating = fields.number<double>();
        recipe.bpm = fields.number<double>();
        for (bool* flag : {&recipe.beginner, &recipe.noHolds, &recipe.shortCut})
            *flag = fields.number<std::uint8_t>() != 0;
    }
    return {key, recipe};
}

}  // namespace

std::string recipeBookBytes(const RecipeBook& book) {
    FieldWriter fields = kRecipeBookFormat.begin();
    fields.count(book.size());
    for (const auto& [key, recipe] : book) {
        fields.number(key.value).number(std::int32_t{recipe.take}).number(recipe.tempo);
        fields.number(recipe.lean ? static_cast<std::uint8_t>(*recipe.lean) : kRecipeWithoutLean);
        fields.number(recipe.rating).number(recipe.bpm);
        for (const bool flag : {recipe.beginner, recipe.noHolds, recipe.shortCut})
            fields.number(static_cast<std::uint8_t>(flag));
    }
    return StoredFormat::finish(std::move(fields));
}

RecipeBook parseRecipeBook(std::string_view bytes) {
    // Its items are all of one size, so a sound file is read as a damaged one is.
    RecipeBook book;
    if (kRecipeBookFormat.isNewer(bytes)) return book;
    kRecipeBookFormat.salvage(bytes, [&book](StoredFormat::Opened& item) {
        const auto [key, recipe] = readRecipe(item);
        if (!item.fields.failed() && recipe.isValid()) book[key] = recipe;
    });
    return book;
}

RecipeBook loadRecipeBook(const FileSystem& disk, const std::filesystem::path& setFolder) {
    const Result<std::string> bytes = disk.read(setFolder / kRecipeBookName, kMegabyte);
    return bytes ? parseRecipeBook(*bytes) : RecipeBook{};
}

Status saveRecipeBook(const DataFolder& data, const std::filesystem::path& setFolder,
                      const RecipeBook& book) {
    const Result<std::string> old = data.files().read(setFolder / kRecipeBookName, kMegabyte);
    if (!old && !old.error().notFound) return old.error();
    if (old && kRecipeBookFormat.isNewer(*old)) return Error{msg("file.newer_unused")};
    return data.save(setFolder / kRecipeBookName, recipeBookBytes(book));
}

}  // namespace koolkey
