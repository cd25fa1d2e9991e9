#include "base/message.h"

#include <utility>

namespace koolkey {

// These stand here since every Result holds a message, and inline copies of them would swell the exe.
Message::Message() noexcept = default;
Message::Message(const Message& other) = default;
Message::Message(Message&& other) noexcept = default;
Message& Message::operator=(const Message& other) = default;
Message& Message::operator=(Message&& other) noexcept = default;
Message::~Message() = default;

Message::Message(std::string_view key, std::vector<Message> slots)
    : text_(key), slots_(std::move(slots)), isKey_(true) {}

Message Message::filled(std::string_view key, std::initializer_list<Slot> slots) {
    std::vector<Message> values;
    values.reserve(slots.size());
    for (const Slot& slot : slots) {
        if (slot.message) {
            values.push_back(*slot.message);
        } else {
            values.push_back(slot.isNumber ? verbatim(std::to_string(slot.number)) : verbatim(slot.text));
        }
    }
    return {key, std::move(values)};
}

Message Message::verbatim(std::string_view text) {
    Message message;
    message.text_ = text;
    return message;
}

bool operator==(const Message& a, const Message& b) {
    return a.isKey_ == b.isKey_ && a.text_ == b.text_ && a.slots_ == b.slots_;
}

Message twoSentences(const Message& first, const Message& second) {
    return msg("fault.two_sentences", first, second);
}

}  // namespace koolkey
