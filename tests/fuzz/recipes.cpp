#include <cstdlib>

#include "fuzz/target.h"
#include "store/mended_checksum.h"
#include "workshop/recipe_book.h"

using namespace koolkey;

FUZZ_TARGET(recipes) {
    const RecipeBook book =
        parseRecipeBook(test::withMendedChecksum({reinterpret_cast<const char*>(data), size}));
    if (parseRecipeBook(recipeBookBytes(book)) != book) std::abort();
}
