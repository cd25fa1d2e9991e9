#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace koolkey {

// A line of the catalogue, with what goes into its slots. It becomes text only when it is shown, so that one
// fault can be told to the player in their language and to a script in English.
class Message {
public:
    Message() = default;
    Message(std::string_view key, std::vector<Message> slots)
        : text_(key), slots_(std::move(slots)), isKey_(true) {}
    // This is for what no language changes, such as a title, a path or a figure.
    static Message verbatim(std::string_view text);

    std::string english() const;
    std::string translated() const;
    bool empty() const { return text_.empty(); }

    operator std::string() const { return english(); }

    friend bool operator==(const Message&, const Message&);

private:
    friend class Catalog;

    std::string text_;
    std::vector<Message> slots_;
    bool isKey_ = false;
};

inline Message slotOf(Message message) {
    return message;
}
inline Message slotOf(std::string_view text) {
    return Message::verbatim(text);
}
template <std::integral Integer>
Message slotOf(Integer number) {
    return Message::verbatim(std::to_string(number));
}

// A slot takes text, a whole number or another message. Keys are written out whole wherever they stand, so
// that a test can find them.
template <class... Slots>
Message msg(std::string_view key, const Slots&... slots) {
    return {key, {slotOf(slots)...}};
}

// Returns the line in the player's language.
template <class... Slots>
std::string tr(std::string_view key, const Slots&... slots) {
    return msg(key, slots...).translated();
}

}  // namespace koolkey
