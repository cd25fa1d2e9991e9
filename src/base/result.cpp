#include "base/result.h"

namespace koolkey {

Message named(std::string_view fileName, const Message& sentence) {
    return msg("fault.named", fileName, sentence);
}

Error named(std::string_view fileName, const Error& error) {
    return {named(fileName, error.message), error.notFound};
}

Warnings named(std::string_view fileName, Warnings warnings) {
    for (Message& warning : warnings) warning = named(fileName, warning);
    return warnings;
}

}  // namespace koolkey
