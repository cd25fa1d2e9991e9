#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "base/message.h"

namespace koolkey {

// Builds one line of JSON, and places the commas.
class JsonWriter {
public:
    JsonWriter& beginObject() { return open('{'); }
    JsonWriter& endObject() { return close('}'); }
    JsonWriter& beginArray() { return open('['); }
    JsonWriter& endArray() { return close(']'); }
    JsonWriter& key(std::string_view name);

    // Bytes that are not UTF-8 become U+FFFD.
    JsonWriter& value(std::string_view text);
    JsonWriter& value(const char* text) { return value(std::string_view(text)); }
    // JSON is English in every language.
    JsonWriter& value(const Message& message) { return value(message.english()); }
    // Always with a fraction or an exponent; null if not finite.
    JsonWriter& value(double number);
    JsonWriter& value(bool truth) { return literal(truth ? "true" : "false"); }
    template <std::integral Integer>
    JsonWriter& value(Integer number) {
        return literal(std::to_string(number));
    }
    template <class T>
    JsonWriter& value(const std::optional<T>& maybe) {
        return maybe ? value(*maybe) : literal("null");
    }

    template <class T>
    JsonWriter& value(const std::vector<T>& items) {
        beginArray();
        for (const T& item : items) value(item);
        return endArray();
    }

    template <class T>
    JsonWriter& field(std::string_view name, const T& content) {
        return key(name).value(content);
    }

    const std::string& text() const { return text_; }

private:
    JsonWriter& open(char bracket);
    JsonWriter& close(char bracket);
    JsonWriter& literal(std::string_view json);

    std::string text_;
    bool commaDue_ = false;
};

}  // namespace koolkey
