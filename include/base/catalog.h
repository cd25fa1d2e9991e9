#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include "base/result.h"

namespace koolkey {

// One language's lines, by their keys. In a line, {0} to {9} are slots. A line may have two forms with a bar
// between them, of which the first is used when slot 0 is "1".
class Catalog {
public:
    using Lines = std::map<std::string, std::string, std::less<>>;

    Catalog() = default;
    // Takes lines of the form "key = text", unchecked.
    explicit Catalog(std::string_view file);

    // Takes a translation's lines in place of those that it has. One that does not match an English line is
    // skipped, with a warning that gives its number.
    void merge(std::string_view file, Warnings& warnings);

    const Lines& lines() const { return lines_; }
    // A line that it lacks is taken from English.
    std::string format(const Message& message) const;

private:
    std::string_view lineOf(std::string_view key) const;

    Lines lines_;
};

// Returns the slots that a line has, each once and in order, such as "{0} {2}".
std::string slotsIn(std::string_view line);

// The build makes this function from resources/languages/en.txt.
std::string_view englishFile();
const Catalog& englishCatalog();
// From now on, messages are translated by it, on every thread. Null stands for English.
void useCatalog(std::shared_ptr<const Catalog> catalog);

// Tells whatever keeps translated text, or its looks, when to forget it.
class LanguageWatch {
public:
    LanguageWatch();
    // Returns whether the catalogue in use is another than at the last call. It is quick.
    bool changed();

private:
    std::uint32_t seen_;
};

}  // namespace koolkey
