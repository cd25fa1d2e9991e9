#pragma once

#include <map>

#include "chart/map_key.h"
#include "maker/recipe.h"
#include "store/data_folder.h"

namespace koolkey {

// In the folder of a set that the game has made: how each of its maps was made. A map that is not in it, such
// as one that the player has edited, is never removed.
constexpr std::string_view kRecipeBookName = "recipes.dat";

using RecipeBook = std::map<MapKey, Recipe>;

std::string recipeBookBytes(const RecipeBook& book);
// Empty if it is damaged, or from a later release.
RecipeBook parseRecipeBook(std::string_view bytes);
RecipeBook loadRecipeBook(const FileSystem& disk, const std::filesystem::path& setFolder);
// Never over that of a later release.
Status saveRecipeBook(const DataFolder& data, const std::filesystem::path& setFolder, const RecipeBook& book);

}  // namespace koolkey
