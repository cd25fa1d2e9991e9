#pragma once

#include <map>
#include <memory>
#include "base/message.h"

namespace koolkey {

// One language's lines, by their keys. In a line, {0} to {9} are slots. A line may have two forms with a bar
// between them, of which the first is used when slot 0 is "1".
class Catalog {
public:
    using Lines = std::map<std::string, std::string, std::less<>>;

    // Takes lines of the form "key = text".
    explicit Catalog(std::string_view file);

    const Lines& lines() const { return lines_; }
    // A line that it lacks is taken from English.
    std::string format(const Message& message) const;

private:
    std::string_view lineOf(std::string_view key) const;

    Lines lines_;
};

// The build makes this function from resources/languages/en.txt.
std::string_view englishFile();
const Catalog& englishCatalog();
// From now on, messages are translated by it, on every thread. Null stands for English.
void useCatalog(std::shared_ptr<const Catalog> catalog);

}  // namespace koolkey
