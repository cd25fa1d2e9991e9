#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>
#include "base/message.h"

namespace koolkey {

// One sentence for the player.
struct Error {
    Message message;
    bool notFound = false;  // Tells a file that is not there from one that cannot be read just now.
};

// Sentences about faults that were worked around.
using Warnings = std::vector<Message>;

// These put the name of the file at fault in front of the sentence.
Message named(std::string_view fileName, const Message& sentence);
Error named(std::string_view fileName, const Error& error);
Warnings named(std::string_view fileName, Warnings warnings);

template <class T>
class [[nodiscard]] Result {
public:
    template <class U = T>
        requires std::is_convertible_v<U, T>
    Result(U&& value) : state_(std::in_place_index<0>, std::forward<U>(value)) {}
    Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() { return std::get<0>(state_); }
    const T& operator*() const { return std::get<0>(state_); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<T, Error> state_;
};

// The result of work that gives no value: `return {};` is success.
class [[nodiscard]] Status {
public:
    Status() = default;
    Status(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_; }
    const Error& error() const { return *error_; }

private:
    std::optional<Error> error_;
};

}  // namespace koolkey
