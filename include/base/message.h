#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace koolkey {

// A line of the catalogue, with what goes into its slots. It becomes text only when it is shown, so that one
// fault can be told to the player in their language and to a script in English.
class Message {
public:
    static constexpr std::size_t kMostSlots = 10;

    // It only points at its value, so each of the many places that make a message compiles to one call.
    struct Slot {
        Slot(const Message& value) : message(&value) {}
        Slot(std::string_view value) : text(value) {}
        template <std::integral Integer>
        Slot(Integer value) : number(static_cast<std::int64_t>(value)), isNumber(true) {}

        const Message* message = nullptr;
        std::string_view text;
        std::int64_t number = 0;
        bool isNumber = false;
    };

    Message() noexcept;
    Message(std::string_view key, std::vector<Message> slots);
    Message(const Message& other);
    Message(Message&& other) noexcept;
    Message& operator=(const Message& other);
    Message& operator=(Message&& other) noexcept;
    ~Message();

    static Message filled(std::string_view key, std::initializer_list<Slot> slots);
    // This is for what no language changes, such as a title, a path or a figure.
    static Message verbatim(std::string_view text);

    std::string english() const;
    std::string translated() const;
    bool empty() const { return text_.empty(); }

    bool isKey() const { return isKey_; }
    const std::string& keyOrText() const { return text_; }
    const std::vector<Message>& slots() const { return slots_; }

    friend bool operator==(const Message& a, const Message& b);

private:
    std::string text_;
    std::vector<Message> slots_;
    bool isKey_ = false;
};

// A slot takes text, a whole number or another message. Keys are written out whole wherever they stand, so
// that a test can find them.
template <class... Slots>
Message msg(std::string_view key, const Slots&... slots) {
    return Message::filled(key, {Message::Slot(slots)...});
}

// Returns the line in the player's language.
template <class... Slots>
std::string tr(std::string_view key, const Slots&... slots) {
    return msg(key, slots...).translated();
}

// Both must be whole sentences. What stands between them depends on the language.
Message twoSentences(const Message& first, const Message& second);

}  // namespace koolkey
